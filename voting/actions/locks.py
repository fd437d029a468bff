"""Whoever needs both takes the call's lock first, then the round's."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import live_group, lock
from curation.models import Call, Phase, Picture
from runtime.compiled import compiled_query
from runtime.live import announce
from runtime.refusals import Refused
from voting.models import Round
from voting.queries.board import has_board


def lock_round(round: Round) -> Round:
    """The round as it is now. Votes, closing and publishing all hold this, so no vote slips past a count."""
    for locked in _locked_rounds(pk=round.pk):
        return locked
    raise Refused(_("A curator has cancelled this round."))


@compiled_query
def _locked_rounds(*, pk: int) -> QuerySet[Round]:
    return Round.objects.select_for_update(of=["self"], no_key=True).select_related("call").filter(pk=pk)


def lock_open_round(round: Round) -> Round:
    round = lock_round(round)
    require_open(round)
    return round


def require_open(round: Round) -> None:
    if not round.is_open:
        raise Refused(_("This round has closed."))


def lock_unpublished_round(round: Round) -> Round:
    round = lock_round(round)
    if round.published_at:
        raise Refused(_("This round's result has been published already."))
    return round


def lock_board(call: Call, picture: Picture | None = None) -> Call:
    """Hold the call for a change to its board, of which everybody will hear after the commit."""
    call = lock(call)
    if not has_board(call):
        raise Refused(_("The board is closed until the vote's result is published."))
    if picture and not call.pictures.submitted().filter(pk=picture.pk).exists():
        raise Refused(_("That picture is no longer in the call."))
    announce(live_group(call.pk))
    return call


def set_stage(call: Call, stage: Phase) -> None:
    Call.objects.filter(pk=call.pk).update(stage=stage)
    call.stage = stage
    announce(live_group(call.pk))
