"""Carry a photographer's edits over to another scan of the same frame, which may be framed, turned or lit otherwise."""

from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from darkroom import likeness
from darkroom.developing import develop, developed_size, likeness_of
from darkroom.geometry import WHOLE, Box, Cut
from darkroom.pixels import Floats, to_encoded, to_linear
from darkroom.raster import Raster, Scan
from darkroom.reading.scan import open_scan
from darkroom.recipe import RECIPE_RANGES, SMALLEST_CROP, Colour, Kind, Recipe
from darkroom.recognising import nearest_frame, propose, survey_side
from darkroom.rolls import rebalance

SIDE = 200  # at which frames are compared


@dataclass(frozen=True, slots=True)
class Rescanned:
    recipe: Recipe
    is_same_photograph: bool
    is_of_a_strip: bool


def carry_recipe(old_path: Path, edited: Recipe, new_path: Path) -> Rescanned:
    old, new = _Sheet.of(open_scan(old_path, edited.old_reading)), _Sheet.of(open_scan(new_path))
    # The new scan may show the whole frame, or only what the photographer had cropped from a strip.
    as_cropped = Recipe(edited.kind, straighten=edited.straighten, crop=edited.crop)
    before = {frame: old.likeness(frame) for frame in (nearest_frame(old.frames(edited.kind), edited), as_cropped)}
    recognised = new.frames(None)
    is_of_a_strip = len(recognised) > 1
    after = {frame: new.likeness(frame) for frame in (*new.frames(edited.kind), *recognised)}
    fits = {(was, now): likeness.turn_to_match(after[now], before[was]) for was, now in product(before, after)}
    (was, now), (fit, turns, mirror) = max(fits.items(), key=lambda each: round(each[1][0], 2))
    if fit < likeness.SAME_DETAIL:
        return Rescanned(nearest_frame(recognised, edited), False, is_of_a_strip)

    moved = Cut.of(edited, old.scan.size).box.within(Cut.of(was, old.scan.size).box).before_turning(turns, mirror)
    slant = now.straighten + (edited.straighten - was.straighten) * (-1 if mirror else 1)
    gains = new.mean_light(now) / old.mean_light(was) if now.kind == was.kind else None
    recipe = replace(
        edited,
        kind=now.kind,
        turns=(turns + (-edited.turns if mirror else edited.turns)) % 4,
        mirror=mirror != edited.mirror,
        straighten=float(np.clip(slant, *RECIPE_RANGES["straighten"])),
        crop=now.crop if was == as_cropped else _fitted(Cut.of(now, new.scan.size).box.part(moved)),
        base=_relit(edited.base, gains),
        neutral=_relit(edited.neutral, gains),
        spots=(),  # the dust lay elsewhere
        infrared=True,
        old_reading=False,
    )
    return Rescanned(rebalance(new.scan, new.raster, recipe), True, is_of_a_strip)


@dataclass(frozen=True, slots=True)
class _Sheet:
    """A whole scan, read once and small."""

    scan: Scan
    raster: Raster

    @classmethod
    def of(cls, scan: Scan) -> "_Sheet":
        return cls(scan, scan.read(WHOLE, 2 * survey_side(scan) / max(scan.size)))

    def frames(self, kind: Kind | None) -> tuple[Recipe, ...]:
        return propose(self.scan, self.raster, kind)[1]

    def likeness(self, frame: Recipe) -> bytes:
        return likeness_of(develop(self.scan, frame, developed_size(self.scan, frame).fitted(SIDE), self.raster))

    def mean_light(self, frame: Recipe) -> Floats:
        light: Floats = to_linear(self.raster.survey(Cut.of(frame, self.scan.size), SIDE)).mean(axis=(0, 1)) + 1e-4
        return light


def _fitted(box: Box) -> tuple[float, float, float, float]:
    edge = 1 - SMALLEST_CROP
    kept = Box.between(min(box.left, edge), min(box.top, edge), box.right, box.bottom)
    left, top, width, height = (round(share, 8) for share in kept)  # so that a crop which has not moved stays equal
    return left, top, max(width, SMALLEST_CROP), max(height, SMALLEST_CROP)


def _relit(picked: Colour | None, gains: Floats | None) -> Colour | None:
    """A colour of the old scan as the new one has it. That cannot be told between a negative and a positive."""
    if picked is None or gains is None:
        return None
    red, green, blue = to_encoded((to_linear(picked) * gains).clip(0, 1)).clip(0, 1).tolist()
    return red, green, blue
