"""The whole game on office paper, printed on both sides and flipped on the long edge."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from decks.printing.deck import PrintDeck
from decks.printing.document import Document, Drawing, write_pdf
from decks.printing.ink import Colour
from decks.printing.layout import MM, Blank, Point, Rect
from decks.printing.leaflet import draw_leaflet
from decks.printing.paper import MARGIN, Grid, ask_for_duplex, draw_footer
from decks.printing.run import Run
from decks.printing.strips import draw_strip_sheets
from decks.printing.trial_sheet import draw_trial_sheet

FLOOD = 2 * MM  # more of the deck's colour beyond the backs' bleed, since printers drift by up to 4 mm


def write_home(run: Run, out: Path, paper: Rect, offset: Point) -> None:
    grid, cards = _choose_grid(paper, run.blank), run.cards()
    with write_pdf(out, run.deck.label, ask_for_duplex) as document:
        draw_trial_sheet(document, run.deck, paper, offset)
        while sheet := list(islice(cards, len(grid))):
            fronts, backs = zip(*sheet, strict=True)
            with document.page(paper):
                _draw_fronts(document, run, grid, fronts)
            with document.page(paper), document.moved(*offset):
                _draw_backs(document, run, grid, backs)
        draw_strip_sheets(document, run.deck, paper, offset)
        draw_leaflet(document, run.deck, paper)


def write_extras(deck: PrintDeck, out: Path, paper: Rect, offset: Point) -> None:
    """What a printer of cards does not make: the strips, the rules and the credits."""
    with write_pdf(out, deck.label, ask_for_duplex) as document:
        draw_strip_sheets(document, deck, paper, offset)
        draw_leaflet(document, deck, paper)


def _choose_grid(paper: Rect, blank: Blank) -> Grid:
    """Upright or sideways, whichever gets more cards on a sheet."""
    room, (_, _, short, long) = paper.grown(-MARGIN), blank.bleed
    grids = [
        Grid(paper, int(room.width / width), int(room.height / height), width, height, blank.bleed_margin)
        for width, height in ((short, long), (long, short))
    ]
    return max(grids, key=len)


def _draw_fronts(document: Document, run: Run, grid: Grid, fronts: Sequence[Drawing]) -> None:
    for cell, front in zip(grid.cells, fronts, strict=False):
        _draw_card(document, front, run.blank, cell.centre, grid.turn)
    grid.draw_cut_marks(document, len(fronts))
    draw_footer(document, grid.paper, run.deck.label)


def _draw_backs(document: Document, run: Run, grid: Grid, backs: Sequence[Drawing]) -> None:
    cells = [grid.behind(cell) for cell in grid.cells[: len(backs)]]
    for cell in cells:
        document.box(cell.grown(FLOOD), Colour.parse(run.deck.design.colour))
    for cell, back in zip(cells, backs, strict=True):
        # Seen from behind, a turn goes the other way.
        _draw_card(document, back, run.blank, cell.centre, -grid.turn)


def _draw_card(document: Document, side: Drawing, blank: Blank, centre: Point, degrees: float) -> None:
    with document.moved(*centre, degrees), document.moved(-blank.width / 2, -blank.height / 2):
        side(document)
