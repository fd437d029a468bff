"""Fill holes in a picture from their rims. Only the holes' pixels are visited, so a large scan costs no more."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from darkroom.pixels import Floats, Mask, Samples

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # down and across
RIM = 3  # pixels that are averaged at each end of a bridge, or their grain would be drawn out into streaks
ALIKE = 0.03  # ends that differ by this share are as good as equal

Indices = NDArray[np.intp]


class _Bridge(NamedTuple):
    """For each pixel of the holes, the straight line that crosses its hole in one direction."""

    colour: Floats
    weight: Floats
    behind: Indices  # steps to the rim
    ahead: Indices


def fill(samples: Samples, holes: Mask) -> Samples:
    """Bridge each hole in four directions. Short bridges with like ends count most, so an edge carries on through."""
    rows, columns = np.divmod(np.flatnonzero(holes), holes.shape[1])
    if not len(rows):
        return samples
    picture = _Picture(samples, holes, rows, columns)
    total, weights = np.zeros((len(rows), samples.shape[2]), np.float32), np.zeros((len(rows), 1), np.float32)
    grain, nearest = np.zeros_like(total), np.full(len(rows), np.iinfo(np.intp).max)
    for direction in DIRECTIONS:
        bridge = picture.bridge(direction)
        total += bridge.colour * bridge.weight
        weights += bridge.weight
        if 0 in direction:
            distance = np.minimum(bridge.behind, bridge.ahead)
            mirrored = picture.grain(direction, np.where(bridge.ahead == distance, 1, -1) * (2 * distance + 1))
            grain, nearest = np.where((distance < nearest)[:, None], mirrored, grain), np.minimum(distance, nearest)
    filled = np.where(weights > 0, total / weights.clip(1e-30) + grain, samples[rows, columns])
    healed = samples.copy()
    healed[rows, columns] = (filled + 0.5).clip(0, np.iinfo(samples.dtype).max)
    return healed


class _Picture(NamedTuple):
    samples: Samples
    holes: Mask
    rows: Indices  # of the holes' pixels
    columns: Indices

    def bridge(self, direction: tuple[int, int]) -> _Bridge:
        behind, ahead = self._steps_to_rims(direction)
        (start, has_start), (end, has_end) = self._rim(direction, -behind, -1), self._rim(direction, ahead, 1)
        start, end = np.where(has_start, start, end), np.where(has_end, end, start)
        steps = (behind + ahead).astype(np.float32)[:, None]
        colour = start + (end - start) * (behind.astype(np.float32)[:, None] / steps)
        unlike = np.abs(end - start).sum(axis=1, keepdims=True) / ((end + start).sum(axis=1, keepdims=True) + 1)
        unlike[has_start != has_end] = 1  # at the picture's edge, a pier serves only where there is no bridge
        weight = (has_start | has_end) / (steps * np.float32(np.hypot(*direction)) * (unlike + ALIKE)) ** 2
        return _Bridge(colour, weight, behind, ahead)

    def grain(self, direction: tuple[int, int], steps: Indices) -> Floats:
        """The finest detail of the pixels so far away. Without it, a healed spot would show as a smooth patch."""
        (before, has_before), (middle, has_middle), (after, has_after) = (
            self._look(direction, steps + step) for step in (-2, 0, 2)
        )
        # An edge has the middle between its neighbours, or equal to one. Only what stands out from both is grain.
        grain: Floats = middle - middle.clip(np.minimum(before, after), np.maximum(before, after))
        most = 3 * np.abs(grain).mean(axis=0)
        return np.where(has_before & has_middle & has_after, grain.clip(-most, most), 0)

    def _steps_to_rims(self, direction: tuple[int, int]) -> tuple[Indices, Indices]:
        """Sorted along the direction's lines, the pixels that one hole has on one line are a run of numbers."""
        down, across = direction
        line, place = self.columns * down - self.rows * across, self.rows if down else self.columns
        numbers = line * (max(self.holes.shape) + 1) + place
        order = np.argsort(numbers)
        starts = np.flatnonzero(np.diff(numbers[order], prepend=numbers.min() - 2) != 1)
        lengths = np.diff(starts, append=len(order))
        behind, ahead = np.empty_like(order), np.empty_like(order)
        behind[order] = np.arange(len(order)) - starts.repeat(lengths) + 1
        ahead[order] = lengths.repeat(lengths) + 1 - behind[order]
        return behind, ahead

    def _rim(self, direction: tuple[int, int], steps: Indices, outwards: int) -> tuple[Floats, Mask]:
        looks = [self._look(direction, steps + outwards * further) for further in range(RIM)]
        count: Floats = np.sum([is_clean for _, is_clean in looks], axis=0, dtype=np.float32)
        return np.sum([colour * is_clean for colour, is_clean in looks], axis=0) / count.clip(1), count.astype(bool)

    def _look(self, direction: tuple[int, int], steps: Indices) -> tuple[Floats, Mask]:
        """The colours so many steps from each pixel, and whether they are of the picture and not of a hole."""
        height, width = self.holes.shape
        rows, columns = self.rows + steps * direction[0], self.columns + steps * direction[1]
        there = rows.clip(0, height - 1), columns.clip(0, width - 1)
        is_clean = (rows == there[0]) & (columns == there[1]) & ~self.holes[there]
        return self.samples[there].astype(np.float32), is_clean[:, None]
