from allauth.account.forms import ReauthenticateForm
from django.contrib import auth, messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from members.access import SignedInRequest
from photocracy.personal import deleting, exporting
from runtime.refusals import refusals_on
from runtime.sending import send_blocks


def download(request: SignedInRequest) -> StreamingHttpResponse:
    return send_blocks(exporting.everything(request.user), "photocracy-my-data.zip")


def delete(request: SignedInRequest) -> HttpResponse:
    form = ReauthenticateForm(request.POST or None, user=request.user)
    if form.is_valid():
        with refusals_on(form):
            deleting.delete_account(request.user)
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    context = {
        "form": form,
        "calls": deleting.calls_to_hand_over(request.user),
        "decks": deleting.decks_left_to_the_owner(request.user),
    }
    return render(request, "photocracy/delete_account.html", context)
