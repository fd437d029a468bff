"""Every card, small, as it will be cut, with what the check says of it: to look over before paying a printer."""

from itertools import islice
from pathlib import Path

from decks.printing.document import Document, write_pdf
from decks.printing.faces import Face
from decks.printing.ink import GREY, Colour
from decks.printing.layout import MM, Rect
from decks.printing.leaflet import MARGIN, MASTHEAD, draw_masthead
from decks.printing.lettering import BOLD, REGULAR, SMALLEST, Font
from decks.printing.paper import Grid, draw_footer
from decks.printing.pictures import Medium
from decks.printing.previews import draw_guides
from decks.printing.run import Run
from translations import gettext as _

COLUMNS, ROWS = 3, 3
CAPTION = Font(REGULAR, SMALLEST)
CAPTION_LINES = 5
WARNING = Colour(190, 30, 20)
PROOF = Medium(dpi=150)  # about 300 on the page


def write_proof(run: Run, out: Path, paper: Rect) -> None:
    area, faces = paper.grown(-MARGIN), run.faces()
    body = area._replace(height=area.height - MASTHEAD - 4 * MM)
    cells = Grid(body, COLUMNS, ROWS, body.width / COLUMNS, body.height / ROWS).cells
    legend = _("The solid line is the cut. What lies outside the dashed line may be lost too.")
    with write_pdf(out, run.deck.label) as document:
        while sheet := list(islice(faces, len(cells))):
            with document.page(paper):
                draw_masthead(document, run.deck, area, _("Contact proof"))
                document.write(legend, area.left, body.top + 4 * MM, Font(REGULAR, 8), GREY)
                for cell, face in zip(cells, sheet, strict=False):
                    _draw_card(document, face, cell.grown(-1.5 * MM))
                draw_footer(document, paper, run.deck.label)


def _draw_card(document: Document, face: Face, cell: Rect) -> None:
    card, blank, below = face.card, face.picture.blank, CAPTION_LINES * CAPTION.leading
    with document.scaled(blank.bleed, Rect(cell.left, cell.bottom + below, cell.width, cell.height - below)):
        face.draw_as_held(document)
        draw_guides(document, blank)
    lines = [(CAPTION.shorten(f"{card.number} · {card.photographer}".removesuffix(" · "), cell.width), CAPTION, GREY)]
    bold = CAPTION._replace(name=BOLD)
    lines += [(line, bold, WARNING) for warning in card.warnings for line in bold.wrap(warning, cell.width)]
    for row, (line, font, ink) in enumerate(lines, 1):
        document.write(line, cell.centre[0], cell.bottom + below - row * CAPTION.leading, font, ink, anchor=0.5)
