"""The frames that a socket sends. Of the game itself they hold the engine's view for one seat, and nothing else."""

from functools import cached_property

import orjson
from django.utils import timezone, translation

from decks.models import Card
from games import access, clocks, lines, positions, queries
from games.engines.contract import Json
from games.live.talk import Talk
from games.live.viewers import Viewer
from games.models import Seat, Status, Table


def encode(frame: object) -> str:
    return orjson.dumps(frame).decode()


class Frames:
    """One version of a table, for each of its viewers."""

    def __init__(self, table: Table, faces: dict[str, Json], talk: Talk) -> None:
        self.table, self.faces, self.talk, self.status = table, faces, talk, table.status
        self.state = positions.state_of(table) if self.status in {Status.PLAYING, Status.FINISHED} else None

    def for_viewer(self, viewer: Viewer) -> dict[str, str]:
        """By kind, in the order of sending. The snapshot is whole; a face is sent once, and talk when there is more."""
        engine, seat = self.table.game.engine, self.table.seat_of(viewer.player)
        frames, view = {}, None
        if self.state is not None:
            view = engine.view(self.state, seat.number if seat else None)
            if new := {card: self.faces[card] for card in engine.cards_in(view) if card not in viewer.known_cards}:
                viewer.known_cards.update(new)
                frames[f"faces {len(viewer.known_cards)}"] = encode({"type": "faces", "faces": new})
        # A frame with nothing new for this viewer would tell them that somebody has handed in a sentence.
        if (talk := self.talk.for_seat(self.table, seat)) != viewer.heard:
            frames["talk"], viewer.heard = encode(talk), talk
        frames["table"] = encode({**self._public, **self._own(viewer, seat), "view": view})
        return frames

    def _own(self, viewer: Viewer, seat: Seat | None) -> Json:
        moves = self.table.past_moves.get(seat.number or 0, ()) if seat else ()
        return {
            "you": seat and seat.pk,
            "bot_turns": [move.turn for move in moves if move.by_bot],
            "bot_moved_last": bool(moves) and moves[-1].by_bot,
            "may_start": seat is not None and self.status is Status.WAITING and access.may_start(self.table, seat),
            "why_no_seat": None if seat else self._why_no_seat(viewer),
            **({} if seat or viewer.sees_deck else {"rematch": None}),  # one table's link must not lead to the next
        }

    def _why_no_seat(self, viewer: Viewer) -> str | None:
        with translation.override(viewer.language):  # frames are made for everybody during one player's move
            return access.why_no_seat(self.table, viewer.player)

    @cached_property
    def _public(self) -> Json:
        table, names = self.table, queries.names(self.table)
        in_charge, rematch = access.in_charge(table), queries.running_rematch(table)
        is_playing = self.status is Status.PLAYING
        deadline = table.deadline if is_playing else None
        return {
            "type": "table",
            "version": table.version,
            "status": self.status,
            "size": table.size,
            "seats": [self._seat(seat, names[seat.pk]) for seat in table.seating],
            "turn": None if self.state is None else table.game.engine.turn(self.state),
            "to_move": table.to_move if is_playing else [],
            "seconds_left": deadline and (deadline - timezone.now()).total_seconds(),
            "picks": queries.picks(table),
            "in_charge": in_charge and in_charge.pk,
            "gives_title": (giver := lines.title_giver(table)) and giver.pk,
            "rematch": rematch and {"url": rematch.get_absolute_url(), "status": rematch.status},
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
            "handovers": seat.handovers,
        }


def faces(table: Table) -> dict[str, Json]:
    """What is printed on each card in the game. A viewer is sent only those that their view has named."""
    return {name: _face(card) for name, card in queries.cards(table).items()}


def _face(card: Card) -> Json:
    return {
        "number": card.number,
        "url": card.url("medium"),
        "ratio": round(card.image.width / card.image.height, 4),
        "films": " + ".join(film.short_name for film in card.films.all()),
        "title": card.title,
        "description": card.description[:200],
        "photographer": card.photographer,
    }
