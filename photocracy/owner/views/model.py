from django.http import HttpResponse
from django.shortcuts import redirect, render

from members import access
from members.access import SignedInRequest
from subjects import fetching


def model(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    if request.method == "POST":
        fetching.ask_for_model()
        return redirect("owner:model")
    return render(request, "photocracy/owner/model.html")
