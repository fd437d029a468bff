"""What the rows of a piece of film show, given the density of its base. For columns, pass the transpose."""

from dataclasses import dataclass

import numpy as np

from darkroom.pixels import Floats, Mask

REACH = 3  # pixels over which an edge may be blurred
FAINTEST_EDGE = 0.02  # in density, as are the next four
SAME_TONE = 0.025
HOLDER_DEPTH = 1.1  # a holder is at least this much denser than the base
HOLDER_EDGE = 0.15
BLACK = 2.1
SURE_EDGE = 0.35  # the share of a row along which a frame's edge must show
FEWEST_HOLES = 4


@dataclass(frozen=True, slots=True)
class Base:
    """A guess at the unexposed film's density, with room for grain and uneven light."""

    density: float
    clear_below: float  # denser than this is picture, edge print or holder
    bare_below: float  # thinner than this is the light itself, through a hole or beside the film


def runs_of(mask: Mask) -> list[tuple[int, int]]:
    """The start and stop of each run of true values."""
    padded = np.concatenate([[False], mask, [False]])
    changes = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def find_bare(density: Floats, base: Base) -> Mask:
    """The rows that pass beside the film, and the blur next to them, which could be taken for clear film."""
    return _widen((density < base.bare_below).mean(axis=1) > 0.7, 2)


def find_holder(density: Floats, base: Base) -> Mask:
    """The opaque rows at either end, and black ones anywhere, as between two strips."""
    is_holder = np.zeros(len(density), bool)
    is_lit = density.min(axis=0) < base.density + HOLDER_DEPTH / 2
    if not is_lit.any():
        return is_holder
    density = density[:, is_lit]  # beside the film, a holder has no edge to show
    is_opaque = (density > base.density + HOLDER_DEPTH).mean(axis=1) > 0.9
    is_holder[: _holder_depth(density, is_opaque)] = True
    is_holder[::-1][: _holder_depth(density[::-1], is_opaque[::-1])] = True
    is_black: Mask = density.min(axis=1) > max(BLACK, base.density + 1.5 * HOLDER_DEPTH)
    for start, stop in runs_of(is_black):
        is_black[start:stop] = stop - start > REACH or start == 0 or stop == len(density)  # or it is a scratch
    return is_holder | is_black


def find_perforated(density: Floats, base: Base) -> Mask:
    """The rows in which bare light and clear film alternate at a steady pitch."""
    is_bare = density < base.bare_below
    opens = is_bare[:, 1:] & ~is_bare[:, :-1]
    is_perforated = (opens.sum(axis=1) >= FEWEST_HOLES) & (is_bare.mean(axis=1) > 0.12)
    is_perforated &= (density > base.clear_below).mean(axis=1) < 0.45
    for start, stop in runs_of(is_perforated):
        is_perforated[start:stop] = stop - start >= REACH and _is_steady(opens[(start + stop) // 2])
    return _widen(is_perforated, 1)


def find_starts(density: Floats, base: Base) -> list[int]:
    """The rows at which a frame begins: where density steps up, along a straight line, from a gap of clear film."""
    step = density[REACH:] - density[:-REACH]
    is_dense = density > base.clear_below
    is_clear = (~is_dense & (density > base.bare_below))[:-REACH]
    rising = (is_clear & (step > FAINTEST_EDGE)).mean(axis=1)
    falling = (is_clear & (step < -FAINTEST_EDGE)).mean(axis=1)  # texture falls as often as it rises
    dense = is_dense.mean(axis=1)
    along = np.abs(density[:-REACH, REACH:] - density[:-REACH, :-REACH])
    rough = (is_clear[:, REACH:] & (along > 2 * SAME_TONE)).mean(axis=1)  # and a rebate has none
    edges = runs_of(rising - falling - 2 * dense[:-REACH] - rough > SURE_EDGE)
    sharp = [(start, stop) for start, stop in edges if stop - start <= 3 * REACH]  # a longer rise is a gradient
    return [_top_of_slope(density, stop - 1) for start, stop in sharp if _is_gap(density, dense, start, stop, base)]


def count_clear(density: Floats) -> int:
    """How many rows at the top show nothing: all as thin as the thinnest row."""
    tone = _tones(density).min()
    return int(((density > tone + 2 * SAME_TONE).mean(axis=1) > 0.04).argmax())


def _holder_depth(density: Floats, is_opaque: Mask) -> int:
    """A holder ends in a straight edge. Without one, opaque rows may be a negative's sky."""
    if not is_opaque[0]:
        return 0
    top = density[: int(np.argmin(is_opaque)) + 4 * REACH]
    is_edge = top[:-REACH] - top[REACH:] > HOLDER_EDGE
    if is_edge.any(axis=0).mean() < 0.8:
        return 0
    first, most, last = np.quantile(is_edge.argmax(axis=0)[is_edge.any(axis=0)], [0.2, 0.8, 0.97])
    return int(min(last, most + REACH)) + REACH if most - first <= 3 * REACH else 0


def _top_of_slope(density: Floats, row: int) -> int:
    """The first row that is wholly picture, after one that is clear."""
    rises = np.diff(density[row : row + 2 * REACH + 1].mean(axis=1))
    steepest = int(rises[:REACH].argmax())
    is_level = rises[steepest:] < rises[steepest] / 5
    return row + steepest + (int(is_level.argmax()) if is_level.any() else REACH)


def _is_steady(opens: Mask) -> bool:
    pitches = np.diff(np.flatnonzero(opens))
    usual = np.median(pitches)
    return bool(usual >= 2 * REACH and np.mean(np.abs(pitches - usual) <= 1 + 0.12 * usual) >= 0.6)


def _is_gap(density: Floats, dense: Floats, start: int, stop: int, base: Base) -> bool:
    """A gap is the thinnest film around. Deep shadow is clear too, but beyond it lies a rebate that is clearer."""
    first = max(np.flatnonzero(dense[:start] > 0.4), default=-1) + 1
    tones = _tones(density[first : stop + REACH + 1]).clip(base.density - SAME_TONE, None)
    at_edge = tones[start - first :].min()
    return bool(at_edge <= tones.min() + SAME_TONE + 0.05 * (tones[-1] - at_edge))


def _tones(density: Floats) -> Floats:
    """The median of each row, near enough."""
    sparse = np.sort(density[:, ::4], axis=1)
    return sparse[:, sparse.shape[1] // 2]


def _widen(mask: Mask, by: int) -> Mask:
    return np.convolve(mask, np.ones(2 * by + 1), "same") > 0
