from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from images.quota import with_stored_bytes
from members import access
from members.access import SignedInRequest
from members.models import User
from photocracy.owner import accounts as actions
from photocracy.owner.forms import AccountForm
from photocracy.owner.views import PAGE
from runtime.links import link_to_share
from runtime.refusals import refusals_on


def accounts(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    wanted = request.GET.get("q", "").replace("\0", "").strip()
    users = User.objects.filter(Q(display_name__icontains=wanted) | Q(email__icontains=wanted), deleted_at=None)
    users = with_stored_bytes(users).order_by("display_name", "pk")
    page = Paginator(users, PAGE).get_page(request.GET.get("page"))
    return render(request, "photocracy/owner/accounts.html", {"page": page, "wanted": wanted})


def account(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _account(request, user_id)
    form = AccountForm(request.POST or None, instance=person)
    if form.is_valid():
        with refusals_on(form):
            actions.change(request.user, person, **{name: form.cleaned_data[name] for name in form.changed_data})
            messages.success(request, _("The account is saved."))
            return redirect("owner:accounts")
    context = {
        "person": person,
        "form": form,
        "has_two_factors": Authenticator.objects.filter(user=person).exists(),
        "may_help": actions.may_help_sign_in(request.user, person),
        "has_other_owners": User.objects.filter(is_owner=True).exclude(pk=person.pk).exists(),
    }
    return render(request, "photocracy/owner/account.html", context)


@require_POST
def reset_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _account(request, user_id)
    link = link_to_share(request, actions.make_reset_path(request.user, person))
    return render(request, "photocracy/owner/reset_link.html", {"person": person, "link": link})


@require_POST
def drop_second_factor(request: SignedInRequest, user_id: int) -> HttpResponse:
    actions.drop_second_factor(request.user, _account(request, user_id))
    messages.success(request, _("Their password alone signs them in again."))
    return redirect("owner:account", user_id)


@require_POST
def name_owner(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _account(request, user_id)
    actions.name_owner(request.user, person)
    messages.success(request, _("%(name)s is now an owner.") % {"name": person})
    return redirect("owner:account", user_id)


@require_POST
def dismiss_owner(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _account(request, user_id)
    actions.dismiss_owner(request.user, person)
    messages.success(request, _("%(name)s is no longer an owner.") % {"name": person})
    return redirect("home") if person == request.user else redirect("owner:account", user_id)


def _account(request: SignedInRequest, user_id: int) -> User:
    access.require_owner(request.user)
    return get_object_or_404(User, pk=user_id, deleted_at=None)
