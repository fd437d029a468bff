from allauth.account.forms import SignupForm
from allauth.account.utils import complete_signup
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language_from_request, override
from django.utils.translation import gettext as _

from members import owner
from members.access import SignedInRequest
from members.forms import ProfileForm
from members.models import User
from runtime.refusals import Refused


def profile(request: SignedInRequest) -> HttpResponse:
    # A copy, since a form writes even rejected values to its instance.
    form = ProfileForm(request.POST or None, instance=User.objects.get(pk=request.user.pk))
    if form.is_valid():
        form.instance.save(update_fields=form.changed_data)
        with override(form.instance.language or get_language_from_request(request)):
            messages.success(request, _("Your profile is saved."))
        return redirect("members:profile")
    return render(request, "members/profile.html", {"form": form})


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not owner.is_setup_token(token):
        raise Refused(_("This link has been used, or belongs to another site. Sign in instead."))
    form = SignupForm(request.POST or None)
    if form.is_valid():
        user, response = form.try_save(request)
        if user:
            user.is_owner = True
            user.save(update_fields=["is_owner"])
            response = complete_signup(request, user, "none", reverse("home"))
        return response  # type: ignore[no-any-return]
    return render(request, "members/setup.html", {"form": form})
