"""Sizes, crops and turns. Everything here is arithmetic; no pixel is touched."""

import math
from itertools import product
from typing import NamedTuple

from darkroom.recipe import Recipe


class Size(NamedTuple):
    width: int
    height: int

    @property
    def elongation(self) -> float:
        """How much longer a small copy of a strip must be, to have as many pixels as that of a 3:2 frame."""
        return math.sqrt(max(1, max(self) / min(self) / 1.5))

    def scaled(self, factor: float) -> "Size":
        return Size(max(1, round(self.width * factor)), max(1, round(self.height * factor)))

    def fitted(self, long_side: int) -> "Size":
        """No longer than this, and never enlarged."""
        return self.scaled(min(1, long_side / max(self)))

    def turned(self, turns: int) -> "Size":
        return Size(self.height, self.width) if turns % 2 else self


class Box(NamedTuple):
    """A rectangle, in fractions of a picture's width and height."""

    left: float = 0
    top: float = 0
    width: float = 1
    height: float = 1

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        """The part of these bounds that lies within the picture."""
        left, top, right, bottom = (min(max(float(edge), 0.0), 1.0) for edge in (left, top, right, bottom))
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def grown(self, share: float) -> "Box":
        """With a share of its width and height added on each side; a negative share shrinks it."""
        across, down = self.width * share, self.height * share
        return Box.between(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def within(self, outer: "Box") -> "Box":
        """The same rectangle, in fractions of another."""
        left, top = (self.left - outer.left) / outer.width, (self.top - outer.top) / outer.height
        return Box(left, top, self.width / outer.width, self.height / outer.height)

    def size_in(self, size: Size) -> Size:
        return Size(max(1, round(self.width * size.width)), max(1, round(self.height * size.height)))

    def area_in(self, size: Size) -> tuple[int, int, int, int]:
        """Left, top, width and height in whole pixels: at least one, and none outside."""
        width, height = map(min, self.size_in(size), size)
        left = min(max(round(self.left * size.width), 0), size.width - width)
        top = min(max(round(self.top * size.height), 0), size.height - height)
        return left, top, width, height

    def snapped(self, size: Size) -> "Box":
        """Exactly the pixels that `area_in` gives."""
        left, top, width, height = self.area_in(size)
        return Box(left / size.width, top / size.height, width / size.width, height / size.height)

    def part(self, inner: "Box") -> "Box":
        """The reverse of `within`."""
        left, top = self.left + inner.left * self.width, self.top + inner.top * self.height
        return Box(left, top, inner.width * self.width, inner.height * self.height)

    def before_turning(self, turns: int, mirror: bool) -> "Box":
        """Where it lay before its picture was turned clockwise, and then mirrored."""
        box = self._replace(left=1 - self.right) if mirror else self
        for _turn in range(turns):
            box = Box(box.top, 1 - box.right, box.height, box.width)
        return box

    def slices_in(self, size: Size) -> tuple[slice, slice]:
        left, top, width, height = self.area_in(size)
        return slice(top, top + height), slice(left, left + width)


WHOLE = Box()


class Cut(NamedTuple):
    """A rectangle of a scan that has first been rotated clockwise about its centre."""

    scan: Size
    box: Box = WHOLE
    degrees: float = 0

    @classmethod
    def of(cls, recipe: Recipe, scan: Size) -> "Cut":
        box = Box(*recipe.crop) if recipe.crop else _largest_filled(scan, recipe.straighten)
        return cls(scan, box, recipe.straighten)

    @property
    def size(self) -> Size:
        """At the scan's full resolution."""
        return self.box.size_in(self.scan)

    def grown(self, share: float) -> "Cut":
        return self._replace(box=self.box.grown(share))

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the rotated scan was before, both in fractions."""
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        across, down = (x - 0.5) * self.scan.width, (y - 0.5) * self.scan.height
        return 0.5 + (across * cos + down * sin) / self.scan.width, 0.5 + (down * cos - across * sin) / self.scan.height

    def without_empty_corners(self) -> "Cut":
        """Shrunk on the sides where it reaches beyond the rotated scan."""
        left, top, right, bottom = self.box.left, self.box.top, self.box.right, self.box.bottom
        for x, y in product((self.box.left, self.box.right), (self.box.top, self.box.bottom)):
            across, down = self.locate(x, y)
            left, right = max(left, x - across), min(right, x + 1 - across)
            top, bottom = max(top, y - down), min(bottom, y + 1 - down)
        return self._replace(box=Box.between(left, top, right, bottom))

    def window(self) -> Box:
        """The part of the unrotated scan that holds the cut; a sliver at its edge if the cut misses it altogether."""
        if not self.degrees:
            return self.box
        corners = [self.locate(x, y) for x in (self.box.left, self.box.right) for y in (self.box.top, self.box.bottom)]
        xs, ys = zip(*corners, strict=True)
        return Box.between(min(*xs, 0.99), min(*ys, 0.99), max(*xs, 0.01), max(*ys, 0.01))


def _largest_filled(scan: Size, degrees: float) -> Box:
    """The largest box of the scan's own shape that the rotated scan still fills."""
    angle = math.radians(abs(degrees))
    side = 1 / (math.cos(angle) + math.sin(angle) * max(scan) / min(scan))
    return Box((1 - side) / 2, (1 - side) / 2, side, side)
