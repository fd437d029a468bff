"""Pixels pass between libvips, which streams and resamples them, and numpy, which measures them."""

import logging
import math
from typing import Any, TypeAlias

import numpy as np
import pyvips
from numpy.typing import ArrayLike, NDArray

Image: TypeAlias = pyvips.Image
Samples = NDArray[np.unsignedinteger[Any]]  # height × width × channels, of 8 or 16 bits
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Point = tuple[float, float]

LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)

pyvips.cache_set_max(0)  # the cache holds on to memory, and answers with the old picture after a file is replaced
logging.getLogger("pyvips").setLevel(logging.ERROR)  # it warns of every private tag that a scanner writes


def to_image(samples: NDArray[Any]) -> Image:
    """Wrap an array, without copying it if it is contiguous."""
    height, width, bands = samples.shape
    band_format = {"uint8": "uchar", "uint16": "ushort", "float32": "float"}[samples.dtype.name]
    return label(Image.new_from_memory(np.ascontiguousarray(samples).data, width, height, bands, band_format))


def to_array(image: Image) -> NDArray[Any]:
    """Run an image's pipeline."""
    dtype = {"uchar": np.uint8, "ushort": np.uint16, "float": np.float32}[image.format]
    return np.frombuffer(image.write_to_memory(), dtype).reshape(image.height, image.width, image.bands)


def to_fractions(image: Image) -> Floats:
    """An image's red, green and blue from 0 to 1."""
    samples = to_array(image)
    fractions: Floats = samples.astype(np.float32) / np.iinfo(samples.dtype).max
    return fractions.repeat(3, axis=2) if image.bands == 1 else fractions


def to_8_bits(image: Image) -> Image:
    return label(image.cast("uchar", shift=True))


def label(image: Image) -> Image:
    """Say what the bands mean, which libvips's colour operations and savers go by."""
    meanings = {1: ("b-w", "grey16"), 3: ("srgb", "rgb16"), 4: ("cmyk", "cmyk")}
    shallow, deep = meanings.get(image.bands, ("multiband", "multiband"))
    return image.copy(interpretation=deep if image.format == "ushort" else shallow)


def levels_of(image: Image) -> Floats:
    """Every value that a sample of this image can have, as a column from 0 to 1."""
    return np.linspace(0, 1, 65536 if image.format == "ushort" else 256, dtype=np.float32)[:, None]


def look_up(image: Image, table: Floats, dtype: type[np.uint8 | np.uint16] = np.uint8) -> Image:
    """Replace each sample by its row in a table that was computed from `levels_of(image)`."""
    rounded = (table.clip(0, 1) * np.iinfo(dtype).max + 0.5).astype(dtype)
    return label(image.maplut(to_image(rounded[None])))


def resize(image: Image, width: int, height: int, kernel: str = "lanczos3") -> Image:
    if (width, height) == (image.width, image.height):
        return image
    return image.resize(width / image.width, vscale=height / image.height, kernel=kernel)


def rotate_about(
    image: Image,
    degrees: float,
    pivot: Point,
    to: Point,
    size: tuple[int, int],
    for_measuring: bool,
    zoom: Point = (1, 1),
) -> Image:
    """Rotate clockwise, so that the pivot lands at a given point. Both count from the first pixel's centre."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    if for_measuring:  # draw the edges out, or the empty corners would add edges of their own
        margin = math.ceil(max(image.width, image.height) * abs(sin)) + 1
        image = image.embed(margin, margin, image.width + 2 * margin, image.height + 2 * margin, extend="copy")
        pivot = (pivot[0] + margin, pivot[1] + margin)
    matrix = np.array([[cos, -sin], [sin, cos]]) * zoom
    right, down = (to - matrix @ pivot).tolist()
    return image.affine(
        matrix.ravel().tolist(),
        odx=right,
        ody=down,
        oarea=(0, 0, *size),
        interpolate=pyvips.Interpolate.new("bilinear" if for_measuring else "bicubic"),
        extend="copy",
    )


def turn(image: Image, turns: int, mirror: bool) -> Image:
    """Quarter turns clockwise, and then left and right swapped."""
    turned = image.rot(f"d{90 * turns}") if turns else image
    return turned.fliphor() if mirror else turned


def to_linear(encoded: ArrayLike) -> Floats:
    """Undo the sRGB curve."""
    value = np.asarray(encoded, np.float32)
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def to_encoded(linear: ArrayLike) -> Floats:
    """Apply the sRGB curve."""
    light = np.asarray(linear, np.float32).clip(0, None)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def to_jpeg(picture: Image, quality: int) -> bytes:
    return bytes(label(picture).colourspace("srgb").jpegsave_buffer(Q=quality, keep="none"))
