"""The film strips that players vote with: seven shapes, seven of each."""

from functools import partial
from itertools import product

from decks.printing.deck import PrintDeck
from decks.printing.document import Document
from decks.printing.ink import EDGE_PRINT, FILM, GREY, WHITE, Colour
from decks.printing.layout import MM, Point, Rect
from decks.printing.paper import Grid, draw_footer
from decks.shapes import SHAPES, SIDE, Shape

COPIES = 7
STRIP = Rect(0, 0, 26 * MM, 60 * MM)
ROWS = 4
HOLES = 14
BACK_BLEED = 4 * MM


def draw_strip_sheets(document: Document, deck: PrintDeck, paper: Rect, back_offset: Point) -> None:
    """A column to a shape. The backs are one flood of colour, so that no strip can be told from behind."""
    for done in range(0, COPIES, ROWS):
        grid = Grid(paper, len(SHAPES), min(ROWS, COPIES - done), STRIP.width, STRIP.height)
        with document.page(paper):
            document.box(grid.area.grown(MM / 2), FILM)
            for cell, (_, number) in zip(grid.cells, product(range(grid.rows), range(len(SHAPES))), strict=True):
                with document.moved(cell.left, cell.bottom):
                    document.stamp(f"strip{number}", STRIP, partial(draw_strip, shape=SHAPES[number]))
                document.box(cell, stroke=GREY, weight=0.3)
            grid.draw_cut_marks(document, len(grid))
            draw_footer(document, paper, f"Film strips · {deck.label}")
        with document.page(paper), document.moved(*back_offset):
            document.box(grid.area.grown(BACK_BLEED), Colour.parse(deck.design.colour))


def draw_strip(document: Document, shape: Shape) -> None:
    document.box(STRIP, FILM)
    for hole, x in product(range(HOLES), (2.4 * MM, STRIP.width - 2.4 * MM)):
        y = (hole + 0.5) * STRIP.height / HOLES
        document.box(Rect(x, y, 0, 0).centred(2 * MM, 1.5 * MM), WHITE, radius=0.35 * MM)
    # The shape shows in both frames, so that a thumb never hides it.
    for degrees in (0, 180):
        with document.moved(*STRIP.centre, degrees):
            frame = Rect(-8.4 * MM, MM, 16.8 * MM, 27.5 * MM)
            document.box(frame, EDGE_PRINT, radius=0.8 * MM)
            (left, top), scale = frame.centre, 14 * MM / SIDE
            outline = [(left + (x - SIDE / 2) * scale, top - (y - SIDE / 2) * scale) for x, y in shape.outline]
            document.polygon(outline, FILM)
