"""Colours, and their separation into the four inks of a press."""

from functools import cache
from io import BytesIO
from typing import NamedTuple, Self

import numpy as np
import pyvips
from PIL import Image, ImageCms, ImageFilter

from darkroom.pixels import LUMINANCE, Floats

MOST_INK = 2.4
AIMED_INK = 2.24  # leaves room for the errors of JPEG
GRID = 33
UNDER_BLACK = np.array([0.48, 0.38, 0.38], np.float32)  # cyan, magenta and yellow that make a grey together
NEARLY_GREY = 0.3  # the widest gap between red, green and blue that is still steadied a little


class Colour(NamedTuple):
    """In sRGB, from 0 to 255."""

    red: int
    green: int
    blue: int

    @classmethod
    def parse(cls, code: str) -> Self:
        return cls(*bytes.fromhex(code.removeprefix("#")))

    @property
    def is_light(self) -> bool:
        return 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue > 135

    @property
    def gilt(self) -> "Colour":
        """What ornament and lettering take on this ground."""
        return self.mixed(FILM, 0.82) if self.is_light else self.mixed(Colour(255, 236, 190), 0.92)

    def mixed(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(round(own + (theirs - own) * share) for own, theirs in zip(self, other, strict=True)))


WHITE = Colour(255, 255, 255)
BLACK = Colour(0, 0, 0)
GREY = Colour(110, 110, 110)
PALE = Colour(236, 236, 236)
FILM = Colour(14, 13, 12)  # not quite neutral, so a press builds it from all four inks, as deep as a picture's shadows
EDGE_PRINT = Colour(255, 184, 92)


@cache
def press_profile() -> bytes:
    """The public-domain CMYK profile that libvips carries."""
    dot = pyvips.Image.black(1, 1, bands=3).copy(interpretation="srgb")
    return bytes(dot.icc_transform("cmyk", input_profile="srgb").get("icc-profile-data"))


@cache
def separate(colour: Colour) -> tuple[float, float, float, float]:
    """A flat colour's inks, from 0 to 1. Greys take black alone, which keeps small type sharp on any press."""
    if len(set(colour)) == 1:
        return 0, 0, 0, 1 - colour.red / 255
    cyan, magenta, yellow, black = Image.new("RGB", (1, 1), colour).filter(separating_filter()).tobytes()
    return cyan / 255, magenta / 255, yellow / 255, black / 255


def encode(picture: Image.Image, quality: int = 95) -> bytes:
    """A JPEG with its colour at full resolution, which small amber type needs."""
    buffer = BytesIO()
    picture.save(buffer, "JPEG", quality=quality, subsampling=0, dpi=picture.info.get("dpi", (0, 0)))
    return buffer.getvalue()


@cache
def separation() -> Floats:
    """The profile and the ink limit in one table, by blue, green and red.

    What lies between nodes that keep the limit keeps it too.
    """
    blue, green, red = np.meshgrid(*[np.linspace(0, 1, GRID, dtype=np.float32)] * 3, indexing="ij")
    to_press = ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"),
        BytesIO(press_profile()),
        "RGB",
        "CMYK",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )
    inks = _separate_steadily(np.stack([red, green, blue], axis=-1).reshape(-1, 3), to_press)
    is_heavy = inks.sum(axis=1) > AIMED_INK
    inks[is_heavy] = _lighten(inks[is_heavy])
    return inks.reshape(GRID, GRID, GRID, 4)


@cache
def separating_filter() -> ImageFilter.Color3DLUT:
    return ImageFilter.Color3DLUT(GRID, separation(), channels=4, target_mode="CMYK")


def _separate_steadily(colours: Floats, to_press: ImageCms.ImageCmsTransform) -> Floats:
    """Lay balanced inks under the black of shadows.

    The profile offsets its own bluish black with much yellow, which any other press would print as olive.
    """
    inks, greys = _convert(colours, to_press), _convert((colours @ LUMINANCE)[:, None].repeat(3, axis=1), to_press)
    greyness = (1 - np.ptp(colours, axis=1, keepdims=True) / NEARLY_GREY).clip(0, 1)
    inks[:, :3] += greyness * (UNDER_BLACK * greys[:, 3:] ** 4 - greys[:, :3])
    return inks.clip(0, 1)


def _lighten(inks: Floats) -> Floats:
    """Trade coloured ink for black, in whichever amount changes each colour least."""
    to_lab = ImageCms.buildTransform(
        BytesIO(press_profile()), ImageCms.createProfile("LAB"), "CMYK", "LAB", ImageCms.Intent.RELATIVE_COLORIMETRIC
    )
    trials = np.stack([_with_more_black(inks, share) for share in np.linspace(0, 1, 21)])
    misses = np.linalg.norm((_convert(trials, to_lab) - _convert(inks, to_lab)) * [100, 255, 255], axis=-1)
    best: Floats = trials[misses.argmin(axis=0), np.arange(len(inks))]
    return best


def _with_more_black(inks: Floats, share: float) -> Floats:
    coloured, black = inks[:, :3], inks[:, 3:] + (1 - inks[:, 3:]) * share
    excess = coloured.sum(axis=1, keepdims=True) + black - AIMED_INK
    coloured = (coloured - excess / 3).clip(0, None)  # taking equal parts away keeps the hue
    return np.hstack([coloured * (AIMED_INK - black) / coloured.sum(axis=1, keepdims=True), black])


def _convert(colours: Floats, transform: ImageCms.ImageCmsTransform) -> Floats:
    samples = (colours * 255).round().astype(np.uint8)
    row = Image.frombytes(transform.input_mode, (samples[..., 0].size, 1), samples.tobytes())
    channels = np.stack([np.asarray(channel) for channel in transform.apply(row).split()], axis=-1)
    return channels.reshape(*colours.shape[:-1], -1).astype(np.float32) / 255
