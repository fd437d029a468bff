from typing import Any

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
from voting import access, actions, plot
from voting.forms import TermsForm
from voting.models import Entry, Place, Round
from voting.models.places import reasons_for
from voting.queries import results
from voting.queries.results import Line
from voting.records import pabulib, totals
from voting.tally.result import Reason
from voting.views.responses import PAGE_SIZE, cleaned, page


def preview(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    curator, round = access.round(request.user, slug, round_id, Role.CURATOR)
    if round.is_open or round.published_at or curator.call.selection_is_locked:
        return redirect(round)
    form = TermsForm(request.GET if "rule" in request.GET else None, round)
    if not form.is_bound or form.is_valid():  # a valid form has written its terms to the round, unsaved
        actions.enter_latecomers(round)
        with refusals_on(form):
            count = results.preview(round)
            round.is_exhaustive = count.is_exhaustive
            outcome = _outcome(request, curator, round, list(map(Line.of, count.entries)))
            return page(request, curator, "preview", form=form, fingerprint=count.fingerprint, **outcome)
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
    return page(request, member, "result", **_outcome(request, member, round, results.published_lines(round)))


def _outcome(request: SignedInRequest, member: Membership, round: Round, lines: list[Line]) -> dict[str, Any]:
    def placed(place: Place) -> list[Line]:
        reasons = set(reasons_for(place))
        return [line for line in lines if line.reason in reasons]

    filters = {
        "all": (_("All"), lines),
        "in": (_("In"), placed(Place.IN)),
        "open": (_("Open"), placed(Place.PROPOSED)),
        "out": (_("Out"), placed(Place.OUT)),
        "seldom": (_("Seen too seldom"), [line for line in lines if line.vote_count < round.minimum_votes]),
        "own": (_("Yours"), [line for line in lines if line.photographer_id == member.pk]),
    }
    groups = {name: group for name, (_label, group) in filters.items()}
    wanted = request.GET["show"] if request.GET.get("show") in groups else "all"
    shown = Paginator(groups[wanted], PAGE_SIZE).get_page(request.GET.get("page"))
    return {
        "round": round,
        "groups": groups,
        "filters": [(name, label, len(group)) for name, (label, group) in filters.items() if group],
        "wanted": wanted,
        "own_in": sum(line.reason == Reason.EARNED for line in groups["own"]),
        "own_capped": sum(line.reason == Reason.CAPPED for line in groups["own"]),
        "plot": plot.draw(round, lines),
        "page": shown,
        "entries": results.entries_of(round, shown),
    }


def export_totals(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    round, entries = _published(request, slug, round_id)
    table = totals.write(results.record(round, entries, with_ballots=False), _codes(entries))
    return _download(table, "text/csv", f"{slug}-round-{round.number}.csv")


def export_ballots(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    round, entries = _published(request, slug, round_id)
    if not round.is_open_to_audit:
        raise PermissionDenied(_("This round's voters were promised that their ballots would stay secret."))
    name = f"{slug}-round-{round.number}"
    ballots = pabulib.write(results.record(round, entries, with_ballots=True), _codes(entries), f"Photocracy, {name}")
    return _download(ballots, "text/plain", f"{name}.pb")


def _published(request: SignedInRequest, slug: str, round_id: int) -> tuple[Round, list[Entry]]:
    _member, round = access.round(request.user, slug, round_id)
    if not round.published_at:
        raise Refused(_("This round's result has not been published yet."))
    return round, results.published_entries(round)


def _codes(entries: list[Entry]) -> dict[str, str]:
    return {str(entry.picture_id): entry.picture.code for entry in entries}


def _download(content: bytes, kind: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)
