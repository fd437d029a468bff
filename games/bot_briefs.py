"""What a bot is told: its seat's view, and what the pictures in that view are like."""

from random import Random
from typing import Any

from games.engines.contract import BotContext
from games.models import Seat, Table


def brief_bots(table: Table, seats: list[Seat]) -> dict[int, tuple[Any, BotContext]]:
    engine, pictures = table.game.engine, table.deal.pictures
    likenesses = dict(table.edition.cards.filter(number__in=pictures.values()).values_list("number", "image__likeness"))
    inputs = {}
    for seat in seats:
        view = engine.view(table.state, seat.number)
        seen = {card: bytes(likenesses[pictures[card]]) for card in engine.cards_in(view)}
        inputs[seat.number or 0] = view, BotContext(taste=seat.pk, likenesses=seen, chance=Random())
    return inputs
