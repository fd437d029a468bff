from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from curation.models import Membership
from runtime.refusals import Refused

PAGE_SIZE = 240  # pictures


def page(request: HttpRequest, member: Membership, name: str, **context: Any) -> HttpResponse:
    return render(request, f"voting/{name}.html", {"member": member, "call": member.call, **context})


def done(request: HttpRequest, back: str, message: str = "") -> HttpResponse:
    """A live page asks by script and stays where it is. A plain form is sent back."""
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"message": message})
    if message:
        messages.success(request, message)
    return redirect(back)


def download(content: bytes, kind: str, name: str) -> HttpResponse:
    """`name` is made of a slug, so it needs no escaping."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """For requests that have no form on a page to show their errors."""
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data
