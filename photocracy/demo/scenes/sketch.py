"""A small notation for silhouettes.

A sketch is strokes joined by ";". Each is a letter, an optional ink and numbers, with y upwards and the feet at 0:
`P x y ...` polygon, `S x y ...` smooth shape (a doubled point is a corner), `R x y x y` rectangle, `O x y rx ry` oval,
`C width x y radius` ring, `T width x y ...` straight lines, `L width width x y ...` a curved, tapering limb.
The inks are dark (no mark), `!` coloured, `~` pale, `*` alight and `>` a beam that fades from its first point.
"""

from cmath import rect
from itertools import pairwise
from math import radians, tau

Outline = list[complex]  # complex points make moving, scaling and turning plain arithmetic
Figure = list[tuple[str, Outline]]


def sketch(text: str) -> Figure:
    strokes = (stroke.split() for stroke in text.split(";") if stroke.strip())
    return [(kind[1:], shape) for kind, *rest in strokes for shape in _outlines(kind[0], [float(n) for n in rest])]


def moved(figure: Figure, to: complex, scale: float = 1, turn: float = 0, ink: str | None = None) -> Figure:
    factor = rect(scale, radians(turn))
    return [(own if ink is None else ink, [to + point * factor for point in shape]) for own, shape in figure]


def bounds(figure: Figure) -> tuple[float, float, float, float]:
    xs, ys = [p.real for _, shape in figure for p in shape], [p.imag for _, shape in figure for p in shape]
    return min(xs), min(ys), max(xs), max(ys)


def limb(spine: Outline, first: float, last: float) -> Outline:
    ahead, behind = [*spine[1:], spine[-1]], [spine[0], *spine[:-1]]
    radii = [(first + (last - first) * i / (len(spine) - 1)) / 2 for i in range(len(spine))]
    sides = [(a - b) / (abs(a - b) or 1) * 1j * r for a, b, r in zip(ahead, behind, radii, strict=True)]
    pairs = list(zip(spine, sides, strict=True))
    return [p + side for p, side in pairs] + [p - side for p, side in reversed(pairs)]


def oval(centre: complex, across: float, up: float) -> Outline:
    circle = (rect(1, tau * i / n) for n in [min(64, 10 + int(across * 6))] for i in range(n))
    return [centre + complex(p.real * across, p.imag * up) for p in circle]


def _outlines(kind: str, numbers: list[float]) -> list[Outline]:
    skip = {"T": 1, "C": 1, "L": 2}.get(kind, 0)
    points = [complex(x, y) for x, y in zip(numbers[skip::2], numbers[skip + 1 :: 2], strict=False)]
    match kind, numbers:
        case "S", _:
            return [_spline([points[-1], *points, *points[:2]])]
        case "R", [left, low, right, high]:
            return [[points[0], complex(right, low), points[1], complex(left, high)]]
        case "O", [_, _, across, up]:
            return [oval(points[0], across, up)]
        case "C", [width, _, _, radius]:
            ring = oval(points[0], radius, radius)
            return [limb(ring + ring[:2], width, width)]
        case "T", [width, *_]:
            return [limb([a, b], width, width) for a, b in pairwise(points)]
        case "L", [first, last, *_]:
            ends = [oval(points[0], first / 2, first / 2), oval(points[-1], last / 2, last / 2)]
            return [limb(_spline([points[0], *points, points[-1]]), first, last), *ends]
    return [points]


def _spline(points: Outline) -> Outline:
    """A Catmull-Rom curve through all but the first and last point."""
    return [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        for a, b, c, d in zip(points, points[1:], points[2:], points[3:], strict=False)
        if b != c
        for t in (0, 0.2, 0.4, 0.6, 0.8)
    ] + [points[-2]]
