"""A whole picture in the four inks of a press, as a JPEG that keeps the ink limit once it is decoded."""

from functools import cache
from io import BytesIO
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from darkroom.pixels import Samples
from decks.printing.ink import GRID, MOST_INK, encode, separation

QUALITIES = (93, 97, 100)  # at 100 no ink is off by more than two levels, so the last always keeps the limit
BLOCK = 8  # a JPEG codes each square of so many pixels by itself
WORST_ERROR = 33  # of one ink at the first quality, if all 64 roundings of a block err the same way
BAND = 4 * BLOCK  # rows that stay in the processor's cache from one step to the next

Inks = NDArray[np.uint32]  # a pixel's four bytes as one number

_one_table = Lock()


def encode_for_press(picture: Samples) -> bytes:
    """Grain and hard edges may need a finer quality. Only blocks that are heavy enough to break the limit are tried."""
    inks = separate_picture(picture)
    heavy = _heavy_blocks(inks)
    quality = next((each for each in QUALITIES[:-1] if _keeps_limit(heavy, each)), QUALITIES[-1])
    return encode(_as_image(inks), quality)


def separate_picture(picture: Samples) -> Inks:
    """From 8-bit sRGB."""
    with _one_table:
        table = _every_colour()
    height, width, _bands = picture.shape
    inks = np.empty((height, width), np.uint32)
    for top in range(0, height, BAND):
        band = inks[top : top + BAND].ravel()
        # Four bytes are read at every third, and the one that is the next pixel's is masked off.
        colours = np.ndarray(len(band), "<u4", picture[top : top + BAND].tobytes() + b"\0", strides=(3,))
        table.take(colours & 0xFFFFFF, out=band, mode="wrap")
    return inks


def forget_table() -> None:
    """It has 64 MB, which an idle process should not hold."""
    _every_colour.cache_clear()


@cache
def _every_colour() -> Inks:
    """Interpolating for all 16 million colours, a plane at a time, costs as much as for two cards pixel by pixel."""
    nodes = np.linspace(0, GRID - 1, 256, dtype=np.float32)
    below = nodes.astype(int).clip(max=GRID - 2)
    shares = (nodes - below).astype(np.float32)
    planes = separation() * 255 + 0.5
    planes = planes[:, :, below] + np.diff(planes, axis=2)[:, :, below] * shares[:, None]
    table = np.empty((256, 256, 256, 4), np.uint8)
    lower = upper = planes[0]
    for node, plane in enumerate(planes):
        lower, upper = upper, plane[below] + np.diff(plane, axis=0)[below] * shares[:, None, None]
        for blue in np.flatnonzero(below == node - 1):
            table[blue] = lower + (upper - lower) * shares[blue]
    return table.view(np.uint32).ravel()


def _heavy_blocks(inks: Inks) -> Inks:
    """Side by side in rows. Blocks at the edges are filled up as the encoder does, so they will be coded alike."""
    whole = np.pad(inks, [(0, -side % BLOCK) for side in inks.shape], "edge")
    blocks = whole.reshape(len(whole) // BLOCK, BLOCK, -1, BLOCK).swapaxes(1, 2)
    columns = np.array([_total(rows).max(axis=0) for rows in whole.reshape(len(blocks), BLOCK, -1)])
    is_heavy = (columns > MOST_INK * 255 - 4 * WORST_ERROR).view(np.uint64) != 0
    heavy = blocks[is_heavy]
    heavy = np.pad(heavy, [(0, -len(heavy) % blocks.shape[1]), (0, 0), (0, 0)])
    return heavy.reshape(-1, *blocks.shape[1:]).swapaxes(1, 2).reshape(-1, whole.shape[1])


def _keeps_limit(inks: Inks, quality: int) -> bool:
    if not inks.size:
        return True
    decoded = np.frombuffer(Image.open(BytesIO(encode(_as_image(inks), quality))).tobytes(), np.uint32)
    return bool(_total(decoded).max() <= MOST_INK * 255)


def _total(inks: Inks) -> Inks:
    pairs = (inks & 0x00FF00FF) + (inks >> 8 & 0x00FF00FF)
    return (pairs & 0xFFFF) + (pairs >> 16)


def _as_image(inks: Inks) -> Image.Image:
    return Image.frombuffer("CMYK", inks.shape[::-1], inks, "raw", "CMYK", 0, 1)
