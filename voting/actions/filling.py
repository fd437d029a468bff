"""Filling the deck's empty places in one move, which a curator can undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from curation.models import Call, Membership
from runtime.refusals import Refused
from voting import events
from voting.actions.board import move
from voting.actions.locks import lock_board
from voting.models import Entry, Move, Place
from voting.queries.board import last_move, on_board, standings
from voting.tally.result import Reason
from voting.tally.scores import Selection, top


class _Board(NamedTuple):
    """What a ranking relies on. Support that arrives meanwhile merely comes a moment too late."""

    missing: int
    last_move: Move | None
    results: int


class Filling(NamedTuple):
    taken: int
    by_lot: int
    missing: int


def fill(curator: Membership) -> Filling:
    """Take in the best-supported proposals and then the best of what is out, equals going by score and then by lot."""
    board = _look_at(curator.call)
    sure: list[str] = []
    drawn: list[str] = []
    for pictures in (on_board(curator, Place.PROPOSED), _still_to_be_had(curator)):
        if len(sure) + len(drawn) < board.missing:
            chosen = _best(pictures, board.missing - len(sure))
            sure += chosen.winners
            drawn = SystemRandom().sample(sorted(chosen.tied), board.missing - len(sure)) if chosen.tied else []
    event = events.DECK_FILLED_BY_LOT if drawn else events.DECK_FILLED
    with _unchanged(curator.call, board):
        taken = move(curator, map(UUID, sure + drawn), Place.IN, event, drawn=len(drawn))
    return Filling(taken, len(drawn), board.missing - taken)


def _look_at(call: Call) -> _Board:
    return _Board(standings(call).missing, last_move(call), call.rounds.exclude(published_at=None).count())


@contextmanager
def _unchanged(call: Call, ranked: _Board) -> Iterator[None]:
    """Hold the board. Ranking may read the whole call, so it is done before, when nobody has to wait for it."""
    with transaction.atomic():
        board = _look_at(lock_board(call))
        if not board.missing:
            raise Refused(_("The deck is full already."))
        if board != ranked:
            raise Refused(_("The board has just changed, so nothing was moved. Look again before you fill it."))
        yield


def _best(pictures: QuerySet[Any], places: int) -> Selection:
    # A round in which nobody reached a picture does not wipe out what an earlier one thought of it.
    voted = Entry.objects.counted().filter(picture=OuterRef("pk"), vote_count__gt=0).order_by("-round_id")
    judged = pictures.alias(verdict=Coalesce(Subquery(voted.values("reason")[:1]), Value("")))
    wanted = judged.filter(support__gte=0).exclude(verdict=Reason.UNSUPPORTED.value, supporters=0)
    rows = wanted.order_by().values_list("pk", "support", Subquery(voted.values("score")[:1]))
    # A score is less than 1, so it only ever parts pictures of equal support.
    return top({str(picture): support + (score or 0) for picture, support, score in rows}, places)


def _still_to_be_had(curator: Membership) -> QuerySet[Any]:
    """What a curator or a meeting has ruled out stays out."""
    moves = Move.objects.filter(call=curator.call, place=Place.OUT).values_list("before", flat=True)
    taken_out = {picture for before in moves for picture in before}
    return on_board(curator, Place.OUT).exclude(pk__in=taken_out).exclude(placement__is_by_hands=True)
