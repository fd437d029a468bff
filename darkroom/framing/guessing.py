"""Which densities in a scan might be the film base's. Bare light is thinner still, so the thinnest will not do."""

from collections.abc import Iterator

import numpy as np

from darkroom.density import middle_of
from darkroom.framing.lines import FAINTEST_EDGE, REACH, Base, runs_of
from darkroom.pixels import Floats

LONG_EDGE = 0.2  # of the scan's short side
MOST_GUESSES = 4
# These are densities.
SAME_DENSITY = 0.05
THICKEST_BASE = 1.3  # above the bare light
UNEVEN_LIGHT = 0.25  # how much the bare light may vary
ROOM_FOR_BASE = (0.27, 0.6)  # and the rebate: more where a dense picture leaves room


def guess_bases(density: Floats) -> list[Base]:
    """The base lies on the thin side of some long straight edge. Failing that, it is the thinnest thing in sight."""
    thinnest = float(np.quantile(density[::2, ::2], 0.002))
    typical = float(np.median(middle_of(density)[::3, ::3]))
    edges = sorted((edge for view in (density, density.T) for edge in _long_edges(view)), reverse=True)
    bases: list[Base] = []
    for level in [*(level for _, level in edges), thinnest]:
        is_new = all(abs(level - base.density) > SAME_DENSITY for base in bases)
        bare_below = level - max(0.05, (level - thinnest) / 2)
        if is_new and level < thinnest + THICKEST_BASE and _is_bare_light(density, bare_below, thinnest, level):
            bases.append(Base(level, level + float(np.clip((typical - level) / 3, *ROOM_FOR_BASE)), bare_below))
    return bases[:MOST_GUESSES]


def _long_edges(density: Floats) -> Iterator[tuple[int, float]]:
    """The length of each level edge, and the density on its thin side."""
    step = density[REACH:] - density[:-REACH]
    rising = ((step > FAINTEST_EDGE).view(np.int8) - (step < -FAINTEST_EDGE)).sum(axis=1, dtype=np.int32)
    for length in (rising, -rising):
        runs = runs_of(length > LONG_EDGE * min(density.shape))
        peaks = [start + int(length[start:stop].argmax()) for start, stop in runs]
        for row in sorted(peaks, key=lambda row: -length[row])[:5]:
            thin_side = density[max(0, row - REACH) : row + 2 * REACH].min(axis=0)
            tones = np.sort(thin_side[np.abs(step[row]) > FAINTEST_EDGE])
            yield int(length[row]), float(tones[len(tones) * 3 // 5])


def _is_bare_light(density: Floats, bare_below: float, thinnest: float, level: float) -> bool:
    """Whether all that is thinner than a guessed base could be bare light, which has only one tone."""
    coarse = density[::2, ::2]
    bare = np.count_nonzero(coarse < min(bare_below, thinnest + UNEVEN_LIGHT))
    between = np.count_nonzero(coarse < level - max(0.06, (level - thinnest) / 4)) - bare
    return bool(between <= max(int(bare), 0.003 * coarse.size))
