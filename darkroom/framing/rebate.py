"""The colour of the clear film round a frame."""

import numpy as np

from darkroom.density import grey_density
from darkroom.framing.guessing import SAME_DENSITY
from darkroom.framing.lines import Base
from darkroom.framing.pieces import Piece
from darkroom.pixels import Floats

# These are shares of the frame's short side.
REACH = 0.08
NARROWEST = 0.02  # a sliver is blurred, or is only the picture's own dark edge


def find_rebate(frame: Piece, light: Floats, base: Base) -> Floats | None:
    """Its light, unless fewer than two sides show any. Holes, edge print and holder are left out."""
    top, bottom, left, right = frame.bounds
    short_side = min(len(frame.rows), len(frame.columns))
    reach = round(REACH * short_side)
    sides = (
        (slice(max(0, top - reach), top), frame.columns.slice),
        (slice(bottom, bottom + reach), frame.columns.slice),
        (frame.rows.slice, slice(max(0, left - reach), left)),
        (frame.rows.slice, slice(right, right + reach)),
    )
    found = []
    for side in sides:
        density = grey_density(light[side])
        is_film = density > base.bare_below
        if is_film.any():
            tone = min(float(np.quantile(density[is_film], 0.25)), base.clear_below)
            is_clear = is_film & (np.abs(density - tone) < SAME_DENSITY)
            if is_clear.sum() >= NARROWEST * short_side * max(density.shape):
                found.append(light[side][is_clear])
    if len(found) < 2:
        return None
    # The mean of the middle half, since a median of 8-bit numbers moves in steps.
    ranked = np.sort(np.concatenate(found)[::2], axis=0)
    colour: Floats = ranked[len(ranked) // 4 : len(ranked) - len(ranked) // 4].mean(axis=0)
    return colour
