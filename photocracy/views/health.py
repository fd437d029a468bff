from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from runtime.health import examine
from runtime.rates import limit_rate

CHECKS_A_MINUTE = 600  # from one address; each writes a file


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    limit_rate("health", request.META["REMOTE_ADDR"], CHECKS_A_MINUTE)
    found = examine()
    return JsonResponse(found, status=200 if all(found.values()) else 503)
