"""The back that all of a deck's cards share."""

from functools import partial

from decks.printing.deck import Design
from decks.printing.document import Document, Drawing
from decks.printing.ink import Colour
from decks.printing.layout import MM, Blank, Rect
from decks.printing.lettering import BOLD, Font, fit
from decks.printing.patterns import PATTERNS, Palette
from decks.printing.pictures import Medium, Picture, make_artwork

FRAME_INSET = 1.6 * MM  # inside the safe area: a frame close to the cut shows up every slip of the blade
CORNER = 2.5 * MM
TITLE_SIZES = ((0.075, 1), (0.062, 1), (0.054, 2), (0.045, 2), (0.039, 3))  # of the field's width, with lines allowed
MOST_LINES = TITLE_SIZES[-1][1]


def make_back(title: str, blank: Blank, design: Design, medium: Medium) -> Drawing:
    if design.artwork:
        drawing = partial(_draw_artwork, artwork=make_artwork(design.artwork, blank, medium))
    else:
        drawing = partial(_draw_ornament, title=title, blank=blank, design=design)
    return lambda document: document.stamp("back", blank.bleed, drawing)


def _draw_artwork(document: Document, artwork: Picture) -> None:
    with document.turned(artwork.blank):
        document.place(artwork)


def _draw_ornament(document: Document, title: str, blank: Blank, design: Design) -> None:
    palette = Palette.on(Colour.parse(design.colour))
    document.box(blank.bleed, palette.ground)
    frame = Rect(-blank.width / 2, -blank.height / 2, blank.width, blank.height).grown(-blank.safe_margin - FRAME_INSET)
    field = frame.grown(-MM)
    with document.moved(*blank.trim.centre):
        with document.clipped(field, CORNER - MM):
            PATTERNS[design.pattern](document, field, palette)
        document.box(frame, stroke=palette.gilt, weight=1.2, radius=CORNER)
        document.box(field, stroke=palette.gilt, weight=0.4, radius=CORNER - MM)
        for degrees in (0, 180) if title.strip() else ():
            with document.moved(0, 0, degrees), document.moved(0, (0.4 * field.width + field.top) / 2):
                _draw_cartouche(document, title, field, palette)


def _draw_cartouche(document: Document, title: str, field: Rect, palette: Palette) -> None:
    room = 0.68 * field.width
    font, lines = fit(title, [(Font(BOLD, share * field.width), most) for share, most in TITLE_SIZES], room)
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [font.shorten(" ".join(lines[MOST_LINES - 1 :]), room)]
    height = (len(lines) - 1) * font.leading + font.cap_height
    for margin, weight in ((2.6 * MM, 0.9), (1.9 * MM, 0.35)):
        x, y = max(map(font.measure, lines)) / 2 + margin, height / 2 + margin
        tip = x + 1.1 * margin
        outline = [(-tip, 0.0), (-x, y), (x, y), (tip, 0.0), (x, -y), (-x, -y)]
        document.polygon(outline, palette.ground, palette.gilt, weight)
    for row, line in enumerate(lines):
        document.write(line, 0, height / 2 - font.cap_height - row * font.leading, font, palette.gilt, anchor=0.5)
