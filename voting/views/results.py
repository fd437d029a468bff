from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.models import Membership, Role
from members.access import SignedInRequest
from runtime.refusals import Refused, refusals_on
from voting import access, actions, outcomes, plot
from voting.forms import TermsForm
from voting.models import Entry, Place, Round
from voting.models.places import reasons_for
from voting.queries import results
from voting.queries.board import has_board
from voting.records import pabulib, totals
from voting.tally.result import Reason
from voting.views.responses import PAGE_SIZE, cleaned, download, page


def preview(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    curator, round = access.round(request.user, slug, round_id, Role.CURATOR)
    if round.is_open or round.published_at or curator.call.selection_is_locked:
        return redirect(round)
    form = TermsForm(request.GET if "rule" in request.GET else None, round)
    if not form.is_bound or form.is_valid():  # a valid form has written its terms to the round, unsaved
        with refusals_on(form):
            outcome = outcomes.previewed(round)
            shown, unseated = _shown(request, curator, round, outcome), outcomes.unseated(round, outcome.lines)
            return page(request, curator, "preview", form=form, unseated=unseated, **shown)
    return page(request, curator, "preview", form=form, round=round)


@require_POST
def publish(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    curator, round = access.round(request.user, slug, round_id, Role.CURATOR)
    actions.publish(curator, round, request.POST.get("previewed", ""), **cleaned(TermsForm(request.POST, round)))
    messages.success(request, _("The result is published, and the discussion is open."))
    return redirect("voting:board", slug)


def result(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    member, round = access.round(request.user, slug, round_id)
    if not round.published_at:
        return redirect(round)
    shown = _shown(request, member, round, outcomes.published(round))
    return page(request, member, "result", has_board=has_board(member.call), **shown)


def _shown(request: SignedInRequest, member: Membership, round: Round, outcome: outcomes.Outcome) -> dict[str, Any]:
    lines = outcome.lines
    own = outcomes.own(round, lines, member)
    filters = {
        "all": (_("All"), lines),
        **{place.value: (place.label, lines[outcomes.having(lines, *reasons_for(place))]) for place in Place},
        "seldom": (_("Too few votes"), lines[lines["votes"] < round.minimum_votes]),
        "own": (_("Yours"), own),
    }
    counts = {name: len(group) for name, (_label, group) in filters.items()}
    wanted = request.GET["show"] if counts.get(request.GET.get("show", "")) else "all"
    shown = Paginator[Any](filters[wanted][1], PAGE_SIZE).get_page(request.GET.get("page"))
    return {
        "round": round,
        "fingerprint": outcome.fingerprint,
        "is_exhaustive": outcome.is_exhaustive,
        "counts": counts,
        "filters": [(name, label, counts[name]) for name, (label, _group) in filters.items() if counts[name]],
        "wanted": wanted,
        "empty_places": max((round.seats or 0) - counts[Place.IN], 0),
        "tied": int(outcomes.having(lines, Reason.TIED).sum()),
        "own_in": int(outcomes.having(own, Reason.EARNED).sum()),
        "own_capped": int(outcomes.having(own, Reason.CAPPED).sum()),
        "plot": plot.draw(round, lines),
        "page": shown,
        "entries": outcomes.entries_of(round, shown),
    }


def export_totals(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    round, entries = _published(request, slug, round_id)
    table = totals.write(results.record(round, entries, with_ballots=False), _codes(entries))
    return download(table, "text/csv", f"{slug}-round-{round.number}.csv")


def export_ballots(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    round, entries = _published(request, slug, round_id)
    if not round.is_open_to_audit:
        raise PermissionDenied(_("This round's voters were promised that their ballots would stay secret."))
    zone = ZoneInfo(round.call.time_zone)
    days = [moment.astimezone(zone).date() for moment in (round.opened_at, round.closes_at)]
    election = pabulib.Election(slug, round.number, round.rule, *days)
    ballots = pabulib.write(results.record(round, entries, with_ballots=True), _codes(entries), election)
    return download(ballots, "text/plain", f"{slug}-round-{round.number}.pb")


def _published(request: SignedInRequest, slug: str, round_id: int) -> tuple[Round, list[Entry]]:
    _member, round = access.round(request.user, slug, round_id)
    if not round.published_at:
        raise Refused(_("This round's result has not been published yet."))
    return round, results.published_entries(round)


def _codes(entries: list[Entry]) -> dict[str, str]:
    return {str(entry.picture_id): entry.picture.code for entry in entries}
