"""Say what a scan is, and propose a recipe for each of its frames."""

from darkroom.raster import Raster, Scan
from darkroom.recipe import Kind, Recipe

SURVEY_SIDE = 500


def propose(scan: Scan, raster: Raster, kind: Kind | None) -> tuple[Recipe, tuple[Recipe, ...]]:
    """The recipe of the main frame, and those of all frames in their order on the film."""
    if kind is None and scan.tags.is_negative:
        kind = Kind.BW_NEGATIVE if scan.tags.is_black_and_white else Kind.COLOUR_NEGATIVE
    recipe = Recipe(kind or Kind.POSITIVE)
    return recipe, (recipe,)
