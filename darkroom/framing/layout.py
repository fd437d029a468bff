"""From a scan's pixels to the crops of its frames."""

from darkroom.density import looks_linear, to_light
from darkroom.framing.film import Film, find_film
from darkroom.framing.pieces import Piece
from darkroom.geometry import Box, Cut, Size
from darkroom.pixels import Floats
from darkroom.raster import Raster, Scan
from darkroom.recipe import SMALLEST_CROP, Recipe

SURVEY_SIDE = 480
SAFE_EDGE = 0.002  # taken off all round, as a printer's mask would: a frame's edges are soft and its corners round


def survey_side(scan: Scan) -> int:
    return round(SURVEY_SIDE * scan.size.elongation)


def survey_film(scan: Scan, raster: Raster) -> tuple[Floats, Film | None, bool]:
    """The scan's light, small; how it would be laid out if it were a negative; and whether its numbers look linear."""
    values = raster.survey(Cut(scan.size), survey_side(scan))
    is_linear = raster.may_be_linear and looks_linear(values)
    light = to_light(values, is_linear)
    return light, find_film(light), is_linear


def cut_out(frame: Piece, film: Film, scan: Size) -> Recipe:
    rows, columns = film.light.shape[:2]
    top, bottom, left, right = frame.bounds
    box = Box.between(left / columns, top / rows, right / columns, bottom / rows).grown(-SAFE_EDGE)
    x, y, width, height = (round(part, 4) for part in Cut(scan, box, film.degrees).without_empty_corners().box)
    return Recipe(straighten=film.degrees, crop=(x, y, max(width, SMALLEST_CROP), max(height, SMALLEST_CROP)))
