"""The four moves, and their form in sockets and in storage."""

from dataclasses import dataclass
from typing import Any

from games.engines.contract import IllegalMove, Json
from games.engines.photocracy.state import Card
from translations import gettext_noop


@dataclass(frozen=True)
class ChooseShapes:
    shapes: tuple[int, ...]


@dataclass(frozen=True)
class HandIn:
    card: Card


@dataclass(frozen=True)
class Choose:
    """The strip whose shape lies beside this card."""

    card: Card


@dataclass(frozen=True)
class PickRoll:
    investor: int


Move = ChooseShapes | HandIn | Choose | PickRoll


def read_move(data: Any) -> Move:
    match data:
        case {"kind": "shapes", "shapes": list(shapes)} if all(type(shape) is int for shape in shapes):
            return ChooseShapes(tuple(shapes))
        case {"kind": "hand_in", "card": str(card)}:
            return HandIn(card)
        case {"kind": "choose", "card": str(card)}:
            return Choose(card)
        case {"kind": "pick", "investor": investor} if type(investor) is int:
            return PickRoll(investor)
    raise IllegalMove(gettext_noop("That is no move in Photocracy."))


def write_move(move: Move) -> Json:
    match move:
        case ChooseShapes(shapes):
            return {"kind": "shapes", "shapes": list(shapes)}
        case HandIn(card):
            return {"kind": "hand_in", "card": card}
        case Choose(card):
            return {"kind": "choose", "card": card}
        case PickRoll(investor):
            return {"kind": "pick", "investor": investor}
