"""The two moves, and their form in sockets and in storage.

A turn is two moves because a player sees the face-down cards that they took before they wind, and cannot put them back.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.engines.contract import IllegalMove, Json
from translations import gettext_noop

Wind = tuple[int, int]  # from one place in the hand to another, 0 being the front


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Take:
    row: int
    side: Side
    count: int


@dataclass(frozen=True)
class Play:
    """Wind the film or not, and play the cards that are due from the back of the hand."""

    wind: Wind | None = None


Move = Take | Play


def read_move(data: Any) -> Move:
    match data:
        case {"kind": "take", "row": row, "side": "left" | "right" as side, "count": count} if _are_whole(row, count):
            return Take(row, Side(side), count)
        case {"kind": "play", "wind": None}:
            return Play()
        case {"kind": "play", "wind": [origin, target]} if _are_whole(origin, target):
            return Play((origin, target))
    raise IllegalMove(gettext_noop("That is no move in Wind the Film."))


def write_move(move: Move) -> Json:
    if isinstance(move, Take):
        return {"kind": "take", **write_take(move)}
    return {"kind": "play", "wind": move.wind and list(move.wind)}


def write_take(take: Take) -> Json:
    return {"row": take.row, "side": take.side.value, "count": take.count}


def _are_whole(*values: object) -> bool:
    return all(type(value) is int for value in values)
