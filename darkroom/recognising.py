"""Say what a scan is, and propose a recipe for each of its frames."""

from collections.abc import Sequence
from math import dist

from darkroom.density import looks_linear, to_light
from darkroom.framing.film import Film, find_film
from darkroom.framing.pieces import Piece
from darkroom.geometry import Box, Cut, Size
from darkroom.kinds import judge_kind
from darkroom.pixels import Floats
from darkroom.raster import Raster, Scan
from darkroom.recipe import SMALLEST_CROP, Kind, Recipe

SURVEY_SIDE = 480
SAFE_EDGE = 0.002  # taken off all round, as a printer's mask would: a frame's edges are soft and its corners round


def survey_side(scan: Scan) -> int:
    return round(SURVEY_SIDE * scan.size.elongation)


def propose(scan: Scan, raster: Raster, kind: Kind | None) -> tuple[Recipe, tuple[Recipe, ...]]:
    """The recipe of the main frame, and those of all whole frames in their order on the scan."""
    if kind == Kind.POSITIVE:
        return Recipe(), (Recipe(),)
    light, film = survey_film(scan, raster)
    kind = kind or judge_kind(scan.tags, light, film)
    if kind == Kind.POSITIVE or film is None:
        return Recipe(kind), (Recipe(kind),)

    def recipe_for(frame: Piece) -> Recipe:
        left, top, width, height = (round(part, 4) for part in _crop_of(frame, film, scan.size))
        return Recipe(
            kind, straighten=film.degrees, crop=(left, top, max(width, SMALLEST_CROP), max(height, SMALLEST_CROP))
        )

    return recipe_for(film.main), tuple(map(recipe_for, film.frames))


def nearest_frame(frames: Sequence[Recipe], present: Recipe) -> Recipe:
    def centre(recipe: Recipe) -> tuple[float, float]:
        box = Box(*recipe.crop or ())
        return box.left + box.width / 2, box.top + box.height / 2

    return min(frames, key=lambda frame: dist(centre(frame), centre(present)))


def survey_film(scan: Scan, raster: Raster) -> tuple[Floats, Film | None]:
    """The scan's linear light, small, and how it would be laid out if it were a negative."""
    values = raster.survey(Cut(scan.size), survey_side(scan))
    is_linear = raster.may_be_linear and looks_linear(values)
    light = to_light(values, is_linear)
    return light, find_film(light)


def _crop_of(frame: Piece, film: Film, scan: Size) -> Box:
    height, width = film.light.shape[:2]
    top, bottom, left, right = frame.bounds
    box = Box.between(left / width, top / height, right / width, bottom / height).grown(-SAFE_EDGE)
    return Cut(scan, box, film.degrees).without_empty_corners().box
