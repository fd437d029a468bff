"""What imported files say of their deck, whether in a manifest or in tables."""

from dataclasses import dataclass, field

from decks.printing.deck import Design, Framing, Pattern, Size
from films.money import NO_CURRENCY
from translations import ngettext

MOST_CARDS = 10_000
MOST_FILMS_ON_A_CARD = 3  # as many as negatives can be combined
LONGEST = {
    "language": 35,
    "film": 100,
    "title": 120,
    "photographer": 200,
    "licence": 200,
    "description": 2000,
    "credits": 2000,
}
MOST_PROBLEMS_SHOWN = 20


class BadDeckFiles(ValueError):
    """A deck cannot be imported from this. The message gives the cause and what to do."""


@dataclass(frozen=True, slots=True)
class FilmEntry:
    name: str
    short_name: str
    price: int | None = None  # in the currency's smallest unit


@dataclass(frozen=True, slots=True)
class CardEntry:
    file: str
    films: tuple[str, ...] = ()
    photographer: str = ""
    title: str = ""
    description: str = ""
    licence: str = ""
    framing: Framing = field(default_factory=Framing)
    taken_down: bool = False


@dataclass(frozen=True, slots=True)
class DesignEntry:
    size: Size = Size.FRAME
    full_bleed: bool = False
    colour: str = Design().colour
    pattern: Pattern = Design().pattern
    artwork: str = ""  # a file
    white_border: bool = False
    names_photographers: bool = False


@dataclass(frozen=True, slots=True)
class Contents:
    cards: tuple[CardEntry, ...]
    films: tuple[FilmEntry, ...]
    currency: str = NO_CURRENCY
    title: str = ""
    description: str = ""
    credits: str = ""
    design: DesignEntry = DesignEntry()
    language: str = ""


def list_problems(file: str, problems: list[str]) -> BadDeckFiles:
    """One refusal for everything that is wrong with a file, so that it can be mended in one go."""
    lines = [f"{file}: {problem}" for problem in problems[:MOST_PROBLEMS_SHOWN]]
    if more := len(problems) - len(lines):
        line = ngettext("%(file)s has %(count)s more problem.", "%(file)s has %(count)s more problems.", more)
        lines.append(line % {"file": file, "count": f"{more:,}"})
    return BadDeckFiles("\n".join(lines))
