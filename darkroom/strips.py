"""Which of a scan's frames a crop shows."""

from collections.abc import Iterable

from darkroom.geometry import Box
from darkroom.recipe import Recipe

SAME_CUT = 0.003  # of the scan, and less than the editor's smallest step
SAME_SLANT = 0.06  # degrees
STRAY = 1 / 3  # of a crop, which may lie in the frames beside its own
OVERLAP = 1 / 4  # of the smaller of two crops of one photograph


def is_cut_alike(one: Recipe, other: Recipe) -> bool:
    edges = zip(_box(one), _box(other), strict=True)
    return abs(one.straighten - other.straighten) < SAME_SLANT and all(abs(a - b) < SAME_CUT for a, b in edges)


def overlap(one: Recipe, other: Recipe) -> bool:
    a, b = _box(one), _box(other)
    return _shared(a, b) >= OVERLAP * min(_shared(a, a), _shared(b, b))


def strays(recipe: Recipe, before: Recipe, frames: Iterable[Recipe]) -> bool:
    """Whether it shows much of frames that were not in the picture before."""
    now, was = _box(recipe), _box(before)
    others = [box for box in map(_box, frames) if _shared(box, was) < min(_shared(box, box), _shared(was, was)) / 2]
    return sum(_shared(now, other) for other in others) > STRAY * _shared(now, now)


def _box(recipe: Recipe) -> Box:
    return Box(*recipe.crop or ())


def _shared(a: Box, b: Box) -> float:
    across, down = min(a.right, b.right) - max(a.left, b.left), min(a.bottom, b.bottom) - max(a.top, b.top)
    return max(across, 0) * max(down, 0)
