"""One family of type, and fitting people's words into the room that a card has."""

import unicodedata
from bisect import bisect
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD, ITALIC, BOLD_ITALIC = FAMILY = tuple(
    f"FiraSans-{style}" for style in ("Regular", "SemiBold", "Italic", "SemiBoldItalic")
)
SMALLEST = 6.0  # points; below this a card cannot be read across a table
CAP_HEIGHT = 0.69
DESCENT = 0.22


class Font(NamedTuple):
    name: str
    size: float

    @property
    def leading(self) -> float:
        return self.size * 1.15

    @property
    def cap_height(self) -> float:
        return self.size * CAP_HEIGHT

    def measure(self, text: str) -> float:
        return load_fonts()[self.name].stringWidth(printable(text), self.size)

    def wrap(self, text: str, width: float, best_break: str = " ") -> list[str]:
        """Break lines before `best_break`, or else at a space, or else anywhere."""
        lines, rest = [], printable(text).strip()
        while len(rest) > 1 and self.measure(rest) > width:
            fitting = max(1, bisect([rest[: end + 1] for end in range(len(rest))], width, key=self.measure))
            breaks = (rest.rfind(mark, 1, fitting + len(mark)) for mark in (best_break, " "))
            end = next((place for place in breaks if place > 0), fitting)
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        return [*lines, rest]

    def shorten(self, text: str, width: float) -> str:
        first, *others = self.wrap(text, width - self.measure("…"))
        return f"{first}…" if others and self.measure(text) > width else text


def fit(text: str, choices: Sequence[tuple[Font, int]], width: float, best_break: str = " ") -> tuple[Font, list[str]]:
    """The first font that needs no more lines than it is allowed. The last takes as many as it must."""
    for font, most_lines in choices:
        lines = font.wrap(text, width, best_break)
        if len(lines) <= most_lines:
            break
    return font, lines


@cache
def load_fonts() -> dict[str, TTFont]:
    fonts = {name: TTFont(name, str(files("fontpkg_fira_sans") / "files" / f"{name}.ttf")) for name in FAMILY}
    for font in fonts.values():
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, *FAMILY)
    return fonts


def printable(text: str) -> str:
    """On one line, and with a character that the font lacks spelt out as its code: [U+5BCC]."""
    return "".join(_stand_in(character) for character in unicodedata.normalize("NFC", text))


def lacks_letters(text: str) -> bool:
    return any(_stand_in(character).startswith("[U+") for character in unicodedata.normalize("NFC", text))


@cache
def _stand_in(character: str) -> str:
    if character.isspace():
        return character if character == "\N{NO-BREAK SPACE}" else " "
    if unicodedata.category(character) == "Cf":  # joiners and marks of direction, which have no shape
        return ""
    for spelling in (character, unicodedata.normalize("NFKC", character)):
        if spelling.isprintable() and all(ord(part) in load_fonts()[REGULAR].face.charToGlyph for part in spelling):
            return spelling
    return f"[U+{ord(character):04X}]"
