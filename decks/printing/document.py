"""A PDF being drawn. Every export and preview is drawn here, so they cannot differ."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path

import pikepdf
from reportlab.lib import colors
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from decks.printing.embedding import RESOURCE, Subset
from decks.printing.ink import Colour, separate
from decks.printing.layout import Blank, Point, Rect
from decks.printing.lettering import Font
from decks.printing.pictures import Picture
from decks.printing.spool import Spool

Drawing = Callable[["Document"], None]
Finish = Callable[[pikepdf.Pdf], None]  # adds what ReportLab cannot


class Document:
    def __init__(self, spool: Spool, is_cmyk: bool) -> None:
        self._draft, self._type = BytesIO(), Subset()
        self.canvas = Canvas(self._draft, initialFontName=_no_font(), pageCompression=0)  # type: ignore[arg-type]
        self._spool = spool
        self._is_cmyk = is_cmyk
        self._stamps: dict[str, tuple[Rect, Drawing]] = {}

    @property
    def pages(self) -> int:
        return self.canvas.getPageNumber() - 1

    @contextmanager
    def page(self, area: Rect) -> Iterator[None]:
        """A page that shows this area of what is drawn."""
        self.canvas.setPageSize((area.width, area.height))
        with self.moved(-area.left, -area.bottom):
            yield
        self.canvas.showPage()

    @contextmanager
    def moved(self, x: float, y: float, degrees: float = 0) -> Iterator[None]:
        """Put the origin elsewhere, and turn anticlockwise about it."""
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(degrees)
        yield
        self.canvas.restoreState()

    def turned(self, blank: Blank) -> AbstractContextManager[None]:
        """Lay a card that is held sideways on an upright one, with its top on the left."""
        return self.moved(blank.height, 0, 90) if blank.is_sideways else self.moved(0, 0)

    @contextmanager
    def clipped(self, area: Rect, radius: float) -> Iterator[None]:
        outline = self.canvas.beginPath()
        outline.roundRect(*area, radius)
        with self.moved(0, 0):
            self.canvas.clipPath(outline, stroke=0)
            yield

    def ink(self, colour: Colour) -> colors.Color:
        return colors.CMYKColor(*separate(colour)) if self._is_cmyk else colors.Color(*(part / 255 for part in colour))

    def box(
        self,
        area: Rect,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        weight: float = 0.5,
        radius: float = 0,
    ) -> None:
        self._dip(fill, stroke, weight)
        if radius:
            self.canvas.roundRect(*area, radius, stroke=stroke is not None, fill=fill is not None)
        else:
            self.canvas.rect(*area, stroke=stroke is not None, fill=fill is not None)

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        weight: float = 0.5,
    ) -> None:
        self._dip(fill, stroke, weight)
        self.canvas.circle(*centre, radius, stroke=stroke is not None, fill=fill is not None)

    def polygon(
        self, points: Sequence[Point], fill: Colour | None = None, stroke: Colour | None = None, weight: float = 0.5
    ) -> None:
        # In PDF's own words: ReportLab's paths take five times as long, and a rosette has 17,000 corners.
        first, *others = (f"{x:.3f} {y:.3f}" for x, y in points)
        paint = "S" if fill is None else "f*" if stroke is None else "B*"
        self._dip(fill, stroke, weight)
        self.canvas.addLiteral(f"{first} m {' l '.join(others)} l h {paint}")

    def line(self, start: Point, end: Point, colour: Colour, weight: float = 0.3) -> None:
        self._dip(None, colour, weight)
        self.canvas.line(*start, *end)

    def write(self, text: str, x: float, y: float, font: Font, colour: Colour, anchor: float = 0) -> None:
        """Set one line. The anchor is the share of it that lies left of x."""
        glyphs = "".join(f"{number:04x}" for number in self._type.encode(text, font.name))
        left = x - anchor * font.measure(text)
        self.canvas.setFillColor(self.ink(colour))
        self.canvas.addLiteral(f"BT {RESOURCE} {font.size:.3f} Tf {left:.3f} {y:.3f} Td <{glyphs}> Tj ET")

    def place(self, picture: Picture) -> None:
        with self.moved(picture.place.left, picture.place.bottom):
            self.canvas.scale(picture.place.width, picture.place.height)
            self.canvas.doForm(self._spool.add(picture))

    @contextmanager
    def scaled(self, area: Rect, onto: Rect) -> Iterator[None]:
        """Draw an area as large as it fits in the middle of another."""
        scale = min(onto.width / area.width, onto.height / area.height)
        with self.moved(*onto.centre):
            self.canvas.scale(scale, scale)
            self.canvas.translate(-area.centre[0], -area.centre[1])
            yield

    def stamp(self, name: str, area: Rect, drawing: Drawing) -> None:
        """Draw something that recurs. The file holds it once, however often its name is used."""
        self._stamps[name] = area, drawing
        self.canvas.doForm(name)

    def close(self, finish: Finish | None = None) -> None:
        for name, (area, drawing) in self._stamps.items():
            self.canvas.beginForm(name, *area.corners)  # type: ignore[arg-type]  # the stubs want whole points
            drawing(self)
            self.canvas.endForm()
        for name in self._spool.places:
            self.canvas.beginForm(name)
            self.canvas.endForm()
        self.canvas.save()
        with pikepdf.open(self._draft) as pdf:
            self._type.embed(pdf)
            del pdf.docinfo["/Author"], pdf.docinfo["/Subject"]  # "anonymous" and "unspecified"
            if finish:
                finish(pdf)
            pdf.save(draft := BytesIO(), force_version="1.4")
        self._spool.finish(draft.getvalue())

    def _dip(self, fill: Colour | None, stroke: Colour | None, weight: float) -> None:
        if fill is not None:
            self.canvas.setFillColor(self.ink(fill))
        if stroke is not None:
            self.canvas.setStrokeColor(self.ink(stroke))
            self.canvas.setLineWidth(weight)
            self.canvas.setLineJoin(1)


@cache
def _no_font() -> str:
    """ReportLab begins every page by choosing an unembedded Helvetica, unless its first font is a TrueType one."""
    pdfmetrics.registerFont(TTFont("None", "Vera.ttf"))
    return "None"


@contextmanager
def write_pdf(out: Path, title: str, finish: Finish | None = None, is_cmyk: bool = False) -> Iterator[Document]:
    with out.open("wb") as file:
        document = Document(Spool(file), is_cmyk)
        document.canvas.setTitle(title)
        document.canvas.setCreator("Photocracy")
        yield document
        document.close(finish)
