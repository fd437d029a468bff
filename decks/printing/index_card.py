"""The index card, with the price of a roll of each film."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from decks.printing.deck import PrintDeck
from decks.printing.document import Document, Drawing
from decks.printing.ink import BLACK, PALE, WHITE, Colour
from decks.printing.layout import MM, Blank, Rect
from decks.printing.lettering import BOLD, REGULAR, SMALLEST, Font
from translations import gettext as _

HEADING = Font(BOLD, 9)
NOTE = Font(REGULAR, SMALLEST)
HEADER = 14  # points of the safe area
GAP = MM
COMFORTABLE = (10, 9, 8, 7)  # sizes of type; rather than go below these, the list runs on to the other side
CRAMPED = (6.5, SMALLEST)


class Row(NamedTuple):
    name: list[str]  # in lines
    price: str


@dataclass(frozen=True, slots=True)
class Side:
    deck: PrintDeck
    blank: Blank
    font: Font
    rows: Sequence[Row]
    note: str

    def draw(self, document: Document) -> None:
        document.box(self.blank.bleed, WHITE)
        self._draw_header(document)
        body, font = _body(self.blank), self.font
        spare = body.height - font.leading * sum(len(row.name) for row in self.rows)
        padding, top = min(spare / max(1, len(self.rows)), font.size), body.top
        for number, (name, price) in enumerate(self.rows):
            height = len(name) * font.leading + padding
            if number % 2:
                document.box(Rect(body.left, top - height, body.width, height), PALE)
            baseline = top - (padding + font.leading + font.cap_height) / 2
            for line, text in enumerate(name):
                document.write(text, body.left + GAP, baseline - line * font.leading, font, BLACK)
            document.write(price, body.right - GAP, baseline, font._replace(name=BOLD), BLACK, anchor=1)
            top -= height

    def _draw_header(self, document: Document) -> None:
        colour, bleed, safe = Colour.parse(self.deck.design.colour), self.blank.bleed, self.blank.safe
        foot, baseline = safe.top - HEADER + 2, safe.top - HEADING.cap_height - 1.5
        document.box(Rect(bleed.left, foot, bleed.width, bleed.top - foot), colour)
        document.write(_("Price of a roll"), safe.left + GAP, baseline, HEADING, colour.gilt)
        document.write(self.note, safe.right - GAP, baseline, NOTE, colour.gilt, anchor=1)


def make_index(deck: PrintDeck, blank: Blank) -> list[Drawing]:
    """As few sides as stay legible: one, or two, or beyond about 60 films those of a second card."""
    attempts = [(size, 1) for size in COMFORTABLE] + [(size, 2) for size in COMFORTABLE + CRAMPED]
    for size, most in attempts:
        font = Font(REGULAR, size)
        sides = _share_out(_wrap(deck, font, _body(blank).width), int(_body(blank).height / font.leading))
        if len(sides) <= most:
            break
    note = _("Edition %(edition)d · %(side)d of %(sides)d") if len(sides) > 1 else _("Edition %(edition)d")
    return [
        Side(deck, blank, font, rows, note % {"edition": deck.edition, "side": side, "sides": len(sides)}).draw
        for side, rows in enumerate(sides, 1)
    ]


def _body(blank: Blank) -> Rect:
    return blank.safe._replace(height=blank.safe.height - HEADER)


def _wrap(deck: PrintDeck, font: Font, width: float) -> list[Row]:
    bold = font._replace(name=BOLD)
    return [Row(font.wrap(name, width - bold.measure(price) - 3 * GAP), price) for name, price in deck.prices]


def _share_out(rows: list[Row], most_lines: int) -> list[list[Row]]:
    """Fill the sides about equally."""
    lines = sum(len(row.name) for row in rows)
    fair_share = lines / max(1, ceil(lines / most_lines))
    sides: list[list[Row]] = [[]]
    for row in rows:
        used = sum(len(earlier.name) for earlier in sides[-1])
        if used and (used >= fair_share or used + len(row.name) > most_lines):
            sides.append([])
        sides[-1].append(row)
    return sides
