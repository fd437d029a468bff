"""A booklet a quarter of the paper's size, with a photograph a page.

Its sheets are printed on both sides and turned on the long edge, as printers do unless told otherwise. The pile is
cut across once, the upper half is laid on the lower, and all is folded together.
"""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from decks.printing.document import Document, write_pdf
from decks.printing.ink import Colour
from decks.printing.layout import MM, Rect
from decks.printing.lettering import BOLD, ITALIC, REGULAR, Font
from games.keepsakes.drawing import Length, Paragraph, show
from games.keepsakes.story import Frame, Story
from translations import gettext as _

MARGIN = 9 * MM  # a home printer leaves about five blank
COVER_FRAMES = 2
INK, GREY = map(Colour.parse, ["#141414", "#666666"])


class Page(Protocol):
    def __call__(self, document: Document, area: Rect) -> None: ...


def draw(story: Story, paper: tuple[float, float]) -> bytes:
    """A PDF."""
    sheet, pages = Rect(0, 0, *paper), _pages(story)
    with TemporaryDirectory() as folder:
        with write_pdf(out := Path(folder, "booklet.pdf"), story.title) as document:
            for number, side in enumerate(impose(len(pages))):
                with document.page(sheet):
                    _draw_side(document, sheet, [pages[page] for page in side])
                    if number == 0:
                        _mark_the_cut(document, sheet)
        return out.read_bytes()


def impose(pages: int) -> list[list[int]]:
    """For each side of each sheet, its pages from 0: left and right in the upper half, and then in the lower."""
    leaves, last = pages // 4, pages - 1
    sheets = math.ceil(leaves / 2)
    sides = []
    for sheet in range(sheets):
        halves = [2 * leaf for leaf in (sheet, sheet + sheets) if leaf < leaves]
        sides.append([page for first in halves for page in (last - first, first)])
        sides.append([page for first in halves for page in (first + 1, last - first - 1)])
    return sides


def _pages(story: Story) -> list[Page]:
    inside: list[Page] = [partial(_frame, frame, number) for number, frame in enumerate(story.frames, 1)]
    spare = -(len(inside) + 2) % 4
    before, after = [_blank] * min(spare, 1), [_the_end, _blank][: max(0, spare - 1)]
    return [partial(_cover, story), *before, *inside, *after, partial(_back, story)]


def _draw_side(document: Document, sheet: Rect, pages: Sequence[Page]) -> None:
    width, height = sheet.width / 2, sheet.height / 2
    for place, page in enumerate(pages):
        page(document, Rect(place % 2 * width, height - place // 2 * height, width, height).grown(-MARGIN))


def _mark_the_cut(document: Document, sheet: Rect) -> None:
    middle = sheet.height / 2
    for left in (0, sheet.width - MARGIN - 3 * MM):
        document.line((left, middle), (left + MARGIN + 3 * MM, middle), GREY)


def _cover(story: Story, document: Document, area: Rect) -> None:
    length = Length.across(story.frames[:COVER_FRAMES], area.width, 42 * MM, 5 * MM)
    title = Paragraph.of(story.title, Font(ITALIC, 22), area.width, 3)
    credit = Paragraph.of(story.credit, Font(REGULAR, 9), area.width, 5)
    x, middle = area.centre
    top = middle + (title.height + length.height + credit.height) / 2 + 12 * MM
    top = title.write(document, x, top, INK, 0.5) - 8 * MM
    length.draw(document, x - length.width / 2, top)
    credit.write(document, x, top - length.height - 8 * MM, GREY, 0.5)


def _frame(frame: Frame, number: int, document: Document, area: Rect) -> None:
    line = Paragraph.of(frame.line, Font(ITALIC, 12), area.width, 4)
    foot = " · ".join(filter(None, [str(number), frame.photographer, frame.films]))
    credit = Paragraph.of(foot, Font(REGULAR, 6.5), area.width, 2)
    x, words = area.centre[0], line.height + 5 * MM if frame.line else 0
    room = area.height - credit.height - 3 * MM
    height = min(room - words, area.width / frame.ratio)
    top = area.top - (room - words - height) * 0.45
    show(document, frame, Rect(area.left, top - height, area.width, height))
    line.write(document, x, top - height - 5 * MM, INK, 0.5)
    credit.write(document, x, area.bottom + credit.height, GREY, 0.5)


def _the_end(document: Document, area: Rect) -> None:
    document.write(_("The end"), *area.centre, Font(ITALIC, 14), INK, 0.5)


def _blank(document: Document, area: Rect) -> None:
    pass


def _back(story: Story, document: Document, area: Rect) -> None:
    origin = Paragraph.of(story.origin, Font(BOLD, 8), area.width, 3)
    licences = Paragraph.of(" · ".join(story.licences), Font(REGULAR, 7), area.width, 30)
    x, top = area.centre[0], area.bottom + origin.height + licences.height + 2 * MM
    licences.write(document, x, origin.write(document, x, top, INK, 0.5) - 2 * MM, GREY, 0.5)
