from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone, translation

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


class CompressAssets(GZipMiddleware):
    """Not pages, where a secret beside a stranger's words could be told from the length (BREACH), nor photographs."""

    KINDS = ("text/css", "text/javascript", "image/svg+xml")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_asset = response.status_code == 200 and response.get("Content-Type", "").startswith(self.KINDS)
        return super().process_response(request, response) if is_asset else response


def own_conventions(get_response: Handler) -> Handler:
    """The zone and language of the reader's profile. Dates are written as their browser asks, in that language."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user, conventions = request.user, request.headers.get("Accept-Language", "")
        if user.is_authenticated and user.language:
            translation.activate(user.language)
            if not conventions.startswith(user.language[:2]):
                conventions = user.language
        with timezone.override(user.time_zone if user.is_authenticated else None), locales.override(conventions):
            return get_response(request)

    return middleware


def forget_on_signing_out(get_response: Handler) -> Handler:
    """The browser drops the pictures that it has cached. Not its storage, where votes may be waiting to be sent."""

    def middleware(request: HttpRequest) -> HttpResponse:
        was_signed_in = request.user.is_authenticated
        response = get_response(request)
        if was_signed_in and not request.user.is_authenticated:
            response["Clear-Site-Data"] = '"cache"'
        return response

    return middleware
