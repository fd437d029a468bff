"""Office paper, and pieces laid out on it to be cut apart."""

from dataclasses import dataclass
from itertools import product

import pikepdf

from decks.printing.document import Document
from decks.printing.ink import BLACK, GREY
from decks.printing.layout import INCH, MM, Rect
from decks.printing.lettering import REGULAR, Font
from translations import gettext as _

A4 = Rect(0, 0, 210 * MM, 297 * MM)
LETTER = Rect(0, 0, 8.5 * INCH, 11 * INCH)
MARGIN = 9 * MM  # what a printer cannot reach, and beside it the cut marks
MARK = 5 * MM
FOOTER = Font(REGULAR, 7)


@dataclass(frozen=True, slots=True)
class Grid:
    """Equal cells about the middle of a sheet, each with a bleed round its piece."""

    paper: Rect
    columns: int
    rows: int
    width: float
    height: float
    bleed: float = 0

    def __len__(self) -> int:
        return self.columns * self.rows

    @property
    def turn(self) -> int:
        """The degrees by which an upright card must turn to fit a cell."""
        return -90 if self.width > self.height else 0

    @property
    def area(self) -> Rect:
        return self.paper.centred(self.columns * self.width, self.rows * self.height)

    @property
    def cells(self) -> list[Rect]:
        """In reading order."""
        area = self.area
        return [
            Rect(area.left + column * self.width, area.top - (row + 1) * self.height, self.width, self.height)
            for row, column in product(range(self.rows), range(self.columns))
        ]

    def behind(self, cell: Rect) -> Rect:
        """Where a cell is once the sheet is flipped on its long edge."""
        return cell._replace(left=self.paper.width - cell.right)

    def draw_cut_marks(self, document: Document, count: int) -> None:
        """In the margins, for the first so many cells."""
        pieces = [cell.grown(-self.bleed) for cell in self.cells[:count]]
        area = self.area.grown(MM / 2)
        foot = pieces[-1].bottom - self.bleed - MM / 2
        for x in sorted({round(x, 3) for piece in pieces for x in (piece.left, piece.right)}):
            document.line((x, area.top), (x, area.top + MARK), BLACK)
            document.line((x, foot), (x, foot - MARK), BLACK)
        for y in sorted({round(y, 3) for piece in pieces for y in (piece.bottom, piece.top)}):
            document.line((area.left, y), (area.left - MARK, y), BLACK)
            document.line((area.right, y), (area.right + MARK, y), BLACK)


def draw_footer(document: Document, paper: Rect, label: str, share: float = 0.5) -> None:
    text = _("%(label)s · page %(page)d") % {
        "label": FOOTER.shorten(label, share * paper.width),
        "page": document.pages + 1,
    }
    document.write(text, paper.width / 2, 5.5 * MM, FOOTER, GREY, anchor=0.5)


def ask_for_actual_size(pdf: pikepdf.Pdf) -> None:
    """Preset the print dialogue, in readers that listen."""
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(PrintScaling=pikepdf.Name("/None"))


def ask_for_duplex(pdf: pikepdf.Pdf) -> None:
    ask_for_actual_size(pdf)
    pdf.Root.ViewerPreferences.Duplex = pikepdf.Name.DuplexFlipLongEdge
