"""Develop a card's picture from its originals, cropped and at the size at which it is printed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path

from PIL import Image

from darkroom.combining import combine, full_size
from darkroom.developing import develop
from darkroom.errors import UnreadableScan
from darkroom.geometry import Box, Size
from darkroom.pixels import label, resize
from darkroom.reading.scan import open_scan
from decks.printing import ink
from decks.printing.deck import BadExport, Framing, Negative, PrintCard
from decks.printing.layout import DPI, INCH, Blank, Rect
from translations import gettext as _

HAIR = 0.002  # points; without it, a rounding error makes a renderer stretch a picture over one more pixel


@dataclass(frozen=True, slots=True)
class Medium:
    """What pictures are made for."""

    is_cmyk: bool = False
    dpi: float = DPI


@dataclass(frozen=True, slots=True)
class Picture:
    jpeg: bytes = field(repr=False)
    size: Size
    is_cmyk: bool
    blank: Blank  # turned, if the picture is wider than high
    place: Rect  # on that blank


def make_picture(card: PrintCard, blank: Blank, full_bleed: bool, medium: Medium) -> Picture:
    with _blaming(_("The picture of card %(number)d cannot be printed.") % {"number": card.number}):
        return _make_picture(card, blank, full_bleed, medium)


def make_artwork(path: Path, blank: Blank, medium: Medium) -> Picture:
    with _blaming(_("The artwork for the back cannot be printed.")):
        return _make_picture(PrintCard(0, (Negative(path),)), blank, True, medium)


@contextmanager
def _blaming(sentence: str) -> Iterator[None]:
    try:
        yield
    except UnreadableScan as error:
        raise BadExport(f"{sentence} {error}") from error


def _make_picture(card: PrintCard, blank: Blank, full_bleed: bool, medium: Medium) -> Picture:
    layers = [(open_scan(each.path, each.recipe.old_reading), each.recipe, each.placement) for each in card.negatives]
    scan, recipe = layers[0][:2]
    natural = full_size(layers)

    blank = blank.held_for(*natural)
    window, scale = blank.window(full_bleed), blank.enlargement(*natural, full_bleed) * card.framing.zoom
    width, height = natural.width * scale, natural.height * scale
    shown = window.centred(min(width, window.width), min(height, window.height))
    place, size = _snap(shown, blank.bleed, INCH / medium.dpi)

    crop = _crop(card.framing, shown.width / width, shown.height / height)
    # Developed so that the crop has the card's pixels exactly. Only a picture that has too few is resized again.
    needed = Size(*map(min, natural, (round(size.width / crop.width), round(size.height / crop.height))))
    whole = combine(layers, card.blend, needed) if card.blend and len(layers) > 1 else develop(scan, recipe, needed)
    part = whole.crop(*crop.area_in(needed))
    pixels = Image.frombytes("RGB", size, label(resize(part, *size)).colourspace("srgb").write_to_memory())
    jpeg = ink.encode_for_press(pixels) if medium.is_cmyk else ink.encode(pixels)
    return Picture(jpeg, size, medium.is_cmyk, blank, place)


def _crop(framing: Framing, width: float, height: float) -> Box:
    """As near to the chosen centre as the picture's edges allow."""
    left = min(max(framing.x - width / 2, 0), 1 - width)
    top = min(max(framing.y - height / 2, 0), 1 - height)
    return Box(left, top, width, height)


def _snap(place: Rect, page: Rect, pixel: float) -> tuple[Rect, Size]:
    """Move a place onto the page's whole pixels, so that its picture is never resampled a second time."""
    size = Size(*(max(1, ceil((side - HAIR) / pixel)) for side in (place.width, place.height)))
    left = page.left + round((place.left - page.left) / pixel) * pixel
    bottom = page.bottom + round((place.bottom - page.bottom) / pixel) * pixel
    return Rect(left, bottom, size.width * pixel, size.height * pixel).grown(-HAIR), size
