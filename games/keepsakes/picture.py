"""Lengths of film on a light table. A point is a pixel here, and the sheet's top is at 0."""

from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from typing import NamedTuple

from decks.printing.document import Document, Drawing
from decks.printing.ink import Colour
from decks.printing.layout import Rect
from decks.printing.lettering import BOLD, ITALIC, REGULAR, Font
from decks.printing.raster import rasterise
from games.keepsakes.drawing import SAFELIGHT, Length, Paragraph, ratio_on_film
from games.keepsakes.story import Frame, Story

WIDTH, MARGIN = 2000, 80
COLUMN = WIDTH - 2 * MARGIN
REBATE, TALLEST = 64, 660
FULL_LENGTH = 3.4  # its frames' ratios added up: two or three to a length, so that a phone can show the lines
PREVIEW = Rect(0, -630, 1200, 630)  # the size that chat programs ask for
PREVIEW_FRAMES = 3

ROOM, TEXT, SOFT = map(Colour.parse, ["#232323", "#eeebe6", "#aeaba6"])


class _Row(NamedTuple):
    length: Length
    captions: list[tuple[Paragraph, Paragraph]]  # each frame's line and photographer

    @property
    def height(self) -> float:
        return self.length.height + max(line.height + name.height for line, name in self.captions) + 80


def draw(story: Story) -> bytes:
    """The whole story, as a JPEG."""
    title = Paragraph.of(story.title, Font(ITALIC, 104), COLUMN, 2)
    credit = Paragraph.of(story.credit, Font(REGULAR, 40), COLUMN, 2)
    foot = Paragraph.of(" · ".join([story.origin, *story.licences]), Font(REGULAR, 26), COLUMN, 60)
    rows = [_row(frames) for frames in _cut(story.frames)]

    def sheet(document: Document) -> None:
        top = credit.write(document, MARGIN, title.write(document, MARGIN, -MARGIN, TEXT), SOFT) - 50
        number = 1
        for row in rows:
            _draw_row(document, row, top, number)
            top, number = top - row.height, number + len(row.captions)
        foot.write(document, MARGIN, top, SOFT)

    height = round(2 * MARGIN + 50 + title.height + credit.height + sum(row.height for row in rows) + foot.height)
    return _jpeg(sheet, Rect(0, -height, WIDTH, height))


def draw_preview(story: Story) -> bytes:
    """Its title and first frames, as a JPEG."""

    def card(document: Document) -> None:
        length = Length.across(story.frames[:PREVIEW_FRAMES], PREVIEW.width, 340, 44)
        top = -(PREVIEW.height - length.height - 130) / 2
        length.draw(document, (PREVIEW.width - length.width) / 2, top)
        middle, width, top = PREVIEW.width / 2, PREVIEW.width - MARGIN, top - length.height - 20
        top = Paragraph.of(story.title, Font(ITALIC, 60), width, 1).write(document, middle, top, TEXT, 0.5)
        Paragraph.of(story.credit, Font(REGULAR, 26), width, 1).write(document, middle, top, SOFT, 0.5)

    return _jpeg(card, PREVIEW)


def _cut(frames: Sequence[Frame]) -> Iterator[list[Frame]]:
    """Into lengths that are about equally long, so that no frame is left over on its own."""
    total = sum(map(ratio_on_film, frames))
    share = total / max(1, round(total / FULL_LENGTH))
    length: list[Frame] = []
    wound, cut_at = 0.0, share
    for frame in frames:
        if length and wound + ratio_on_film(frame) / 2 > cut_at:
            yield length
            length, cut_at = [], cut_at + share
        length.append(frame)
        wound += ratio_on_film(frame)
    if length:
        yield length


def _row(frames: Sequence[Frame]) -> _Row:
    length = Length.across(frames, COLUMN, TALLEST, REBATE)
    captions = [
        (
            Paragraph.of(frame.line, Font(ITALIC, 42), width - 10, 7),
            Paragraph.of(frame.photographer, Font(REGULAR, 26), width, 2),
        )
        for frame, width in zip(frames, length.widths, strict=True)
    ]
    return _Row(length, captions)


def _draw_row(document: Document, row: _Row, top: float, first_number: int) -> None:
    places = row.length.draw(document, MARGIN, top)
    for number, (frame, place, (line, name)) in enumerate(zip(row.length.frames, places, row.captions, strict=True)):
        edge_print = f"{first_number + number} · {frame.films.upper()}"
        Paragraph.of(edge_print, Font(BOLD, 20), place.width, 1).write(document, place.left, top - 2, SAFELIGHT)
        below = line.write(document, place.left, top - row.length.height - 14, TEXT)
        name.write(document, place.left, below - 4, SOFT)


def _jpeg(drawing: Drawing, area: Rect) -> bytes:
    saved = BytesIO()
    rasterise(partial(_in_the_room, drawing, area), area, 1).save(saved, "JPEG", quality=88)
    return saved.getvalue()


def _in_the_room(drawing: Drawing, area: Rect, document: Document) -> None:
    document.box(area.grown(1), ROOM)
    drawing(document)
