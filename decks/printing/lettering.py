"""Fitting people's words into the room that a card has."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from decks.printing.shaping import letters, printable, shape
from decks.printing.typefaces import BOLD, BOLD_ITALIC, EM, ITALIC, REGULAR

__all__ = ["BOLD", "BOLD_ITALIC", "DESCENT", "ITALIC", "REGULAR", "SMALLEST", "Font", "fit"]

SMALLEST = 6.0  # points; below this a card cannot be read across a table
CAP_HEIGHT = 0.69
DESCENT = 0.22
LONGEST_LINE = 400  # characters; no page has room for more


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
        return sum(cluster.width for cluster in shape(text, self.name)) * self.size / EM

    def wrap(self, text: str, width: float, best_break: str = " ") -> list[str]:
        """Break lines before `best_break`, or else at a space, or else after any letter."""
        lines, rest = [], printable(text).strip()
        while len(starts := list(accumulate(letters(rest[:LONGEST_LINE])))) > 1 and self.measure(starts[-1]) > width:
            fitting = len(starts[max(0, bisect(starts, width, key=self.measure) - 1)])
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
