"""A holder puts every frame in the same place, which shows where a dark picture ends and its rebate begins."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from darkroom.geometry import WHOLE, Box
from darkroom.recipe import Recipe
from darkroom.rolls.findings import Findings

SAME_PLACE = 0.02  # of the scan
FEWEST = 3


def cuts_of(roll: Sequence[Findings]) -> list[tuple[Recipe, ...]]:
    """Each file's own, unless most of the roll agree on a crop and it has lost a part of that, or found none."""
    size = Counter(file.size for file in roll).most_common(1)[0][0]
    boxes = [Box(*file.cuts[0].crop or ()) for file in roll]
    edges = np.array([(box.left, box.top, box.right, box.bottom) for box in boxes])
    usual = np.median(edges, axis=0)
    insets = (edges - usual) * (1, 1, -1, -1)
    is_like = np.array([file.size == size and len(file.cuts) == 1 for file in roll])
    agrees = is_like & (np.abs(insets).max(axis=1) < SAME_PLACE)
    if agrees.sum() < max(FEWEST, 0.6 * len(roll)):
        return [file.cuts for file in roll]
    model = roll[int(np.where(agrees, np.abs(insets).sum(axis=1), np.inf).argmin())].cuts[0]
    is_lost = is_like & ~agrees & ((insets.min(axis=1) > -SAME_PLACE) | [box == WHOLE for box in boxes])
    return [(model,) if lost else file.cuts for file, lost in zip(roll, is_lost, strict=True)]
