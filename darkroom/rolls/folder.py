"""Which files of a folder resemble which. Every comparison is a table with a row and a column for each file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from darkroom.pixels import Floats, Mask
from darkroom.rolls.findings import Findings
from darkroom.rolls.samples import Densities

SAME_SIZE = 0.2  # as a natural logarithm of the long side, since each scan may be cropped by hand
SAME_NUMBERS = 0.1  # and as a common one, of a file's own numbers
# These are densities.
SAME_REBATE = 0.03  # in colour
SAME_SHADOWS = 0.13  # which have some of the scene's
SAME_DEPTH = 0.2
FEWEST = 3  # files that are surely a roll, and not strays from another


class Folder:
    def __init__(self, files: Sequence[Findings]) -> None:
        self.files = files

    @cached_property
    def same_source(self) -> Mask:
        """As if from one scanner at one sitting, with no tags that name different rolls."""
        marks = [(file.format, file.is_linear is None, file.tags.roll, file.tags.film) for file in self.files]
        sizes = np.log([max(file.size) for file in self.files])
        return _same([marks.index(mark) for mark in marks]) & (_distances(sizes) < SAME_SIZE)

    @cached_property
    def is_linear(self) -> list[bool]:
        """A dense negative looks linear and a thin one does not, so files with a like base vote on it."""
        numbers = np.array([file.samples[file.main].densities(is_linear=True).thinnest for file in self.files])
        voters = self.same_source & (_distances(numbers) < SAME_NUMBERS)
        votes = np.array([1 if file.is_linear else -1 for file in self.files])
        return [bool(total > 0) for total in voters @ votes + votes / 2]

    @cached_property
    def frames(self) -> list[list[Densities]]:
        """Where most scans are cropped inside the frame, an odd rebate is only the picture's own dark edge."""
        found = [
            [sample.densities(is_linear) for sample in file.samples]
            for file, is_linear in zip(self.files, self.is_linear, strict=True)
        ]
        shows, bases = _show_rebate(found), _bases(found)
        company = self.same_source & shows & (_distances(bases) < SAME_REBATE)
        is_usual = self.same_source @ np.where(shows, 1, -1) > -1
        is_odd = ~is_usual & (company.sum(axis=1) < FEWEST) & (self.same_source.sum(axis=1) > FEWEST)
        return [
            [replace(frame, rebate=None) for frame in frames] if odd and len(frames) == 1 else frames
            for frames, odd in zip(found, is_odd, strict=True)
        ]

    @cached_property
    def has_rebate(self) -> Mask:
        return _show_rebate(self.frames)

    @cached_property
    def bases(self) -> Floats:
        return _bases(self.frames)

    @cached_property
    def colour_distances(self) -> Floats:
        """Between the bases. A scanner's automatic exposure changes their depth, but not their colour."""
        return _distances(self.bases - self.bases.mean(axis=1, keepdims=True))

    @cached_property
    def same_rebate(self) -> Mask:
        return self.same_source & np.outer(self.has_rebate, self.has_rebate) & (self.colour_distances < SAME_REBATE)

    @cached_property
    def same_colour(self) -> Mask:
        return self.same_rebate | (self._is_bare & (self.colour_distances < SAME_SHADOWS))

    @cached_property
    def kinship(self) -> Floats:
        """1 for the same base. Shadows tell less, so those that are not far apart still count half."""
        depths = _distances(self.bases.mean(axis=1))
        is_near = self._is_bare & (self.colour_distances < 2 * SAME_SHADOWS) & (depths < 2.5 * SAME_DEPTH)
        return np.where(self.same_rebate | (self.same_colour & (depths < SAME_DEPTH)), 1, is_near / 2)

    @cached_property
    def _is_bare(self) -> Mask:
        return self.same_source & ~np.outer(self.has_rebate, self.has_rebate)

    def rolls(self, files: Sequence[int]) -> list[list[int]]:
        """Sort these files into rolls, beginning with the largest crowd of like bases."""
        left, crowds = np.isin(np.arange(len(self.files)), files), []
        while left.any():
            # Rebates go first: shadows resemble two rolls at once more easily.
            centres = left & self.has_rebate if (left & self.has_rebate).any() else left
            crowd = left & self.same_colour[((self.same_colour & left).sum(axis=1) * centres).argmax()]
            crowds.append(np.flatnonzero(crowd).tolist())
            left &= ~crowd
        return self._with_strays_placed(self._with_scraps_joined(crowds))

    def _with_scraps_joined(self, crowds: list[list[int]]) -> list[list[int]]:
        """Many rebates of many colours from one scanner are one film, whose colours it set for each frame."""
        scraps = [crowd for crowd in crowds if len(crowd) < 2 * FEWEST and self.has_rebate[crowd[0]]]
        while scraps:
            alike = [crowd for crowd in scraps if self.same_source[scraps[0][0], crowd[0]]]
            scraps = [crowd for crowd in scraps if crowd not in alike]
            if len(alike) > FEWEST:
                crowds = [*(crowd for crowd in crowds if crowd not in alike), sorted(chain(*alike))]
        return crowds

    def _with_strays_placed(self, crowds: list[list[int]]) -> list[list[int]]:
        rolls = [crowd for crowd in crowds if len(crowd) >= FEWEST]
        rest: list[list[int]] = []
        for crowd in (crowd for crowd in crowds if len(crowd) < FEWEST):
            homes = [roll for roll in rolls if self._could_join(crowd[0], roll)]
            if homes:
                min(homes, key=lambda roll: np.median(self.colour_distances[crowd[0], roll])).extend(crowd)
            else:
                rest.append(crowd)
        return rolls + rest

    def _could_join(self, file: int, roll: list[int]) -> bool:
        """A frame without a true black may have shadows of any colour, but none that are thinner than the base."""
        base = self.bases[roll].min(axis=0)
        is_unlike = self.has_rebate[file] and self.has_rebate[roll].mean() > 0.5
        return bool(
            self.same_source[file, roll[0]] and not is_unlike and (self.bases[file] > base - SAME_SHADOWS).all()
        )


def _show_rebate(files: list[list[Densities]]) -> Mask:
    return np.array([any(frame.rebate is not None for frame in frames) for frames in files])


def _bases(files: list[list[Densities]]) -> Floats:
    """Each file's rebate, or else its deepest shadows."""
    showing = ([frame for frame in frames if frame.rebate is not None] or frames for frames in files)
    return np.array([np.median([frame.thinnest for frame in frames], axis=0) for frames in showing])


def _same(values: ArrayLike) -> Mask:
    same: Mask = np.equal.outer(values, values)
    return same


def _distances(values: Floats) -> Floats:
    """The greatest difference in any one column."""
    rows = values.reshape(len(values), -1)
    distances: Floats = np.abs(rows[:, None] - rows).max(axis=2)
    return distances
