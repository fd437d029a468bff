"""What the press PDF is held against: Pillow at its best for speed, and a full-size conversion for looks."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyvips
from PIL import Image, ImageCms, ImageOps

from darkroom.geometry import Box, Size
from darkroom.pixels import Floats
from decks.printing import ink
from decks.printing.separating import QUALITIES

DOT = 2  # pixels at 300 dpi to one dot of the usual screen, of 150 lines an inch


class Order(NamedTuple):
    original: Path
    part: Box  # of the original
    size: Size
    is_negative: bool = False


class Loss(NamedTuple):
    """Sharpness is the share of the reference's finest contrast that is there. Added noise counts for nothing."""

    mean: float  # CIEDE2000 of single pixels; about 1 can be seen in large patches, side by side
    worst: float  # of patches of a third of a millimetre, but for one in a thousand
    sharpness_on_paper: float  # from dot to dot of a press's screen
    sharpness_in_file: float  # from pixel to pixel

    def __str__(self) -> str:
        return f"{self.mean:.2f} | {self.worst:.2f} | {self.sharpness_on_paper:.1%} | {self.sharpness_in_file:.1%}"


def print_with_pillow(order: Order, out: Path | BytesIO) -> None:
    """One CMYK JPEG, as fine as ours. No ink limit, no PDF, and a negative is only cropped and inverted."""
    with Image.open(order.original) as original:
        whole = round(order.size.width / order.part.width), round(order.size.height / order.part.height)
        original.draft("RGB", whole)
        picture = _resized(original, order)
    inks = _to_press().apply(ImageOps.invert(picture) if order.is_negative else picture)
    inks.save(out, "JPEG", quality=QUALITIES[0], subsampling=0)


def our_loss(order: Order, printed: bytes) -> Loss:
    return _loss(order, printed, lambda picture: picture.filter(ink.separating_filter()))


def pillows_loss(order: Order) -> Loss:
    print_with_pillow(order, printed := BytesIO())
    return _loss(order, printed.getvalue(), _to_press().apply)


def _loss(order: Order, printed: bytes, separate: Callable[[Image.Image], Image.Image]) -> Loss:
    """Against every pixel of the original, resized once, separated pixel by pixel, and never compressed."""
    with Image.open(order.original) as original:
        both = _on_paper(Image.open(BytesIO(printed))), _on_paper(separate(_resized(original, order)))
    dots, patches = ([each.shrink(side, side) for each in both] for side in (DOT, 2 * DOT))
    worst = float(np.quantile(patches[0].dE00(patches[1]).numpy(), 0.999))
    return Loss(both[0].dE00(both[1]).avg(), worst, _sharpness(*dots), _sharpness(*both))


def _resized(picture: Image.Image, order: Order) -> Image.Image:
    part, (width, height) = order.part, picture.size
    box = (part.left * width, part.top * height, min(part.right, 1) * width, min(part.bottom, 1) * height)
    return picture.resize(order.size, Image.Resampling.LANCZOS, box)


@cache
def _to_press() -> ImageCms.ImageCmsTransform:
    profiles = ImageCms.createProfile("sRGB"), BytesIO(ink.press_profile())
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    return ImageCms.buildTransform(*profiles, "RGB", "CMYK", intent, flags=flags)


def _on_paper(inks: Image.Image) -> pyvips.Image:
    """The colours, in CIELAB, that the profile says these inks give."""
    image = pyvips.Image.new_from_array(np.asarray(inks), interpretation="cmyk")
    return image.icc_import(input_profile="cmyk", intent="relative").copy_memory()


def _sharpness(picture: pyvips.Image, reference: pyvips.Image) -> float:
    detail = _detail(reference)
    return float(_detail(picture) @ detail / (detail @ detail))


def _detail(lab: pyvips.Image) -> Floats:
    """The steps in lightness from pixel to pixel, down and across."""
    return np.concatenate([np.diff(lab[0].numpy().astype(float), axis=axis).ravel() for axis in (0, 1)])
