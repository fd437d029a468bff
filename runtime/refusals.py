"""An action that will not be done says why, and the reason reaches the person however they asked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme


class Refused(Exception):
    """Raised with a sentence for the person who asked. Inside `atomic`, nothing has changed."""


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal on the form, so that what was typed is kept."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        if "HX-Request" in request.headers or request.headers.get("Accept") == "application/json":
            return JsonResponse({"error": str(exception)}, status=409)
        back = request.headers.get("Referer")
        if request.method == "POST" and back and url_has_allowed_host_and_scheme(back, request.get_host()):
            messages.error(request, str(exception))
            return redirect(back)
        return render(request, "refused.html", {"reason": str(exception)}, status=409)
