"""Cards on a screen, drawn by the code that prints them."""

from decks.printing.backs import make_back
from decks.printing.deck import Design, PrintCard, Size
from decks.printing.document import Document
from decks.printing.faces import Face
from decks.printing.ink import BLACK, Colour, encode
from decks.printing.layout import INCH, MM, Blank
from decks.printing.pictures import Medium, make_picture
from decks.printing.raster import rasterise

TRIM_LINE = Colour(255, 70, 70)
SAFE_LINE = Colour(90, 220, 255)
QUALITY = 88


def face_preview(card: PrintCard, size: Size, design: Design, *, guides: bool, height: int = 900) -> bytes:
    """A JPEG with the picture upright. `height` is the card’s long side, so a landscape one is that wide."""
    scale = height / (size.blank.bleed if guides else size.blank.trim).height
    # A bleed of whole pixels keeps the picture on the grid of a preview that is trimmed.
    blank = size.blank if guides else size.blank._replace(bleed_margin=round(size.blank.bleed_margin * scale) / scale)
    picture = make_picture(card, blank, design.full_bleed, Medium(dpi=scale * INCH))

    def draw(document: Document) -> None:
        Face(card, picture, design).draw_as_held(document)
        if guides:
            draw_guides(document, picture.blank)

    return encode(rasterise(draw, picture.blank.bleed if guides else picture.blank.trim, scale), QUALITY)


def back_preview(title: str, size: Size, design: Design, *, height: int = 900) -> bytes:
    """A JPEG of the trimmed back."""
    scale = height / size.blank.height
    back = make_back(title, size.blank, design, Medium(dpi=scale * INCH))
    return encode(rasterise(back, size.blank.trim, scale), QUALITY)


def draw_guides(document: Document, blank: Blank) -> None:
    """The cut is solid and the safe line dashed. Both lie on black, so that they show on any picture."""
    for area, colour, dashes in ((blank.trim, TRIM_LINE, []), (blank.safe, SAFE_LINE, [1.5 * MM, MM])):
        document.canvas.setDash(dashes)
        document.box(area, stroke=BLACK, weight=1.2)
        document.box(area, stroke=colour, weight=0.7)
