"""The ornament of the backs. Each pattern is drawn about the origin, and is the same after half a turn."""

from collections.abc import Callable
from itertools import product
from math import ceil, cos, hypot, pi, sin, tau
from typing import NamedTuple, Self

from decks.printing.deck import Pattern
from decks.printing.document import Document
from decks.printing.ink import Colour
from decks.printing.layout import Point, Rect

CENTRE = (0.0, 0.0)


class Palette(NamedTuple):
    ground: Colour
    faint: Colour
    soft: Colour
    gilt: Colour

    @classmethod
    def on(cls, ground: Colour) -> Self:
        return cls(ground, ground.mixed(ground.gilt, 0.15), ground.mixed(ground.gilt, 0.45), ground.gilt)


def draw_rosette(document: Document, field: Rect, palette: Palette) -> None:
    """Engine turning, as on a banknote."""
    unit = field.width / 2
    radius = 0.82 * unit
    while 0.9 * radius < hypot(field.right, field.top):
        _draw_braid(document, radius, 0.07 * radius, 30, 2, palette.soft)
        radius *= 1.07
    _draw_medallion(document, 0.8 * unit, palette)
    for radius, swing, lobes, strands in ((0.65, 0.09, 16, 5), (0.39, 0.16, 8, 8), (0.15, 0.07, 6, 3)):
        _draw_braid(document, radius * unit, swing * unit, lobes, strands, palette.gilt)
    document.circle(CENTRE, 0.04 * unit, palette.gilt)


def draw_aperture(document: Document, field: Rect, palette: Palette) -> None:
    """A lens's iris, in a burst of light."""
    unit, rays, blades = field.width / 2, 48, 8
    for ray in range(rays):
        edges = [_polar(field.height, tau * (ray + side) / rays) for side in (-0.25, 0.25)]
        document.polygon([CENTRE, *edges], palette.faint)
        document.line(CENTRE, _polar(field.height, tau * ray / rays), palette.soft, 0.4)
    _draw_medallion(document, 0.8 * unit, palette)
    for tick in range(96):
        inner, angle = 0.69 if tick % 4 else 0.65, tau * tick / 96
        document.line(_polar(inner * unit, angle), _polar(0.73 * unit, angle), palette.gilt, 0.5)
    rim, opening, step = 0.58 * unit, 0.2 * unit, tau / blades
    edge = ((opening * cos(step / 2), -opening * sin(step / 2)), (opening * cos(step / 2), rim))
    with document.clipped(field.centred(2 * rim, 2 * rim), radius=rim):
        document.circle(CENTRE, rim, palette.gilt)
        document.polygon([_polar(opening, step * (blade + 0.5)) for blade in range(blades)], palette.ground)
        for blade in range(blades):
            with document.moved(*CENTRE, 360 * blade / blades):
                document.line(*edge, palette.ground, 1.4)
    document.polygon(_star(0.13 * unit, 0.035 * unit, 4), palette.gilt)


def draw_sprockets(document: Document, field: Rect, palette: Palette) -> None:
    """Lengths of 35 mm film, laid aslant."""
    mm = field.width / 130  # of the film, which is drawn to scale
    reach = ceil(hypot(field.right, field.top) / (38 * mm))
    with document.moved(*CENTRE, 55):
        for row, column in product(range(-reach, reach + 1), repeat=2):
            with document.moved((column + row % 2 / 2) * 38 * mm, row * 44 * mm):
                document.box(field.centred(38.5 * mm, 35 * mm), palette.soft)
                document.box(field.centred(34 * mm, 22 * mm), palette.faint, radius=mm)
                document.polygon(_star(6.5 * mm, 1.6 * mm, 4), palette.gilt)
                for hole, side in product(range(8), (-1, 1)):
                    with document.moved((hole - 3.5) * 4.75 * mm, side * 14.2 * mm):
                        document.box(field.centred(2.2 * mm, 2.8 * mm), palette.ground)
    _draw_compass(document, 0.22 * field.width, palette)


def draw_lattice(document: Document, field: Rect, palette: Palette) -> None:
    """Interlaced rings, with a star in each."""
    step = field.width / 10
    reach = ceil(field.top / step) + 1
    centres = [(x * step, y * step) for x, y in product(range(-6, 7), range(-reach, reach + 1)) if (x + y) % 2 == 0]
    for centre in centres:
        document.circle(centre, step, stroke=palette.soft, weight=0.7)
        with document.moved(*centre):
            document.polygon(_star(0.62 * step, 0.2 * step, 4), palette.faint)
            document.polygon(_star(0.3 * step, 0.09 * step, 4), palette.gilt)
    _draw_compass(document, 0.28 * field.width, palette)


def draw_ripples(document: Document, field: Rect, palette: Palette) -> None:
    """Newton's rings, which every scanner of negatives knows, spreading from two sides."""
    step = field.width / 30
    for colour, weight, every in ((palette.soft, 0.4, 1), (palette.gilt, 0.7, 5)):
        for ring, side in product(range(every, ceil(hypot(field.width, field.top) / step), every), (-1, 1)):
            document.circle((side * field.right, 0), ring * step, stroke=colour, weight=weight)
    _draw_compass(document, 0.2 * field.width, palette)


PATTERNS: dict[Pattern, Callable[[Document, Rect, Palette], None]] = {
    Pattern.ROSETTE: draw_rosette,
    Pattern.APERTURE: draw_aperture,
    Pattern.SPROCKETS: draw_sprockets,
    Pattern.LATTICE: draw_lattice,
    Pattern.RIPPLES: draw_ripples,
}


def _draw_medallion(document: Document, radius: float, palette: Palette) -> None:
    document.circle(CENTRE, radius, palette.ground, palette.gilt, 1.1)
    document.circle(CENTRE, radius - 2.4, stroke=palette.gilt, weight=0.4)


def _draw_compass(document: Document, radius: float, palette: Palette) -> None:
    _draw_medallion(document, radius, palette)
    for bead in range(32):
        document.circle(_polar(0.82 * radius, tau * bead / 32), 0.022 * radius, palette.gilt)
    document.polygon(_star(0.56 * radius, 0.3 * radius, 16), palette.soft)
    document.polygon(_star(0.74 * radius, 0.24 * radius, 8), palette.gilt, palette.ground)
    document.circle(CENTRE, 0.13 * radius, palette.ground)
    document.circle(CENTRE, 0.06 * radius, palette.gilt)


def _draw_braid(document: Document, radius: float, swing: float, lobes: int, strands: int, colour: Colour) -> None:
    """Wavy rings, each a little behind the last. An even number of lobes keeps the symmetry."""
    steps = max(16 * lobes, 240)
    for strand in range(strands):
        angles = (tau * step / steps for step in range(steps))
        ring = [_polar(radius + swing * cos(lobes * angle + tau * strand / strands), angle) for angle in angles]
        document.polygon(ring, stroke=colour, weight=0.4)


def _star(outer: float, inner: float, points: int) -> list[Point]:
    return [_polar(inner if corner % 2 else outer, pi * corner / points) for corner in range(2 * points)]


def _polar(radius: float, angle: float) -> Point:
    return radius * cos(angle), radius * sin(angle)
