"""The film strips that players vote with: seven shapes, seven of each."""

from functools import partial
from itertools import cycle, product

from decks.printing.deck import PrintDeck
from decks.printing.document import Document
from decks.printing.ink import EDGE_PRINT, FILM, PALE, WHITE, Colour
from decks.printing.layout import MM, Point, Rect
from decks.printing.lettering import BOLD, Font
from decks.printing.paper import Grid, draw_footer
from decks.shapes import SHAPES, SIDE, Shape
from translations import gettext as _

COPIES = 7
STRIP = Rect(0, 0, 26 * MM, 60 * MM)
ROWS = 4
HOLES = 14
BACK_BLEED = 4 * MM
BLANK_FRAME = FILM.mixed(EDGE_PRINT, 0.16)
NAME = Font(BOLD, 9)


def draw_strip_sheets(document: Document, deck: PrintDeck, paper: Rect, back_offset: Point) -> None:
    """A column to a shape. The backs are one flood of colour, so that no strip can be told from behind."""
    for done in range(0, COPIES, ROWS):
        grid = Grid(paper, len(SHAPES), min(ROWS, COPIES - done), STRIP.width, STRIP.height)
        with document.page(paper):
            document.box(grid.area.grown(MM / 2), FILM)
            for cell, (number, shape) in zip(grid.cells, cycle(enumerate(SHAPES))):
                with document.moved(cell.left, cell.bottom):
                    document.stamp(f"strip{number}", STRIP, partial(draw_strip, shape=shape))
            for cell in grid.cells:
                document.box(cell, stroke=PALE, weight=0.3)
            grid.draw_cut_marks(document, len(grid))
            draw_footer(document, paper, _("Film strips · %(deck)s") % {"deck": deck.label})
        with document.page(paper), document.moved(*back_offset):
            document.box(grid.area.grown(BACK_BLEED), Colour.parse(deck.design.colour))


def draw_strip(document: Document, shape: Shape) -> None:
    document.box(STRIP, FILM)
    for hole, x in product(range(HOLES), (2.4 * MM, STRIP.width - 2.4 * MM)):
        y = (hole + 0.5) * STRIP.height / HOLES
        document.box(Rect(x, y, 0, 0).centred(2 * MM, 1.5 * MM), WHITE, radius=0.35 * MM)
    frame = Rect(4.6 * MM, 3 * MM, STRIP.width - 9.2 * MM, 26 * MM)
    for bottom, colour in ((frame.bottom, BLANK_FRAME), (STRIP.top - frame.top, EDGE_PRINT)):
        document.box(frame._replace(bottom=bottom), colour, radius=0.8 * MM)
    with document.moved(*frame.centre, 90):  # the end to hold it by
        document.write("Photocracy", 0, -NAME.cap_height / 2, NAME, EDGE_PRINT, anchor=0.5)
    with document.moved(frame.centre[0], STRIP.top - frame.centre[1]):
        scale = 14.5 * MM / SIDE
        document.polygon([((x - SIDE / 2) * scale, (SIDE / 2 - y) * scale) for x, y in shape.outline], FILM)
