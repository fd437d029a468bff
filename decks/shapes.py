"""The seven shapes of Photocracy's strips. They are drawn on screens and printed, so they are plain outlines."""

from dataclasses import dataclass
from math import cos, radians, sin

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

SIDE = 100

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    name: StrOrPromise
    outline: tuple[Point, ...]  # a closed polygon in a square of SIDE, with y running down

    @property
    def points(self) -> str:
        """The outline as SVG's `polygon` takes it."""
        return " ".join(f"{x:g},{y:g}" for x, y in self.outline)


def _at(degrees: float, radius: float, x: float = 50, y: float = 50) -> Point:
    """A point on a circle, clockwise from its top."""
    return round(x + radius * sin(radians(degrees)), 1), round(y - radius * cos(radians(degrees)), 1)


def _arc(start: float, end: float, radius: float, x: float = 50, steps: int = 36) -> tuple[Point, ...]:
    return tuple(_at(start + (end - start) * step / steps, radius, x) for step in range(steps))


_CROSS = (
    (35, 6),
    (65, 6),
    (65, 35),
    (94, 35),
    (94, 65),
    (65, 65),
    (65, 94),
    (35, 94),
    (35, 65),
    (6, 65),
    (6, 35),
    (35, 35),
)

# Stored games name a shape by its place here.
SHAPES = (
    Shape(_("Circle"), _arc(0, 360, 43, steps=60)),
    Shape(_("Triangle"), ((50, 8), (96, 88), (4, 88))),
    Shape(_("Square"), ((12, 12), (88, 12), (88, 88), (12, 88))),
    Shape(_("Star"), tuple(_at(36 * corner, 21 if corner % 2 else 50, y=54) for corner in range(10))),
    Shape(_("Moon"), _arc(390, 150, 45, x=58) + _arc(184, 356, 39.1, x=83.2)),
    Shape(_("Cross"), _CROSS),
    Shape(_("Hourglass"), ((16, 6), (84, 6), (56, 50), (84, 94), (16, 94), (44, 50))),
)
