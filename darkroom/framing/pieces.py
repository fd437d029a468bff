"""A rectangle cut from a scan, in pixels of its survey, and what lay beyond each side."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from darkroom.framing.lines import REACH
from darkroom.pixels import Floats


class Border(Enum):
    """What a piece was cut from, on one of its sides."""

    NOTHING = auto()  # it runs to the edge of the scan
    HOLDER = auto()
    LIGHT = auto()
    HOLES = auto()
    NEIGHBOUR = auto()  # the edge of the next frame, with none seen of this one
    REBATE = auto()


FILM_BORDERS = {Border.HOLES, Border.NEIGHBOUR, Border.REBATE}


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    stop: int
    before: Border = Border.NOTHING
    after: Border = Border.NOTHING

    def __len__(self) -> int:
        return max(0, self.stop - self.start)

    @property
    def slice(self) -> slice:
        return slice(self.start, self.stop)

    @property
    def has_edges(self) -> bool:
        return self.before == self.after == Border.REBATE

    def part(self, inner: "Span") -> "Span":
        """Place a span that was measured from this one's start. Where it was not cut, it keeps this one's border."""
        before = self.before if inner.before == Border.NOTHING else inner.before
        after = self.after if inner.after == Border.NOTHING else inner.after
        return Span(self.start + inner.start, self.start + inner.stop, before, after)


@dataclass(frozen=True, slots=True)
class Piece:
    rows: Span
    columns: Span
    is_perforated: bool = False  # it was cut from between sprocket holes

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def borders(self) -> tuple[Border, ...]:
        return self.rows.before, self.rows.after, self.columns.before, self.columns.after

    @property
    def film_sides(self) -> int:
        """On how many sides there is unexposed film."""
        return sum(border in FILM_BORDERS for border in self.borders)

    @property
    def bounds(self) -> tuple[int, ...]:
        return self.rows.start, self.rows.stop, self.columns.start, self.columns.stop

    def is_in_line_with(self, other: "Piece") -> bool:
        """Whether both could be frames of one strip."""
        offsets = np.abs(np.subtract(self.bounds, other.bounds))
        return bool(min(offsets[:2].max(), offsets[2:].max()) <= 2 * REACH)

    def transposed(self) -> "Piece":
        return Piece(self.columns, self.rows, self.is_perforated)

    def of(self, picture: Floats) -> Floats:
        return picture[self.rows.slice, self.columns.slice]

    @property
    def is_upright(self) -> bool:
        """Whether the film runs from top to bottom."""
        if Border.HOLES in self.borders:
            return Border.HOLES in (self.columns.before, self.columns.after)
        return len(self.rows) > len(self.columns)
