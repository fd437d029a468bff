from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.engines.wind_the_film.cards import LAYOUTS, SUNSET, Card, Colour, Layout
from games.engines.wind_the_film.grids import Grid
from games.engines.wind_the_film.hands import Hand
from games.engines.wind_the_film.moves import Take, Wind
from games.engines.wind_the_film.sets import Album, Laid

DUE_WITHOUT_TAKING = 2  # at sunset, and at the end


class Phase(StrEnum):
    TAKE = "take"
    WIND = "wind"
    SUNSET = "sunset"
    FINAL = "final"
    OVER = "over"


@dataclass(frozen=True)
class Turn:
    """One of the record's moves, and what came of it."""

    seat: int
    take: Take | None
    wind: Wind | None
    laid: tuple[Laid, ...]


@dataclass(frozen=True)
class State:
    cards: tuple[Card, ...]  # as they were shuffled
    backs_show_half: bool
    must_wind: bool
    hands: tuple[Hand, ...]
    grid: Grid
    pile: tuple[Card, ...]
    albums: tuple[Album, ...]
    big_shots: Mapping[Colour, int]  # the seat that took each
    phase: Phase = Phase.TAKE
    take: Take | None = None  # of the turn that is under way
    turns: tuple[Turn, ...] = ()

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.players]

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return len(self.turns) % self.players

    @property
    def has_sun_set(self) -> bool:
        return SUNSET not in self.pile

    @property
    def due(self) -> int:
        """How many cards that seat has to play now."""
        if self.take:
            return self.take.count
        return DUE_WITHOUT_TAKING if self.phase in {Phase.SUNSET, Phase.FINAL} else 0
