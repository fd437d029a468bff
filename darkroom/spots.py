"""The clicks and strokes with which a photographer marks dust and scratches, as a recipe stores them."""

import math
from dataclasses import dataclass
from itertools import pairwise

from darkroom.errors import BadRecipe
from darkroom.stored import read_list, read_number

RADIUS_RANGE = (0.0002, 0.03)
MOST_SPOTS = 300
MOST_POINTS = 1500  # of all spots together
MOST_AREA = 0.1  # of a square on the scan's long side; healing takes time and memory in proportion


@dataclass(frozen=True, slots=True)
class Spot:
    """It lies on the upright scan, before straightening, so it stays on its speck however the picture is cut."""

    radius: float  # as a fraction of the scan's long side
    points: tuple[tuple[float, float], ...]  # in fractions of its width and height: one for a click, more for a stroke

    @property
    def area(self) -> float:
        return math.pi * self.radius**2 + 2 * self.radius * sum(math.dist(*ends) for ends in pairwise(self.points))


def read_spots(value: object) -> tuple[Spot, ...]:
    if not isinstance(value, list | tuple) or len(value) > MOST_SPOTS:
        raise BadRecipe("spots", f"must be a list of at most {MOST_SPOTS}.")
    spots = tuple(map(_read_spot, value))
    if sum(len(spot.points) for spot in spots) > MOST_POINTS:
        raise BadRecipe("spots", f"must have at most {MOST_POINTS} points in all.")
    if sum(spot.area for spot in spots) > MOST_AREA:
        raise BadRecipe("spots", f"must cover at most {MOST_AREA:.0%} of the scan.")
    return spots


def _read_spot(value: object) -> Spot:
    match value:
        case {"radius": radius, "points": [_, *_] as points}:
            pairs = (read_list("spots", point, 2) for point in points)
            return Spot(read_number("spots", radius, *RADIUS_RANGE), tuple((x, y) for x, y in pairs))
    raise BadRecipe("spots", "must each have a radius and a list of points.")
