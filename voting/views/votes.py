import json
from dataclasses import asdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.access import membership
from members.access import SignedInRequest
from runtime.refusals import Refused
from voting import access, actions
from voting.forms import VotesForm
from voting.models import Round
from voting.queries import rounds as queries
from voting.queries.blind import blind, gone
from voting.tally.policy import BATCH
from voting.views.responses import PAGE_SIZE, cleaned, page

FIRST = 3  # pictures that come with the light table itself


def light_table(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    member, round = access.round(request.user, slug, round_id)
    if not round.is_open or not (progress := queries.progress(round, member)):
        return redirect(round)
    access.require_confirmed_address(member)
    actions.look_for_latecomers_soon(round)
    first = blind(actions.deal(round, member, how_many=FIRST)[0])
    context = {"round": round, "progress": progress, "marks": _marks(round), "now": str(_now())}
    return page(request, member, "light_table", first=first, **context)


def own_votes(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    member, round = access.round(request.user, slug, round_id)
    if not round.is_open or not (progress := queries.progress(round, member)):
        return redirect(round)
    marks, wanted = _marks(round), request.GET.get("show", "")
    votes = queries.own_votes(round, member).select_related("entry__picture__image").order_by("-cast_at", "-pk")
    if wanted in map(str, marks):
        votes = votes.filter(value=int(wanted))
    shown = Paginator(votes, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"round": round, "progress": progress, "marks": marks, "wanted": wanted, "now": str(_now())}
    return page(request, member, "own_votes", page=shown, pictures=[vote.entry.picture for vote in shown], **context)


def _now() -> int:
    """In milliseconds. Pages stamp verdicts by this clock, since devices' own disagree."""
    return int(timezone.now().timestamp() * 1000)


def _marks(round: Round) -> dict[int, str]:
    return {stars: f"{stars} ★" for stars in range(1, 6)} if round.has_stars else {0: _("No"), 1: _("Yes")}


@require_POST
def vote(request: SignedInRequest, slug: str, round_id: int) -> HttpResponse:
    """Take the page's verdicts, and top up the pictures that it holds."""
    voter, sent = membership(request.user, slug), _json_object(request.body)
    if str(sent.get("voter", voter.pk)) != str(voter.pk):  # a browser that two people share
        raise PermissionDenied(_("These votes are somebody else's. They are kept until that person signs in again."))
    round = access.round_of(voter, round_id)
    access.require_confirmed_address(voter)
    given = cleaned(VotesForm(sent))
    holding = given["holding"]
    refusals = actions.cast_votes(round, voter, given["votes"], given["times"]) if given["votes"] else {}
    try:
        pictures, progress = actions.deal(round, voter, holding, max(BATCH - len(holding), 0) * ("holding" in sent))
    except Refused:
        # The round may have closed a moment after these votes were saved, and a refusal would say that they were not.
        if not given["votes"] or not (so_far := queries.progress(round, voter)):
            raise
        pictures, progress = [], so_far
    asked = [*given["asking"], *refusals]
    kept = [*holding, *given["reserve"]]
    lacking = max((given["wanted_reserve"] or 0) - len(given["reserve"]), 0)
    spare = actions.spare_pictures(round, voter, [*kept, *pictures], lacking)
    return JsonResponse(
        {
            "refused": {str(picture): reason for picture, reason in refusals.items()},
            "gone": gone(voter.call_id, kept),
            "next": blind(pictures),
            **({"reserve": blind(spare)} if "wanted_reserve" in sent else {}),
            "progress": asdict(progress),
            "standing": queries.own_verdicts(round, voter, asked) if asked else {},
            "now": _now(),
        }
    )


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise Refused(_("Votes should come as a JSON object."))
    return sent
