"""Develop a card's picture from its originals, cropped and at the size at which it is printed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from math import ceil
from pathlib import Path
from typing import NamedTuple, Self

import PIL
import pyvips
from PIL import Image

from darkroom.combining import combine, full_size
from darkroom.developing import develop
from darkroom.errors import UnreadableScan
from darkroom.geometry import Box, Size
from darkroom.pixels import label, resize, to_array
from darkroom.reading.scan import open_scan
from decks.printing import ink
from decks.printing.deck import BadExport, Framing, Negative, PrintCard
from decks.printing.layout import DPI, INCH, Blank, Rect
from decks.printing.separating import encode_for_press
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


class Plate(NamedTuple):
    """A picture's pixels, and what it takes to place them without its originals."""

    natural: Size  # at the scan's full resolution
    jpeg: bytes

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls(Size(*map(int, file.readline().split())), file.read())

    def write(self, path: Path) -> None:
        with path.open("wb") as file:
            file.writelines([b"%d %d\n" % self.natural, self.jpeg])


class Fit(NamedTuple):
    """How a picture lies on a card."""

    blank: Blank
    place: Rect
    size: Size
    crop: Box
    whole: Size  # developed so that the crop has the card's pixels exactly, unless there are too few


def make_picture(card: PrintCard, blank: Blank, full_bleed: bool, medium: Medium) -> Picture:
    with _blaming(_("The picture of card %(number)d cannot be printed.") % {"number": card.number}):
        return _make_picture(card, blank, full_bleed, medium)


def make_artwork(path: Path, blank: Blank, medium: Medium) -> Picture:
    with _blaming(_("The artwork for the back cannot be printed.")):
        return _make_picture(PrintCard(0, (Negative(path),)), blank, True, medium)


def describe_setting(blank: Blank, full_bleed: bool, medium: Medium) -> str:
    """All that decides a plate's pixels, besides its card. Inside a border, the bleed does not."""
    inks = sha256(ink.separation().tobytes()).hexdigest() if medium.is_cmyk else ""
    programs = version("photocracy"), pyvips.version(0), pyvips.version(1), PIL.__version__
    return repr((blank.window(full_bleed), full_bleed, medium, inks, programs))


@contextmanager
def _blaming(sentence: str) -> Iterator[None]:
    try:
        yield
    except UnreadableScan as error:
        raise BadExport(f"{sentence} {error}") from error


def _make_picture(card: PrintCard, blank: Blank, full_bleed: bool, medium: Medium) -> Picture:
    fit = partial(fit_picture, card.framing, blank, full_bleed, medium)
    if card.plate and not card.negatives:
        plate = Plate.read(card.plate)
    else:
        plate = _develop(card, fit, medium)
        if card.plate:
            plate.write(card.plate)
    fitted = fit(plate.natural)
    return Picture(plate.jpeg, fitted.size, medium.is_cmyk, fitted.blank, fitted.place)


def _develop(card: PrintCard, fit: Callable[[Size], Fit], medium: Medium) -> Plate:
    layers = [(open_scan(each.path, each.recipe.old_reading), each.recipe, each.placement) for each in card.negatives]
    scan, recipe = layers[0][:2]
    natural = full_size(layers)
    _blank, _place, size, crop, needed = fit(natural)
    whole = combine(layers, card.blend, needed) if card.blend and len(layers) > 1 else develop(scan, recipe, needed)
    pixels = to_array(label(resize(whole.crop(*crop.area_in(needed)), *size)).colourspace("srgb"))
    return Plate(natural, encode_for_press(pixels) if medium.is_cmyk else ink.encode(Image.fromarray(pixels)))


def fit_picture(framing: Framing, blank: Blank, full_bleed: bool, medium: Medium, natural: Size) -> Fit:
    blank = blank.held_for(*natural)
    window, scale = blank.window(full_bleed), blank.enlargement(*natural, full_bleed) * framing.zoom
    width, height = natural.width * scale, natural.height * scale
    shown = window.centred(min(width, window.width), min(height, window.height))
    place, size = _snap(shown, blank.bleed, INCH / medium.dpi)
    crop = _crop(framing, shown.width / width, shown.height / height)
    whole = Size(*map(min, natural, (round(size.width / crop.width), round(size.height / crop.height))))
    return Fit(blank, place, size, crop, whole)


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
