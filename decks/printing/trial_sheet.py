"""The first sheet of a home print: what to do, a ruler that catches scaling, and a gauge for the printer's drift."""

from decks.printing.deck import MOST_OFFSET_MM, PrintDeck
from decks.printing.document import Document
from decks.printing.ink import BLACK, GREY, PALE
from decks.printing.layout import MM, Point, Rect
from decks.printing.lettering import BOLD, REGULAR, Font
from decks.printing.paper import draw_footer
from translations import gettext as _

HEADING, BODY, FIGURE = Font(BOLD, 24), Font(REGULAR, 10.5), Font(REGULAR, 6)
MARGIN = 25 * MM
RULER_MM = 100


def draw_trial_sheet(document: Document, deck: PrintDeck, paper: Rect, back_offset: Point) -> None:
    with document.page(paper):
        _draw_steps(document, deck, paper.grown(-MARGIN))
        with document.moved(*paper.centre):
            _draw_cross(document, 20 * MM, weight=1)
        with document.moved((paper.width - RULER_MM * MM) / 2, paper.height / 4):
            _draw_ruler(document)
        draw_footer(document, paper, deck.label)
    with document.page(paper), document.moved(*back_offset), document.moved(*paper.centre):
        _draw_gauge(document)
        right, up = (offset / MM for offset in back_offset)
        note = _("The backs in this file are moved %(right)s mm right and %(up)s mm up.")
        document.write(note % {"right": f"{right:g}", "up": f"{up:g}"}, 0, -30 * MM, BODY, BLACK, anchor=0.5)


def _steps() -> list[str]:
    return [
        _("Print pages 1 and 2 alone first: on both sides, flipped on the long edge, at actual size."),
        _("Measure the ruler below. If it is not %(length)d mm long, turn off “fit to page” and try again.")
        % {"length": RULER_MM},
        _(
            "Hold the sheet up to a light, with page 2 towards you, and read where the cross falls on the grid. If it "
            "misses the middle, make the file again: under “Do the backs miss the faces?”, add those two numbers to "
            "the ones that page 2 gives."
        ),
        _(
            "Print the rest in the same way: the cards and film strips on the heaviest card that your printer takes, "
            "and the rules and credits, which come last, on paper."
        ),
        _(
            "Cut from the front, along a steel rule laid from mark to mark. Stop each cut short of the sheet’s edge, "
            "so that the marks stay on until the last."
        ),
    ]


def _draw_steps(document: Document, deck: PrintDeck, area: Rect) -> None:
    document.write(BODY.shorten(deck.label, area.width), area.left, area.top, BODY, GREY)
    document.write(_("Before you print"), area.left, area.top - 10 * MM, HEADING, BLACK)
    y = area.top - 22 * MM
    for number, step in enumerate(_steps(), 1):
        document.write(f"{number}.", area.left, y, BODY._replace(name=BOLD), BLACK)
        for line in BODY.wrap(step, area.width - 6 * MM):
            document.write(line, area.left + 6 * MM, y, BODY, BLACK)
            y -= 5 * MM
        y -= 2 * MM


def _draw_ruler(document: Document) -> None:
    document.line((0, 0), (RULER_MM * MM, 0), BLACK)
    for mark in range(RULER_MM + 1):
        height = 2 if mark % 5 else 3.5 if mark % 10 else 5
        document.line((mark * MM, 0), (mark * MM, height * MM), BLACK)
        if mark % 10 == 0:
            document.write(str(mark), mark * MM, 6.5 * MM, FIGURE, BLACK, anchor=0.5)
    document.write(_("%(length)d mm") % {"length": RULER_MM}, RULER_MM * MM / 2, -6 * MM, BODY, BLACK, anchor=0.5)


def _draw_gauge(document: Document) -> None:
    reach = MOST_OFFSET_MM * MM
    for mark in range(-MOST_OFFSET_MM, MOST_OFFSET_MM + 1):
        place, colour = mark * MM, PALE.mixed(GREY, 0.5) if mark % 5 else BLACK
        document.line((place, -reach), (place, reach), colour, 0.2)
        document.line((-reach, place), (reach, place), colour, 0.2)
        if mark % 5 == 0:
            document.write(str(mark), place, -reach - 5 * MM, FIGURE, BLACK, anchor=0.5)
            document.write(str(mark), -reach - 3 * MM, place - FIGURE.cap_height / 2, FIGURE, BLACK, anchor=1)
    _draw_cross(document, reach + 2 * MM, weight=0.5)
    document.write(_("mm right"), reach + 3 * MM, -FIGURE.cap_height / 2, FIGURE, BLACK)
    document.write(_("mm up"), 0, reach + 3 * MM, FIGURE, BLACK, anchor=0.5)


def _draw_cross(document: Document, reach: float, weight: float) -> None:
    document.line((-reach, 0), (reach, 0), BLACK, weight)
    document.line((0, -reach), (0, reach), BLACK, weight)
