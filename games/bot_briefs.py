"""What a bot is told: its seat's view, and what the pictures in that view look like and show."""

from functools import lru_cache
from random import Random
from time import monotonic
from typing import Any

from django.db.models import QuerySet

from decks.models import Card
from games.engines.contract import BotContext
from games.engines.simulation import context_for
from games.models import Seat, Table
from subjects.queries import described
from vision import vectors


def brief_bots(table: Table, seats: list[Seat]) -> dict[int, tuple[Any, BotContext]]:
    engine = table.game.engine
    likenesses, subjects = _dealt_pictures(table, _minute=monotonic() // 60)
    briefs = {}
    for seat in seats:
        view = engine.view(table.state, seat.number)
        briefs[seat.number or 0] = view, context_for(engine.cards_in(view), seat.pk, likenesses, subjects, Random())
    return briefs


@lru_cache(32)
def _dealt_pictures(table: Table, _minute: float) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """By the game's names. Reading them at every turn would hold up other tables; but more may get described."""
    numbers = table.deal.pictures
    looks, shows = pictures_of(table.edition.cards.filter(number__in=numbers.values()))
    likenesses = {card: looks[number] for card, number in numbers.items()}
    return likenesses, {card: shows[number] for card, number in numbers.items() if number in shows}


def pictures_of(cards: QuerySet[Card]) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """By number: the cards' likenesses, and the packed vectors of those that are described."""
    rows = list(cards.values_list("pk", "number", "image__likeness"))
    found = dict(zip(*described(cards), strict=True))
    likenesses = {number: bytes(likeness) for _pk, number, likeness in rows}
    return likenesses, {number: vectors.pack(found[pk]) for pk, number, _likeness in rows if pk in found}
