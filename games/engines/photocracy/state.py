from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

CARDS = 64
HAND = 7
SHAPES = 7
PLAYERS = range(3, 8)

Card = str


class Phase(StrEnum):
    SHAPES = "shapes"
    HAND_IN = "hand_in"
    CHOOSE = "choose"
    PICK = "pick"
    OVER = "over"


class Reason(StrEnum):
    """Why a player draws what they draw: the lines of the rules' table."""

    STORYTELLER = "storyteller"
    OWNER = "owner"
    AGREED = "agreed"
    OWN_CARD = "own_card"
    MISSED = "missed"
    VOID = "void"


@dataclass(frozen=True)
class Round:
    """One that has been decided. `shown` is in the order of the shapes; the other tuples go by seat."""

    storyteller: int
    hands: tuple[tuple[Card, ...], ...]  # after handing in, and before drawing
    played: tuple[Card | None, ...]
    shown: tuple[Card, ...]
    votes: tuple[Card, ...]
    tied: bool
    winner: Card | None
    reasons: tuple[Reason, ...]
    drawn: tuple[int, ...]

    @property
    def owner(self) -> int | None:
        return None if self.winner is None else self.played.index(self.winner)


@dataclass(frozen=True)
class State:
    films: Mapping[Card, tuple[str, ...]]  # in the order of the deal
    prices: Mapping[str, int]
    storyteller_votes: bool
    secret: str  # shuffles the cards that are laid out

    phase: Phase
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]  # the top first
    storyline: tuple[Card, ...]
    played: tuple[Card | None, ...]
    votes: tuple[Card | None, ...]
    shown: tuple[Card, ...] = ()
    shapes: tuple[int, ...] = ()
    rounds: tuple[Round, ...] = ()
    ranking: tuple[int, ...] = ()
    picks: tuple[int, ...] = ()  # whose rolls have gone, in the order of the ranking

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def storyteller(self) -> int:
        return len(self.rounds) % self.players
