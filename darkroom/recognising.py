"""Say what a single scan is, and propose a recipe for each of its frames."""

from collections.abc import Sequence
from math import dist

from darkroom.framing.layout import survey_side
from darkroom.geometry import Box
from darkroom.raster import Raster, Scan
from darkroom.recipe import Kind, Recipe
from darkroom.rolls import survey

__all__ = ["nearest_frame", "propose", "survey_side"]


def propose(scan: Scan, raster: Raster, kind: Kind | None) -> tuple[Recipe, tuple[Recipe, ...]]:
    """The recipe of the main frame, and those of all whole frames in reading order. A negative's have balances."""
    if kind == Kind.POSITIVE:
        return Recipe(), (Recipe(),)
    found = survey(scan, raster, kind)
    return found.recipe, found.frames


def nearest_frame(frames: Sequence[Recipe], present: Recipe) -> Recipe:
    def centre(recipe: Recipe) -> tuple[float, float]:
        box = Box(*recipe.crop or ())
        return box.left + box.width / 2, box.top + box.height / 2

    return min(frames, key=lambda frame: dist(centre(frame), centre(present)))
