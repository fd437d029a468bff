from copy import copy
from math import ceil

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from curation.access import membership
from curation.models import Membership, Role
from members.access import SignedInRequest
from runtime.links import link_to_share
from runtime.refusals import refusals_on
from voting import access, actions
from voting.calendar import Event, write_calendar
from voting.forms import ChangeRoundForm, OpenRoundForm
from voting.models import Round
from voting.queries import rounds as queries
from voting.queries.board import has_board, pictures_in, standings
from voting.views.responses import done, download, page


def rounds(request: SignedInRequest, slug: str) -> HttpResponse:
    """The Vote tab: the round under way or the one that a curator could open, and the results so far."""
    member = membership(request.user, slug, Role.CURATOR if request.method == "POST" else Role.MEMBER)
    call = member.call
    current = None if call.selection_is_locked else queries.unpublished_round(call)
    context = _under_way(current, member) if current else {}
    if request.method == "POST" or (
        member.is_curator and not (current or call.selection_is_locked or call.takes_pictures)
    ):
        suggestion = queries.suggestion(call)
        form = OpenRoundForm(request.POST or None, copy(suggestion.round))  # a form writes on its instance
        if form.is_valid():
            with refusals_on(form):
                actions.open_round(member, **form.setup())
                messages.success(request, _("The round is open, and its voters have been told."))
                return redirect("voting:rounds", slug)
        context |= {"form": form, **_described(suggestion)}
    return page(
        request,
        member,
        "rounds",
        published=call.rounds.exclude(published_at=None).reverse(),
        standings=standings(call),
        has_board=has_board(call),
        taken=pictures_in(call).select_related("image").order_by("pk")[: queries.STRIP],
        **context,
    )


def _under_way(current: Round, member: Membership) -> dict[str, object]:
    return {
        "round": current,
        "progress": queries.progress(current, member),
        "favourites": queries.own_favourites(current, member),
        "yeses_in_ten": _yeses_in_ten(current),
        "turnout": queries.turnout(current) if member.is_curator else None,
    }


def _yeses_in_ten(current: Round) -> int | None:
    """Voters who are not told how generous to be leave the deck half empty."""
    if current.has_stars or not current.seats:
        return None
    tenths = ceil(10 * current.seats / max(current.entries.count(), 1))
    return tenths if tenths < 10 else None


def _described(suggestion: queries.Suggestion) -> dict[str, object]:
    suggested, pictures, voters = suggestion.round, suggestion.pictures, suggestion.voters
    share = suggested.votes_each or pictures
    return {
        "suggested": suggested,
        "pictures": pictures,
        "some_pictures": queries.candidates(suggested).select_related("image").order_by("pk")[: queries.STRIP],
        "voters": voters,
        "minutes": max(share * 60 // queries.VOTES_AN_HOUR, 1),
        "needed": suggestion.needed,
        "is_thin": share * voters < max(suggestion.needed, suggested.minimum_votes * pictures),
    }


def round(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    """The one address of a round, which leads to whatever it holds for this member now."""
    member, found = access.round(request.user, slug, round_id)
    if found.is_open and queries.is_voter(found, member):
        return redirect("voting:light-table", slug, round_id)
    if found.published_at:
        return redirect("voting:result", slug, round_id)
    if member.is_curator and found.is_counted and not member.call.selection_is_locked:
        return redirect("voting:preview", slug, round_id)
    return redirect("voting:rounds", slug)


def change(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    curator, found = access.round(request.user, slug, round_id, Role.CURATOR)
    if request.method != "POST" and not found.is_open:
        return redirect(found)
    form = ChangeRoundForm(request.POST or None, instance=found)
    if form.is_valid():
        with refusals_on(form):
            actions.change_round(curator, found, **form.cleaned_data)
            messages.success(request, _("The round is changed. Every vote stands."))
            return redirect("voting:rounds", slug)
    return page(request, curator, "change_round", round=found, form=form)


@require_POST
def remind(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    told = actions.remind_voters(*access.round(request.user, slug, round_id, Role.CURATOR))
    message = ngettext("%(count)d voter has been reminded.", "%(count)d voters have been reminded.", told)
    return done(request, reverse("voting:rounds", args=[slug]), message % {"count": told})


@require_POST
def close(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    curator, found = access.round(request.user, slug, round_id, Role.CURATOR)
    actions.close_round(curator, found)
    return redirect("voting:rounds", slug)  # not to the totals, after which a slip could not be undone


@require_POST
def reopen(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    actions.reopen_round(*access.round(request.user, slug, round_id, Role.CURATOR))
    return done(request, reverse("voting:rounds", args=[slug]), _("The round is open again. Every vote stands."))


@require_POST
def cancel(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    curator, found = access.round(request.user, slug, round_id, Role.CURATOR)
    actions.cancel_round(curator, found)
    messages.success(request, _("The round is cancelled."))
    return redirect("voting:rounds", slug)


def calendar(request: SignedInRequest, slug: str) -> HttpResponse:
    call = membership(request.user, slug).call
    home = f"{call.slug}@{request.get_host()}"
    summary = _("%(call)s: deadline for pictures") % {"call": call}
    events = [Event(f"deadline.{home}", summary, call.deadline, link_to_share(request, call.get_absolute_url()))]
    for each in call.rounds.all():
        summary = _("%(call)s: round %(number)d closes") % {"call": call, "number": each.number}
        link = link_to_share(request, each.get_absolute_url())
        events.append(Event(f"round-{each.number}.{home}", summary, each.closes_at, link))
    revision = call.log.count()  # whatever moves a date is logged
    return download(write_calendar(events, timezone.now(), revision), "text/calendar", f"{slug}.ics")
