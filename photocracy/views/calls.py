from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access
from curation.forms.calls import CallForm, NewCallForm
from curation.models import MINIMUM_DECK, Call, Joining, Membership, Picture, Role
from decks.access import own_edition
from decks.queries import call_behind, plan_of
from films.money import NO_CURRENCY
from members.access import SignedInRequest
from members.policy import require_may_open_calls
from photocracy.calls import actions
from photocracy.calls.next_steps import next_step
from photocracy.calls.phases import phases_of
from runtime.refusals import refusals_on
from voting.queries import pictures_in

STRIP_FRAMES = 12
NEW_CARDS = 20  # suggested for a call that starts from an edition
INHERITED = ("brief", "licence", "shows_authors")


@login_not_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    user = request.user
    is_member = user.is_authenticated and user.memberships.active().filter(call__slug=slug).exists()
    if not is_member and (call := Call.objects.filter(slug=slug, joining=Joining.ANYONE).first()):
        context = {"call": call, "join_url": reverse("curation:join", args=[slug])}
        return render(request, "curation/visitor.html", context)
    if not user.is_authenticated:
        return redirect_to_login(request.path)
    member = access.membership(user, slug)
    call = member.call
    if "leave" in request.POST:
        actions.leave(member)
        messages.success(request, _("You have left “%(call)s”.") % {"call": call})
        return redirect("home")
    pictures = call.pictures.submitted()
    return render(
        request,
        "photocracy/overview.html",
        {
            "member": member,
            "call": call,
            "phases": phases_of(call),
            "start": plan_of(call).follows,
            "step": next_step(member),
            "strip": strip_of(member),
            "picture_count": pictures.count(),
            "member_count": call.memberships.active().count(),
        },
    )


def new_call(request: SignedInRequest) -> HttpResponse:
    require_may_open_calls(request.user)
    form = NewCallForm(request.POST or None, initial=CallForm.suggestions(request.user.time_zone))
    if form.is_valid():
        organiser = actions.open_call(request.user, **form.cleaned_data)
        messages.success(request, _("Your call is open."))
        return redirect(organiser.call)
    return render(request, "photocracy/new_call.html", {"form": form})


def next_call(request: SignedInRequest, slug: str, number: int) -> HttpResponse:
    edition = own_edition(request.user, slug, number)
    require_may_open_calls(request.user)
    earlier, card_count = call_behind(edition), edition.cards.count()
    initial = CallForm.suggestions(request.user.time_zone) | {
        "title": _("%(deck)s: new pictures") % {"deck": edition.deck.title[:100]},
        "deck_size": max(card_count + NEW_CARDS, MINIMUM_DECK),
        **({name: getattr(earlier, name) for name in INHERITED} if earlier else {}),
    }
    form = NewCallForm(request.POST or None, initial=initial)
    if edition.currency != NO_CURRENCY:  # its prices come along
        form.initial["currency"], form.fields["currency"].disabled = edition.currency, True
    if form.is_valid():
        with refusals_on(form):
            organiser = actions.open_next_call(request.user, edition, **form.cleaned_data)
            messages.success(request, _("Your call is open, with the edition's cards, prices and members."))
            return redirect(organiser.call)
    return render(request, "photocracy/new_call.html", {"form": form, "start": edition, "card_count": card_count})


def settings(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    # A copy, since a form writes even rejected values to its instance.
    form = CallForm(request.POST or None, instance=Call.objects.get(slug=slug))
    if form.is_valid():
        with refusals_on(form):
            actions.change_call(organiser, **form.changes())
            messages.success(request, _("The settings are saved."))
            return redirect(organiser.call)
    return render(request, "photocracy/settings.html", {"member": organiser, "call": organiser.call, "form": form})


@require_POST
def close_early(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    actions.close_early(organiser)
    messages.success(request, _("Submissions are closed. To reopen them, set a later deadline."))
    return redirect(organiser.call)


@require_POST
def remove_member(request: SignedInRequest, slug: str, member_id: int) -> HttpResponse:
    organiser, member = access.managed_member(request.user, slug, member_id)
    actions.remove_member(organiser, member, ban="ban" in request.POST)
    messages.success(request, _("%(name)s is no longer in the call. Their pictures stay.") % {"name": member})
    return redirect("home") if member == organiser else redirect("curation:people", slug)


def strip_of(member: Membership) -> list[Picture]:
    """The deck as far as it stands; before there is one, the member's own pictures."""
    chosen = pictures_in(member.call).select_related("image").order_by("pk")[:STRIP_FRAMES]
    return list(
        chosen or member.pictures.submitted().select_related("image").order_by("-submitted_at", "pk")[:STRIP_FRAMES]
    )
