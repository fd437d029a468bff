"""What is printed, and how. Everything here pickles, and importing it loads no imaging library."""

import re
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Self

from darkroom.recipe import Blend, Placement, Recipe
from decks.printing.layout import INCH, MM, Blank
from translations import gettext as _

FRAMING_RANGES = {"x": (0, 1), "y": (0, 1), "zoom": (1, 4)}
MOST_OFFSET_MM = 10
USUAL_STOCK_MM = 0.32  # playing-card board of 300 to 330 g/m²
STOCK_RANGE_MM = (0.1, 1.0)
EIGHTH_INCH_MM = 3.175


class BadExport(ValueError):
    """What was asked for cannot be printed. The message is a sentence for the organiser."""


class Size(StrEnum):
    FRAME = "80x120"  # the shape of a 35 mm frame
    POKER = "poker"
    TAROT = "tarot"

    @property
    def trim_mm(self) -> tuple[float, float]:
        return {Size.FRAME: (80.0, 120.0), Size.POKER: (63.5, 88.9), Size.TAROT: (69.85, 120.65)}[self]

    @property
    def bleed_mm(self) -> float:
        """How far the ink runs on beyond the cut."""
        return EIGHTH_INCH_MM

    @property
    def safe_mm(self) -> float:
        """How far inside the cut everything that matters stays."""
        return EIGHTH_INCH_MM

    @property
    def blank(self) -> Blank:
        return Blank(*(length * MM for length in (*self.trim_mm, self.bleed_mm, self.safe_mm)))


class Format(StrEnum):
    HOME_A4 = "home-a4"
    HOME_LETTER = "home-letter"
    PRESS = "press"
    MPC = "mpc"
    GAMECRAFTER = "gamecrafter"
    TTS = "tts"
    EXTRAS = "extras"
    BOX = "box"
    BOOKLET = "booklet"
    PROOF = "proof"

    @property
    def suffix(self) -> str:
        return ".zip" if self in (Format.MPC, Format.GAMECRAFTER, Format.TTS) else ".pdf"

    @property
    def sizes(self) -> tuple[Size, ...]:
        return (Size.POKER, Size.TAROT) if self in (Format.MPC, Format.GAMECRAFTER) else tuple(Size)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Pattern(StrEnum):
    ROSETTE = "rosette"
    APERTURE = "aperture"
    SPROCKETS = "sprockets"
    LATTICE = "lattice"
    RIPPLES = "ripples"


@dataclass(frozen=True, slots=True)
class Framing:
    """A card's crop, at any size of card. It is stored for ever, so its fields keep their names and meanings."""

    x: float = 0.5  # the centre, as a fraction of the developed picture's width
    y: float = 0.5  # and of its height, from the top
    zoom: float = 1.0

    def to_json(self) -> dict[str, float]:
        return {} if self == Framing() else asdict(self)

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Validate untrusted input. Missing keys take their defaults, and unknown keys are ignored."""
        if not isinstance(data, dict):
            raise BadExport(_("A card’s crop must be an object with x, y and zoom."))
        return cls(**{name: _read_number(name, data[name]) for name in FRAMING_RANGES if name in data})


@dataclass(frozen=True, slots=True)
class Negative:
    path: Path
    recipe: Recipe = field(default_factory=Recipe)
    placement: Placement = field(default_factory=Placement)


@dataclass(frozen=True, slots=True)
class PrintCard:
    number: int
    negatives: tuple[Negative, ...]
    blend: Blend | None = None
    films: tuple[str, ...] = ()  # short names
    photographer: str = ""
    title: str = ""
    licence: str = ""
    framing: Framing = Framing()
    warnings: tuple[str, ...] = ()  # for the proof
    plate: Path | None = None  # its face's picture: read from here if it has no negatives, and otherwise written here


@dataclass(frozen=True, slots=True)
class Design:
    full_bleed: bool = False
    colour: str = "#7a1f1f"
    pattern: Pattern = Pattern.ROSETTE
    artwork: Path | None = None  # the organiser's own back, in place of the pattern
    white_border: bool = False
    names_photographers: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.colour):
            raise BadExport(_("Give the deck’s colour as # and six hexadecimal digits, such as #7a1f1f."))


@dataclass(frozen=True, slots=True)
class PrintDeck:
    title: str
    description: str
    credits: str
    edition: int
    cards: tuple[PrintCard, ...]
    prices: tuple[tuple[str, str], ...]  # a film's name, and its price as it shall be printed
    design: Design
    rules_html: str
    cover_number: int = 1

    @property
    def cover(self) -> PrintCard:
        return next((card for card in self.cards if card.number == self.cover_number), self.cards[0])

    @property
    def label(self) -> str:
        return _("%(title)s, edition %(number)d") % {"title": self.title, "number": self.edition}


@dataclass(frozen=True, slots=True)
class Options:
    size: Size = Size.FRAME
    back_offset_mm: tuple[float, float] = (0.0, 0.0)  # home sheets' backs move right and up, as seen from the back
    sheets_url: str = ""  # the folder in which Tabletop Simulator will find the sheets
    paper: Paper = Paper.A4  # for the formats whose name does not say
    stock_mm: float = USUAL_STOCK_MM  # the thickness of one card, for the box

    def __post_init__(self) -> None:
        if not all(abs(offset) <= MOST_OFFSET_MM for offset in self.back_offset_mm):
            raise BadExport(_("The backs can be moved by at most %(most)d mm each way.") % {"most": MOST_OFFSET_MM})
        if not STOCK_RANGE_MM[0] <= self.stock_mm <= STOCK_RANGE_MM[1]:
            raise BadExport(_("One card is from 0.1 to 1 mm thick. Measure twenty, and divide."))


def print_dpi(width: int, height: int, size: Size, full_bleed: bool, framing: Framing) -> float:
    """How many of a developed picture's own pixels fall on an inch of its card."""
    return INCH / (size.blank.held_for(width, height).enlargement(width, height, full_bleed) * framing.zoom)


def _read_number(name: str, value: object) -> float:
    low, high = FRAMING_RANGES[name]
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:  # NaN is in no range
        reason = _("The %(key)s of a card’s crop must be a number from %(low)d to %(high)d.")
        raise BadExport(reason % {"key": name, "low": low, "high": high})
    return float(value)
