"""What the keepsakes have in common: photographs, lengths of film, and paragraphs."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from darkroom.geometry import Size
from decks.printing import ink
from decks.printing.document import Document
from decks.printing.ink import Colour
from decks.printing.layout import Blank, Rect
from decks.printing.lettering import Font
from decks.printing.pictures import Picture
from games.keepsakes.story import Frame

FILM, HOLE, SAFELIGHT = map(Colour.parse, ["#060606", "#3d3d3d", "#ff9248"])
LEADING = 1.3
NARROWEST, WIDEST = 0.66, 2.6  # a frame's ratio on the film. Beyond these, a photograph gets black around it


class Paragraph(NamedTuple):
    font: Font
    lines: list[str]

    @classmethod
    def of(cls, text: str, font: Font, width: float, most_lines: int) -> "Paragraph":
        """In smaller type if it would take more room than so many lines."""
        room, smallest = most_lines * font.size, font.size / 4
        while len(lines := font.wrap(text, width) if text else []) * font.size > room and font.size > smallest:
            font = Font(font.name, font.size * 0.92)
        return cls(font, lines)

    @property
    def height(self) -> float:
        return len(self.lines) * self.font.size * LEADING

    def write(self, document: Document, x: float, top: float, colour: Colour, anchor: float = 0) -> float:
        """Returns where it ends."""
        for number, line in enumerate(self.lines):
            document.write(line, x, top - self.font.size * (1 + number * LEADING), self.font, colour, anchor)
        return top - self.height


class Length(NamedTuple):
    """A length of film. Its holes and gaps are measured by the rebate, the margin above and below the frames."""

    frames: Sequence[Frame]
    frame_height: float
    rebate: float

    @classmethod
    def across(cls, frames: Sequence[Frame], width: float, tallest: float, rebate: float) -> "Length":
        for_frames = width - cls(frames, 0, rebate).width
        return cls(frames, min(tallest, for_frames / (sum(map(ratio_on_film, frames)) or 1)), rebate)

    @property
    def gap(self) -> float:
        return self.rebate * 0.4

    @property
    def widths(self) -> list[float]:
        return [self.frame_height * ratio_on_film(frame) for frame in self.frames]

    @property
    def width(self) -> float:
        return sum(self.widths) + self.gap * (len(self.frames) + 1)

    @property
    def height(self) -> float:
        return self.frame_height + 2 * self.rebate

    def draw(self, document: Document, left: float, top: float) -> list[Rect]:
        """Returns where each frame lies."""
        film, rebate = Rect(left, top - self.height, self.width, self.height), self.rebate
        document.box(film, FILM)
        holes = max(1, round(film.width / (rebate * 0.75)))
        for number in range(holes):
            x = left + (number + 0.5) * film.width / holes - rebate * 0.15
            for y in (film.bottom + rebate * 0.5, film.top - rebate * 0.87):
                document.box(Rect(x, y, rebate * 0.3, rebate * 0.37), HOLE, radius=rebate * 0.06)
        places = []
        for frame, width in zip(self.frames, self.widths, strict=True):
            places.append(Rect(left + self.gap, film.bottom + rebate, width, self.frame_height))
            show(document, frame, places[-1])
            left = places[-1].right
        return places


def ratio_on_film(frame: Frame) -> float:
    return min(max(frame.ratio, NARROWEST), WIDEST)


def show(document: Document, frame: Frame, area: Rect) -> None:
    """The whole photograph, as large as it fits."""
    width = min(area.width, area.height * frame.ratio)
    place = area.centred(width, width / frame.ratio)
    with Image.open(BytesIO(frame.picture)) as opened:
        jpeg, size = ink.encode(opened.convert("RGB")), Size(*opened.size)
    document.place(Picture(jpeg, size, False, Blank(area.width, area.height, 0, 0), place))
