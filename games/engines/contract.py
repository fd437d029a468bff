"""What tables and commands need of a game. An engine is a package with these names, and its states never change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

Json = dict[str, Any]


class IllegalMove(Exception):
    """Raised with the rule that the move breaks: marked with `gettext_noop`, and translated by the table."""


class BadRecord(Exception):
    """Raised with the place in a record, and what is wrong there."""


@dataclass(frozen=True)
class DeckCard:
    number: int
    films: tuple[str, ...]
    likeness: bytes
    subject: bytes = b""  # its packed vector, if it is described


@dataclass(frozen=True)
class Deck:
    cards: Sequence[DeckCard]
    prices: Mapping[str, int]


@dataclass(frozen=True)
class Deal:
    setup: Json  # all that chance decides: with the moves, it is the whole game
    pictures: dict[str, int]  # the deck's card number for each of the game's cards


@dataclass(frozen=True)
class Outcome:
    ranking: tuple[int, ...]  # seats, the best first
    winners: tuple[int, ...]
    rolls: Mapping[int, int] = field(default_factory=dict)  # for each seat, the seat whose roll it picked


@dataclass(frozen=True)
class Collected:
    """One player's album, in a game that has them."""

    seat: int
    cards: tuple[str, ...]
    score: int


@dataclass(frozen=True)
class BotContext:
    """What a bot brings to a view."""

    taste: int  # the same all game
    likenesses: Mapping[str, bytes]  # of the cards in the view
    chance: Random
    subjects: Mapping[str, bytes] = field(default_factory=dict)  # the packed vectors of those that are described


Bot = Callable[[Any, BotContext], Any]


class Engine(Protocol):
    """States, views and moves are each engine's own frozen dataclasses. Views hold only what JSON can."""

    @property
    def BOTS(self) -> Mapping[str, Bot]:  # noqa: N802
        """By name. The first one plays at tables."""

    @property
    def HOUSE_RULES(self) -> Sequence[str]: ...  # noqa: N802

    # Setting up

    def player_counts(self, cards: int) -> range:
        """How many can play with a deck of this size."""

    def deal(self, deck: Deck, players: int, options: Mapping[str, bool], chance: Random) -> Deal: ...

    def begin(self, setup: Json) -> Any: ...

    # Playing

    def turn(self, state: Any) -> int:
        """Grows whenever seats are asked for a new move. It restarts the clock, and marks an older move as stale."""

    def to_move(self, state: Any) -> tuple[int, ...]: ...

    def legal_moves(self, state: Any, seat: int) -> list[Any]: ...

    def apply(self, state: Any, seat: int, move: Any) -> Any: ...

    def outcome(self, state: Any) -> Outcome | None: ...

    def view(self, state: Any, seat: int | None) -> Any:
        """All that a seat may know. None is a spectator."""

    def cards_in(self, view: Any) -> Iterable[str]:
        """The cards whose pictures go with a view."""

    def own_story_cards(self, state: Any, seat: int) -> Sequence[str]:
        """The cards that a seat may add a line to."""

    def handed_in(self, state: Any, seat: int) -> str | None:
        """The card that a seat has put forward for the story, until that is decided. It may take a sentence along."""

    def laid_out(self, state: Any) -> Sequence[str]:
        """The cards that were handed in, once everybody can see them."""

    # Keeping

    def read_move(self, data: Any) -> Any: ...

    def write_move(self, move: Any) -> Json: ...

    def write_record(self, state: Any, players: Sequence[str]) -> Json: ...

    def replay(self, record: Json) -> Json:
        """Check every move of a record, and describe where they lead."""

    # Looking back on finished games

    def story(self, state: Any) -> Sequence[str]:
        """The cards that the game leaves behind, to be shown as a strip."""

    def albums(self, state: Any) -> Sequence[Collected]:
        """What each player collected, the best first. Where there are any, they are shown in place of the story."""

    def review(self, state: Any) -> Sequence[Any]:
        """The game step by step, with nothing hidden. A step has the range of the `turns` that it covers."""

    def figures(self, states: Iterable[Any]) -> Json: ...
