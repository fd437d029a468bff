from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from runtime import locales

POLICY = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    """No inline script or style, and nothing from another site."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code in {404, 500}):  # Django's debug pages are all inline
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def own_conventions(get_response: Handler) -> Handler:
    """Times are in the zone of the reader's profile, and written as their browser asks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.user.time_zone if request.user.is_authenticated else None
        with timezone.override(zone), locales.override(request.headers.get("Accept-Language", "")):
            return get_response(request)

    return middleware
