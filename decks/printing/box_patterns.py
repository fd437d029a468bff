"""The shapes of a box, flat: a tuck box or, for a thick deck, a tray and its lid."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal, NamedTuple

from decks.printing.layout import MM, Point, Rect

PLAY = 1.5 * MM  # so that the cards slide
BOARD = 0.5 * MM  # the thickness of the box itself
THICKEST_TUCKED = 0.7  # of the cards' width; beyond that the flaps no longer hold
HIGHEST_PILE = 60 * MM
GLUE = 10 * MM
TUCK = 15 * MM


class Panel(NamedTuple):
    area: Rect
    shows: Literal["cover", "words", "title", "nothing"] = "nothing"
    degrees: int = 0  # by which its title is turned, to read upright on the folded box


class Flap(NamedTuple):
    """Folds along its first two corners. It is narrower at its free end, to slide in."""

    corners: list[Point]
    is_glued: bool = False


@dataclass(frozen=True, slots=True)
class BoxPattern:
    kind: Literal["tuck", "tray", "lid"]
    inside: tuple[float, float, float]
    panels: list[Panel]
    flaps: list[Flap]

    @property
    def outlines(self) -> list[list[Point]]:
        corners = (panel.area.corners for panel in self.panels)
        boxes = [[(left, bottom), (right, bottom), (right, top), (left, top)] for left, bottom, right, top in corners]
        return boxes + [flap.corners for flap in self.flaps]

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*(corner for outline in self.outlines for corner in outline), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def patterns_for(card: Rect, thickness: float) -> list[BoxPattern]:
    """For a pile of cards this thick."""
    if thickness <= THICKEST_TUCKED * card.width:
        return [_tuck_box(card.width + PLAY, card.height + PLAY, thickness + PLAY)]
    piles = ceil(thickness / HIGHEST_PILE)
    rows = max(1, round(sqrt(piles * card.width / card.height)))
    columns = ceil(piles / rows)
    width, height = columns * (card.width + PLAY), rows * (card.height + PLAY)
    depth, wider = thickness / (columns * rows) + PLAY, 4 * BOARD + PLAY / 2  # a wall, with its corner glued behind it
    return [
        _tray("tray", width + 2 * BOARD, height, depth),
        _tray("lid", width + 2 * BOARD + wider, height + wider, depth),
    ]


def _tuck_box(width: float, height: float, depth: float) -> BoxPattern:
    back, left = Rect(0, 0, width, height), Rect(width, 0, depth, height)
    front, right = Rect(left.right, 0, width, height), Rect(left.right + width, 0, depth, height)
    top, bottom = Rect(0, height, width, depth), Rect(0, -depth, width, depth)
    tuck, dust = min(TUCK, height / 4), min(depth, width / 2.5)
    flaps = [_flap((0, 0), (0, height), min(GLUE, depth - BOARD), is_glued=True)]
    flaps += [_flap((0, top.top), (width, top.top), tuck), _flap((width, -depth), (0, -depth), tuck)]
    for side in (left, right):
        flaps += [_flap((side.left, height), (side.right, height), dust), _flap((side.right, 0), (side.left, 0), dust)]
    panels = [Panel(back, "words"), Panel(front, "cover"), *(Panel(side, "title", 90) for side in (left, right))]
    return BoxPattern("tuck", (width, height, depth), [*panels, Panel(top, "title", 180), Panel(bottom)], flaps)


def _tray(kind: Literal["tray", "lid"], width: float, height: float, depth: float) -> BoxPattern:
    sides = [Rect(-depth, 0, depth, height), Rect(width, 0, depth, height)]
    ends = [Rect(0, height, width, depth), Rect(0, -depth, width, depth)]
    flaps, reach = [], min(depth, width / 2.5)
    for side in sides:
        flaps.append(_flap((side.left, height), (side.right, height), reach, is_glued=True))
        flaps.append(_flap((side.right, 0), (side.left, 0), reach, is_glued=True))
    walls = zip((*sides, *ends), (-90, 90, 180, 0), strict=True)
    panels = [Panel(Rect(0, 0, width, height), "cover" if kind == "lid" else "words")]
    panels += [Panel(wall, "title" if kind == "lid" else "nothing", degrees) for wall, degrees in walls]
    return BoxPattern(kind, (width, height, depth), panels, flaps)


def _flap(start: Point, end: Point, reach: float, is_glued: bool = False) -> Flap:
    """To the left of the way from `start` to `end`."""
    length = abs(end[0] - start[0]) + abs(end[1] - start[1])
    x, y = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    taper = min(3 * MM, length / 4)
    far_end = end[0] - x * taper - y * reach, end[1] - y * taper + x * reach
    far_start = start[0] + x * taper - y * reach, start[1] + y * taper + x * reach
    return Flap([start, end, far_end, far_start], is_glued)
