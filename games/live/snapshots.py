"""The frames that a socket sends. Of the game itself they hold the engine's view for one seat, and nothing else."""

import json
from functools import cached_property
from typing import Any

from django.utils import timezone

from decks.models import Card
from games import access, clocks, positions, queries
from games.engines.contract import Json
from games.models import Seat, Status, Table
from games.people import Person

REMARKS_SHOWN = 100

encode = json.JSONEncoder(default=vars, separators=(",", ":"), check_circular=False).encode


class Snapshots:
    """One version of a table, for each of its viewers."""

    def __init__(self, table: Table, faces: dict[str, Json]) -> None:
        self.table, self.faces = table, faces

    def for_viewer(self, person: Person) -> str:
        table, seat = self.table, self.table.seat_of(person)
        snapshot = {
            **self._public,
            "you": seat and seat.pk,
            "may_start": seat is not None and table.status is Status.WAITING and access.may_start(table, seat),
            "why_no_seat": None if seat else access.why_no_seat(table, person),
        }
        if self.faces:
            engine = table.game.engine
            view = engine.view(positions.state_of(table), seat.number if seat else None)
            snapshot |= {"view": view, "faces": {card: self.faces[card] for card in engine.cards_in(view)}}
        return encode(snapshot)

    @cached_property
    def _public(self) -> Json:
        table, names = self.table, queries.names(self.table)
        is_playing = table.status is Status.PLAYING
        return {
            "type": "table",
            "version": table.version,
            "status": table.status,
            "size": table.size,
            "seats": [self._seat(seat, names[seat.pk]) for seat in table.seating],
            "turn": table.game.engine.turn(positions.state_of(table)) if self.faces else None,
            "to_move": table.to_move if is_playing else [],
            "seconds_left": (table.deadline - timezone.now()).total_seconds()
            if is_playing and table.deadline
            else None,
            "advice": str(table.game.advice.get(table.size, "")),
            "picks": queries.picks(table),
            "has_rematch": table.rematch_id is not None,
        }

    def _seat(self, seat: Seat, name: str) -> Json:
        return {
            "id": seat.pk,
            "name": name,
            "roll": seat.roll,
            "is_bot": seat.is_bot,
            "is_offered": seat.is_offered,
            "is_missing": clocks.is_missing(self.table, seat),
            "hosts": seat.hosts,
        }


def faces(table: Table) -> dict[str, Json]:
    """What is printed on each card in the game. A snapshot carries only those of its view."""
    return {name: _face(card) for name, card in queries.cards(table).items()}


def talk(table: Table) -> str:
    latest: Any = table.remarks.filter(card="").order_by("-pk").values("id", "name", "text")[:REMARKS_SHOWN]
    return encode({"type": "talk", "remarks": list(latest)[::-1], "lines": queries.lines(table)})


def _face(card: Card) -> Json:
    return {
        "number": card.number,
        "url": card.url("medium"),
        "ratio": round(card.width / card.height, 4),
        "films": " + ".join(film.short_name for film in card.films.all()),
        "title": card.title,
        "description": card.description[:200],
        "photographer": card.photographer,
    }
