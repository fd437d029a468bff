from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.functional import SimpleLazyObject
from django.utils.text import capfirst
from django.views.decorators.cache import cache_control

from members.identity.accent import stylesheet
from members.models import Identity

for_good = cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)


def identity_context(request: HttpRequest) -> dict[str, object]:
    return {"identity": SimpleLazyObject(Identity.current)}


@login_not_required
@for_good
def accent(request: HttpRequest, colour: str) -> HttpResponse:
    """A file of its own, since pages may have no inline style."""
    return HttpResponse(stylesheet(f"#{colour}"), content_type="text/css")


@login_not_required
@for_good
def logo(request: HttpRequest, version: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Identity, logo_version=version).logo), content_type="image/png")


@login_not_required
def legal(request: HttpRequest, page: str) -> HttpResponse:
    if not (text := getattr(Identity.current(), page)):
        raise Http404
    title = capfirst(Identity._meta.get_field(page).verbose_name)  # type: ignore[union-attr]
    return render(request, "members/legal.html", {"title": title, "text": text})
