from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access
from curation.actions import calls, people
from curation.models import Call, Joining, Role, Standing
from members.access import SignedInRequest
from members.policy import note_invitation
from runtime.events import fetch_names
from runtime.rates import limit_rate
from runtime.refusals import Refused

PAGE = 200
JOINING = "joining"  # the session's key, which the pages for signing up and in read too
INVITATIONS_A_MINUTE = 600  # from one address: a hall full of people, each opening the link a few times


def members(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    standings = [Standing.ACTIVE, Standing.BANNED] if member.is_organiser else [Standing.ACTIVE]
    everybody = member.call.memberships.filter(standing__in=standings).select_related("user")
    page = Paginator(everybody.order_by("standing", "-role", "user__display_name", "pk"), PAGE)
    context = {
        "member": member,
        "call": member.call,
        "page": page.get_page(request.GET.get("page")),
        "roles": Role.choices,
    }
    return render(request, "curation/people.html", context)


def log(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    page = Paginator(member.call.log.select_related("actor__user"), PAGE).get_page(request.GET.get("page"))
    fetch_names(page)
    return render(request, "curation/log.html", {"member": member, "call": member.call, "page": page})


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    limit_invitations(request)
    call = access.invited_call(token)
    if not call.is_final:
        note_invitation(request)
    return _offer_to_join(request, call)


@login_not_required
def join(request: HttpRequest, slug: str) -> HttpResponse:
    return _offer_to_join(request, get_object_or_404(Call, slug=slug, joining=Joining.ANYONE))


@require_POST
def renew_invitation(request: SignedInRequest, slug: str) -> HttpResponse:
    calls.renew_invitation(access.membership(request.user, slug, Role.ORGANISER), request.POST.get("replaces"))
    messages.success(request, _("Here is a new link. No earlier one works any longer."))
    return redirect("curation:people", slug)


@require_POST
def revoke_invitation(request: SignedInRequest, slug: str) -> HttpResponse:
    calls.revoke_invitation(access.membership(request.user, slug, Role.ORGANISER), request.POST.get("replaces"))
    messages.success(request, _("The link no longer works. Those who have joined stay."))
    return redirect("curation:people", slug)


@require_POST
def appoint(request: SignedInRequest, slug: str, member_id: int) -> HttpResponse:
    organiser, member = access.managed_member(request.user, slug, member_id)
    role = {str(role.value): role for role in Role}.get(request.POST.get("role", ""))
    if role is None:
        raise Refused(_("Choose member, curator or organiser."))
    people.appoint(organiser, member, role)
    news = {
        Role.MEMBER: _("%(name)s now has the role of member."),
        Role.CURATOR: _("%(name)s now has the role of curator."),
        Role.ORGANISER: _("%(name)s now has the role of organiser."),
    }
    messages.success(request, news[role] % {"name": member})
    return redirect("curation:people", slug)


@require_POST
def lift_ban(request: SignedInRequest, slug: str, member_id: int) -> HttpResponse:
    organiser, member = access.managed_member(request.user, slug, member_id)
    people.lift_ban(organiser, member)
    messages.success(request, _("%(name)s can join again.") % {"name": member})
    return redirect("curation:people", slug)


def limit_invitations(request: HttpRequest) -> None:
    limit_rate("invitations", request.META["REMOTE_ADDR"], INVITATIONS_A_MINUTE)


def asks_to_join(request: HttpRequest) -> bool:
    """Joining takes a click, never a mere visit. A stranger's click is remembered while they sign up or in."""
    return request.session.pop(JOINING, {}).get("path") == request.path or request.method == "POST"


def sign_in_to_join(request: HttpRequest, title: str) -> HttpResponse:
    request.session[JOINING] = {"path": request.path, "title": title}
    return redirect_to_login(request.path, "account_signup" if "sign_up" in request.POST else "account_login")


def _offer_to_join(request: HttpRequest, call: Call) -> HttpResponse:
    user = request.user
    if user.is_authenticated:
        is_asking = asks_to_join(request)
        if call.memberships.active().filter(user=user).exists():
            return redirect(call)
        if is_asking:
            people.join(call, user)
            messages.success(request, _("Welcome to the call."))
            return redirect(call)
    people.require_not_over(call)
    if request.method == "POST":
        return sign_in_to_join(request, call.title)
    return render(request, "curation/visitor.html", {"call": call, "join_url": request.path})
