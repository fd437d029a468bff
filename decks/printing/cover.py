"""The deck's cover, for its box and its booklet: the chosen photograph over the title."""

from dataclasses import replace

from decks.printing.deck import Framing, PrintCard, PrintDeck
from decks.printing.document import Document
from decks.printing.ink import FILM, Colour
from decks.printing.layout import MM, Blank, Rect
from decks.printing.lettering import BOLD, REGULAR, Font, fit
from decks.printing.pictures import Medium, Picture, make_picture

MOST_TITLE_LINES = 3


def whole_picture(card: PrintCard, side: float, medium: Medium) -> Picture:
    """Uncropped, and about this long."""
    return make_picture(replace(card, framing=Framing()), Blank(side, side + 6 * MM, 0, 0), False, medium)


def draw_picture(document: Document, picture: Picture, area: Rect) -> None:
    with document.scaled(picture.place, area):
        document.place(picture)


def draw_cover(document: Document, deck: PrintDeck, picture: Picture, area: Rect) -> None:
    """On a ground of the deck's colour, which the caller has laid."""
    gilt, inner = Colour.parse(deck.design.colour).gilt, area.grown(-0.07 * min(area.width, area.height))
    sizes = [
        (Font(BOLD, share * min(inner.width, inner.height)), most) for share, most in ((0.12, 1), (0.09, 2), (0.065, 3))
    ]
    font, lines = fit(deck.title, sizes, inner.width)
    if len(lines) > MOST_TITLE_LINES:
        lines[MOST_TITLE_LINES - 1 :] = [font.shorten(" ".join(lines[MOST_TITLE_LINES - 1 :]), inner.width)]
    game = Font(REGULAR, sizes[-1][0].size * 0.8)
    words = len(lines) * font.leading + 2 * game.leading
    window = Rect(inner.left, inner.bottom + words + 2 * MM, inner.width, inner.height - words - 2 * MM)
    scale = min((window.width - 3 * MM) / picture.place.width, (window.height - 3 * MM) / picture.place.height)
    frame = window.centred(picture.place.width * scale, picture.place.height * scale)
    document.box(frame.grown(1.5 * MM), FILM)
    draw_picture(document, picture, frame)
    for row, line in enumerate(lines, 1):
        document.write(line, inner.centre[0], inner.bottom + words - row * font.leading, font, gilt, anchor=0.5)
    document.write("Photocracy", inner.centre[0], inner.bottom, game, gilt, anchor=0.5)
