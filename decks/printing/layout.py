"""Where things lie on a card. Lengths are points, from the lower left corner of the trimmed card."""

from typing import NamedTuple, Self

INCH = 72.0
MM = INCH / 25.4
DPI = 300
INDEX_BAND = 5.6 * MM  # kept free under a bordered picture: two lines of the smallest type, and a gap

Point = tuple[float, float]


class Rect(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.bottom + self.height / 2

    @property
    def corners(self) -> tuple[float, float, float, float]:
        return self.left, self.bottom, self.right, self.top

    def grown(self, margin: float) -> "Rect":
        """With a margin added on every side; a negative one shrinks it."""
        return Rect(self.left - margin, self.bottom - margin, self.width + 2 * margin, self.height + 2 * margin)

    def centred(self, width: float, height: float) -> "Rect":
        """Another size about the same centre."""
        x, y = self.centre
        return Rect(x - width / 2, y - height / 2, width, height)


class Blank(NamedTuple):
    """A card with nothing on it yet."""

    width: float
    height: float
    bleed_margin: float
    safe_margin: float

    @property
    def trim(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def bleed(self) -> Rect:
        return self.trim.grown(self.bleed_margin)

    @property
    def safe(self) -> Rect:
        return self.trim.grown(-self.safe_margin)

    @property
    def is_sideways(self) -> bool:
        return self.width > self.height

    def held_for(self, width: float, height: float) -> Self:
        """The card as one holds it to look at a picture of this shape."""
        return self._replace(width=self.height, height=self.width) if (width > height) != self.is_sideways else self

    def window(self, full_bleed: bool) -> Rect:
        """All that a picture may cover."""
        safe = self.safe
        return (
            self.bleed
            if full_bleed
            else Rect(safe.left, INDEX_BAND + safe.bottom, safe.width, safe.height - INDEX_BAND)
        )

    def enlargement(self, width: int, height: int, full_bleed: bool) -> float:
        """Points to a pixel, for a picture that fills the bleed or else shows whole."""
        window = self.window(full_bleed)
        return (max if full_bleed else min)(window.width / width, window.height / height)
