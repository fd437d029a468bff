"""A card's face: the picture in the black rebate of a film, with its index as the edge print."""

from dataclasses import dataclass

from decks.printing.deck import PrintCard
from decks.printing.document import Document
from decks.printing.ink import EDGE_PRINT, FILM
from decks.printing.layout import INDEX_BAND, MM, Rect
from decks.printing.lettering import BOLD, DESCENT, SMALLEST, Type, fit
from decks.printing.pictures import Picture

BETWEEN_FILMS = " + "
NUMBER = Type(BOLD, 8)
FILMS = (*((Type(BOLD, size), 1) for size in (8, 7.5, 7, 6.5)), (Type(BOLD, SMALLEST), 2))
PADDING = 1.1 * MM


@dataclass(frozen=True, slots=True)
class Face:
    card: PrintCard
    picture: Picture
    full_bleed: bool

    def draw(self, document: Document) -> None:
        with document.turned(self.picture.blank):
            self.draw_as_held(document)

    def draw_as_held(self, document: Document) -> None:
        document.box(self.picture.blank.bleed, FILM)
        document.place(self.picture)
        band, number = self._band(), str(self.card.number)
        room = band.width - NUMBER.measure(number) - 3 * PADDING
        if self.card.films:
            films = fit(BETWEEN_FILMS.join(self.card.films), FILMS, room, BETWEEN_FILMS)
            self._draw_label(document, *films, band, anchor=0)
        self._draw_label(document, NUMBER, [number], band, anchor=1)

    def _band(self) -> Rect:
        """Where the index goes: flush with the picture's sides, unless it is too narrow to leave room."""
        safe, place = self.picture.blank.safe, self.picture.place
        band = safe._replace(height=INDEX_BAND - PADDING)
        if self.full_bleed:
            return band.centred(band.width - 2 * PADDING, band.height)
        return band.centred(min(place.width, safe.width) if place.width > 0.6 * safe.width else safe.width, band.height)

    def _draw_label(self, document: Document, type: Type, lines: list[str], band: Rect, anchor: float) -> None:
        """Lines that the band cannot hold rise over the picture, so a label always brings its own ground."""
        width = max(map(type.measure, lines))
        height = (len(lines) - 1) * type.leading + type.cap_height
        baseline = band.bottom + max((band.height - height) / 2, PADDING if self.full_bleed else DESCENT * type.size)
        text = Rect(band.left + anchor * (band.width - width), baseline, width, height)
        document.box(text.grown(PADDING), FILM, radius=0.7 * MM)
        for row, line in enumerate(lines):
            document.write(line, text.left, text.top - type.cap_height - row * type.leading, type, EDGE_PRINT)
