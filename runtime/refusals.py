"""An action that will not be done says why, and the reason reaches the person however they asked."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from runtime import outages


class Refused(Exception):
    """Raised with a sentence for the person who asked. Inside `atomic`, nothing has changed."""

    status = 409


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
        if _is_from_a_script(request):
            return JsonResponse({"error": str(exception)}, status=exception.status)
        back = request.headers.get("Referer")
        if request.method == "POST" and back and url_has_allowed_host_and_scheme(back, request.get_host()):
            messages.error(request, str(exception))
            return redirect(back)
        return render(request, "refused.html", {"reason": str(exception)}, status=exception.status)


def server_error(request: HttpRequest) -> HttpResponse:
    """The `handler500`, which also sees what went wrong in middleware. It leaves the database alone."""
    error = sys.exception()
    reason = outages.explain(error) if error else None
    if reason and _is_from_a_script(request):
        return JsonResponse({"error": reason}, status=503)
    return HttpResponse(render_to_string("500.html", {"reason": reason}), status=503 if reason else 500)


def _is_from_a_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers or request.headers.get("Accept") == "application/json"
