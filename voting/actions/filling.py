"""Filling the deck's empty places in one move, which a curator can undo."""

from random import SystemRandom
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation.models import Membership
from runtime.refusals import Refused
from voting.actions.board import move
from voting.actions.locks import lock_board
from voting.models import Entry, Move, Place
from voting.queries.board import on_board, standings
from voting.tally.result import Reason
from voting.tally.scores import Selection, top


@transaction.atomic
def fill_by_support(curator: Membership) -> tuple[int, int]:
    """Take in the best-supported proposals, equals going by score. Returns how many, and how many are left tied."""
    missing = _lock_empty_places(curator)
    chosen = _best(on_board(curator, Place.PROPOSED), missing)
    if not chosen.contenders:
        raise Refused(_("No proposed picture is left that has as much support as objection. Nominate some more."))
    return move(curator, map(UUID, chosen.winners), Place.IN, _("took in %(codes)s, by support.")), len(chosen.tied)


@transaction.atomic
def fill_to_size(curator: Membership) -> tuple[int, int]:
    """The same, going on to what is out and drawing lots for a tie. Returns how many, and how many of them by lot."""
    missing = _lock_empty_places(curator)
    sure: list[str] = []
    drawn: list[str] = []
    for pictures in (on_board(curator, Place.PROPOSED), _still_to_be_had(curator)):
        if len(sure) + len(drawn) < missing:
            chosen = _best(pictures, missing - len(sure))
            sure += chosen.winners
            drawn = SystemRandom().sample(sorted(chosen.tied), missing - len(sure)) if chosen.tied else []
    if not sure and not drawn:
        raise Refused(_("Every picture that is left was objected to or ruled out. Tick those that you want even so."))
    sentence = _("filled the deck with %(codes)s.")
    if drawn:
        sentence = ngettext(
            "filled the deck with %(codes)s, drawing %(drawn)d by lot.",
            "filled the deck with %(codes)s, drawing %(drawn)d of them by lot.",
            len(drawn),
        )
    return move(curator, map(UUID, sure + drawn), Place.IN, sentence, drawn=len(drawn)), len(drawn)


def _lock_empty_places(curator: Membership) -> int:
    if not (missing := standings(lock_board(curator.call)).missing):
        raise Refused(_("The deck is full already."))
    return missing


def _best(pictures: QuerySet[Any], places: int) -> Selection:
    # A round in which nobody reached a picture does not wipe out what an earlier one thought of it.
    voted = Entry.objects.counted().filter(picture=OuterRef("pk"), vote_count__gt=0).order_by("-round_id")
    rows = pictures.filter(support__gte=0).values_list("pk", "support", Subquery(voted.values("score")[:1]))
    # A score is less than 1, so it only ever parts pictures of equal support.
    return top({str(picture): support + (score or 0) for picture, support, score in rows}, places)


def _still_to_be_had(curator: Membership) -> QuerySet[Any]:
    """What a curator, a meeting or the cap has ruled out stays out."""
    moves = Move.objects.filter(call=curator.call, place=Place.OUT).values_list("before", flat=True)
    taken_out = {picture for before in moves for picture in before}
    return on_board(curator, Place.OUT).exclude(pk__in=taken_out).exclude(placement__entry__reason=Reason.CAPPED)
