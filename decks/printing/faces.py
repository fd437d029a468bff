"""A card's face: the picture in the rebate of a film or the border of a print, with its index as the edge print."""

from dataclasses import dataclass

from decks.printing.deck import Design, PrintCard
from decks.printing.document import Document
from decks.printing.ink import BLACK, EDGE_PRINT, FILM, WHITE
from decks.printing.layout import INDEX_BAND, MM, Rect
from decks.printing.lettering import BOLD, DESCENT, SMALLEST, Font, fit
from decks.printing.pictures import Picture

BETWEEN_FILMS = " + "
NUMBER = Font(BOLD, 8)
FILMS = (*((Font(BOLD, size), 1) for size in (8, 7.5, 7, 6.5)), (Font(BOLD, SMALLEST), 2))
PADDING = 1.1 * MM
CLEARANCE = 0.4 * MM  # from the safe line


@dataclass(frozen=True, slots=True)
class Face:
    card: PrintCard
    picture: Picture
    design: Design

    def draw(self, document: Document) -> None:
        with document.turned(self.picture.blank):
            self.draw_as_held(document)

    def draw_as_held(self, document: Document) -> None:
        document.box(self.picture.blank.bleed, WHITE if self.design.white_border else FILM)
        document.place(self.picture)
        self._draw_index(document)

    def _draw_index(self, document: Document) -> None:
        """Flush with the picture's sides, unless the names need the whole width of the card."""
        safe, number = self.picture.blank.safe, str(self.card.number)
        widest = safe.width - 2 * (PADDING if self.design.full_bleed else CLEARANCE)
        for width in (min(max(self.picture.place.width, widest / 2), widest), widest):
            room = width - NUMBER.measure(number) - 3 * PADDING
            font, lines = fit(BETWEEN_FILMS.join(self.card.films), FILMS, room, BETWEEN_FILMS)
            if self.design.names_photographers and self.card.photographer:
                font = FILMS[-1][0]
                lines = [*(lines if self.card.films else []), *font.wrap(self.card.photographer, room)]
            if len(lines) == 1 + bool(self.design.names_photographers and self.card.photographer):
                break
        band = Rect(safe.centre[0] - width / 2, safe.bottom, width, INDEX_BAND - PADDING)
        if any(lines):
            self._draw_label(document, font, lines, band, anchor=0)
        self._draw_label(document, NUMBER, [number], band, anchor=1)

    def _draw_label(self, document: Document, font: Font, lines: list[str], band: Rect, anchor: float) -> None:
        """Lines that the band cannot hold rise over the picture, so a label always brings its own ground."""
        width = max(map(font.measure, lines))
        height = (len(lines) - 1) * font.leading + font.cap_height
        baseline = band.bottom + max(
            (band.height - height) / 2, PADDING if self.design.full_bleed else DESCENT * font.size
        )
        text = Rect(band.left + anchor * (band.width - width), baseline, width, height)
        ground, ink = (WHITE, BLACK) if self.design.white_border else (FILM, EDGE_PRINT)
        document.box(text.grown(PADDING), ground, radius=0.7 * MM)
        for row, line in enumerate(lines):
            document.write(line, text.left, text.top - font.cap_height - row * font.leading, font, ink)
