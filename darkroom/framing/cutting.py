"""Cut a straightened scan along rows and columns in turn, as with scissors, until only frames are left."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from darkroom.framing.lines import (
    REACH,
    SAME_TONE,
    Base,
    count_clear,
    find_bare,
    find_holder,
    find_perforated,
    find_starts,
    runs_of,
)
from darkroom.framing.pieces import FILM_BORDERS, Border, Piece, Span
from darkroom.pixels import Floats

SMALLEST_PIECE = 0.06  # of the scan's short side
# These are shares of the picture's breadth across the film.
NARROWEST_FRAME, LONGEST_FRAME = 0.6, 1.62  # half-frame is 0.75, and 35 mm is 1.5
WIDEST_REBATE = 0.14  # a wider clear margin is the picture's own darkness
USUAL_REBATE = 0.03


Split = Callable[[Floats, Base, Span], list[Span]]  # a piece's rows into parts, measured from the piece's own start


def cut_up(density: Floats, base: Base) -> list[Piece]:
    """Every piece that holds a picture, or part of one."""
    # Surround and holes go first: while they are there, no line across them is wholly clear. The surround goes
    # twice, as what lies on two sides can hide the edge of what lies on the others.
    strips = [Piece(Span(0, density.shape[0]), Span(0, density.shape[1]))]
    for split in (_split_at_surround, _split_at_surround, _split_at_holes):
        strips = _cut(_cut(strips, density, base, split, columns=False), density, base, split, columns=True)
    pieces = [piece for strip in strips for piece in _cut_strip(strip, density, base)]
    return [piece for piece in pieces if np.mean(piece.of(density) > base.density + 2 * SAME_TONE) > 0.02]


def _cut_strip(strip: Piece, density: Floats, base: Base) -> list[Piece]:
    lengthwise, crosswise = strip.is_upright, not strip.is_upright  # whether those cuts fall between columns
    pieces = [replace(strip, is_perforated=Border.HOLES in strip.borders)]
    for split, columns in (
        (_narrow, lengthwise),
        (_split_at_gaps, crosswise),
        (_narrow, lengthwise),  # an edge may show along one frame, though not along enough of the strip
        (_trim, lengthwise),
        (_trim, crosswise),
    ):
        pieces = _cut(pieces, density, base, split, columns)
    return pieces


def _cut(pieces: list[Piece], density: Floats, base: Base, split: Split, columns: bool) -> list[Piece]:
    """Split each piece between its rows, or between its columns, and throw the scraps away."""
    if columns:
        turned = _cut([piece.transposed() for piece in pieces], density.T, base, split, columns=False)
        return [piece.transposed() for piece in turned]
    smallest = max(4 * REACH, SMALLEST_PIECE * min(density.shape))
    return [
        replace(piece, rows=piece.rows.part(span))
        for piece in pieces
        for span in split(piece.of(density), base, piece.rows)
        if len(span) >= smallest
    ]


def _split_at_surround(density: Floats, base: Base, span: Span) -> list[Span]:
    is_holder = find_holder(density, base)

    def border(row: int) -> Border:
        return Border.NOTHING if not 0 <= row < len(span) else Border.HOLDER if is_holder[row] else Border.LIGHT

    is_film = ~is_holder & ~find_bare(density, base)
    return [Span(start, stop, border(start - 1), border(stop)) for start, stop in runs_of(is_film)]


def _split_at_holes(density: Floats, base: Base, span: Span) -> list[Span]:
    """What lies between a row of holes and the film's edge is edge print, and is thrown away."""

    def border(row: int) -> Border:
        return Border.HOLES if 0 <= row < len(span) else Border.NOTHING

    runs = runs_of(~find_perforated(density, base))
    widest = max((stop - start for start, stop in runs), default=0)
    return [Span(start, stop, border(start - 1), border(stop)) for start, stop in runs if stop - start > widest / 2]


def _narrow(density: Floats, base: Base, span: Span) -> list[Span]:
    """Take the rebate off both long sides of a strip."""

    def margin(rows: Floats, border: Border) -> int:
        widest = WIDEST_REBATE * (1 if border == Border.HOLES else 2)
        starts = [] if border == Border.REBATE else find_starts(rows[: round(widest * len(rows)) + REACH], base)
        return max(starts, default=0)

    top, bottom = margin(density, span.before), margin(density[::-1], span.after)
    return [Span(top, len(span) - bottom, *(Border.REBATE if cut else Border.NOTHING for cut in (top, bottom)))]


def _split_at_gaps(density: Floats, base: Base, span: Span) -> list[Span]:
    """Cut out each clear gap that has a frame's edge on at least one side."""
    starts = [(row, True) for row in find_starts(density, base)]
    ends = [(len(span) - row, False) for row in find_starts(density[::-1], base)]
    parts = [Span(0, len(span))]
    for row, is_start in sorted(starts + ends):
        before, after = (Border.NEIGHBOUR, Border.REBATE) if is_start else (Border.REBATE, Border.NEIGHBOUR)
        stop, start = (row - REACH, row) if is_start else (row, row + REACH)
        parts[-1:] = [replace(parts[-1], stop=stop, after=before), Span(start, len(span), after)]
    dense = (density > (base.density + base.clear_below) / 2).mean(axis=1)
    pictures = [part for part in parts if len(part) > REACH and (part.has_edges or dense[part.slice].mean() > 0.05)]
    return _mend(pictures, breadth=density.shape[1])


def _mend(parts: list[Span], breadth: int) -> list[Span]:
    """Join what a dark post or doorway has split: parts that make one frame, and are not two of their own."""
    mended = parts[:1]
    for part in parts[1:]:
        last = mended[-1]
        joined = replace(last, stop=part.stop, after=part.after)
        shorter, longer = sorted((len(last), len(part)))
        is_pair = shorter > max(NARROWEST_FRAME * breadth, 0.93 * longer) and last.has_edges and part.has_edges
        is_enclosed = {joined.before, joined.after} <= FILM_BORDERS
        is_doubtful = Border.NEIGHBOUR in (last.after, part.before) and shorter > WIDEST_REBATE * breadth
        could_be_one = len(joined) < LONGEST_FRAME * breadth and shorter > SMALLEST_PIECE * breadth
        if could_be_one and not is_pair and (is_enclosed or is_doubtful):
            mended[-1] = joined
        else:
            mended.append(part)
    return mended


def _trim(density: Floats, base: Base, span: Span) -> list[Span]:
    """Where the picture is too dark to show its edge, take off as much clear film as a rebate can be."""

    def margin(rows: Floats, border: Border) -> int:
        clear = 0 if border == Border.REBATE else count_clear(rows)
        return clear if clear < WIDEST_REBATE * min(rows.shape) else round(USUAL_REBATE * min(rows.shape))

    return [Span(margin(density, span.before), len(span) - margin(density[::-1], span.after))]
