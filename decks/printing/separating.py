"""A whole picture in the four inks of a press, as a JPEG that keeps the ink limit once it is decoded."""

from functools import cache
from io import BytesIO
from itertools import pairwise
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from darkroom.pixels import Samples
from decks.printing.ink import GRID, MOST_INK, encode, separation

QUALITIES = (93, 97, 100)  # at 100 no ink is off by more than two levels, so the last always keeps the limit
BLOCK = 8  # a JPEG codes each square of so many pixels by itself
WORST_ERROR = 33  # of one ink at the first quality, if all 64 roundings of a block err the same way
ACROSS = 128  # blocks in a row of a trial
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
    """Interpolating for all 16 million colours, a plane at a time, costs less than for one card pixel by pixel."""
    places = np.linspace(0, GRID - 1, 256)
    below = places.astype(int).clip(max=GRID - 2)
    shares = (places - below).astype(np.float32)
    nodes = (separation() * 255 + 0.5) * 256  # in 256ths of a level, since whole numbers are added faster
    reds = nodes.take(below, axis=2) + np.diff(nodes, axis=2).take(below, axis=2) * shares[:, None]
    planes = (rows[below] + np.diff(rows, axis=0)[below] * shares[:, None, None] for rows in reds)
    table = np.empty((256, 256, 256, 4), np.uint8)
    for node, (lower, upper) in enumerate(pairwise(planes)):
        blues, rise = np.flatnonzero(below == node), upper - lower
        plane = (lower + rise * shares[blues[0]]).astype(np.int32)
        step = np.rint(rise * np.float32(places[1])).astype(np.int32)
        plane, step = plane.astype(np.uint16), step.astype(np.uint16)  # a step down is one that wraps round
        for blue in blues:
            np.right_shift(plane, 8, out=table[blue], casting="unsafe")
            plane += step
    return table.view(np.uint32).ravel()


def _heavy_blocks(inks: Inks) -> Inks:
    """Blocks at the edges are filled up as the encoder does, so they will be coded alike."""
    whole = np.pad(inks, [(0, -side % BLOCK) for side in inks.shape], "edge")
    strips = whole.reshape(-1, BLOCK, whole.shape[1])
    columns = np.array([_total(strip).max(axis=0) for strip in strips])
    is_heavy = (columns > MOST_INK * 255 - 4 * WORST_ERROR).view(np.uint64) != 0  # any of a block's eight
    heavy: Inks = strips.reshape(len(strips), BLOCK, -1, BLOCK).swapaxes(1, 2)[is_heavy]
    return heavy.reshape(-1, BLOCK**2)


def _keeps_limit(blocks: Inks, quality: int) -> bool:
    """Ink by ink, the worst error gives way to the true one, for as long as a block is in doubt."""
    at_most, doubtful = _total(blocks).astype(np.int16) + 4 * WORST_ERROR, np.arange(len(blocks))
    for ink in blocks.view(np.uint8).reshape(-1, BLOCK**2, 4).transpose(2, 0, 1):
        if len(doubtful):
            stored = ~ink[doubtful]  # a JPEG's inks are inverted
            at_most += stored.astype(np.int16) - _decoded(stored, quality) - WORST_ERROR
            is_in_doubt = at_most.max(axis=1) > MOST_INK * 255
            at_most, doubtful = at_most[is_in_doubt], doubtful[is_in_doubt]
    return not len(doubtful)


def _decoded(blocks: Samples, quality: int) -> Samples:
    """What a JPEG makes of these blocks of one ink. A row of a block moves as one number."""
    rows = np.pad(blocks, [(0, -len(blocks) % ACROSS), (0, 0)]).view(np.uint64)
    sheet = rows.reshape(-1, ACROSS, BLOCK).swapaxes(1, 2).copy().view(np.uint8).reshape(-1, ACROSS * BLOCK)
    decoded = np.asarray(Image.open(BytesIO(encode(Image.fromarray(sheet), quality))))
    rows = decoded.view(np.uint64).reshape(-1, BLOCK, ACROSS).swapaxes(1, 2).copy()
    return rows.view(np.uint8).reshape(-1, BLOCK**2)[: len(blocks)]


def _total(inks: Inks) -> Inks:
    pairs = (inks & 0x00FF00FF) + (inks >> 8 & 0x00FF00FF)
    return pairs * np.uint32(0x00010001) >> np.uint32(16)


def _as_image(inks: Inks) -> Image.Image:
    return Image.frombuffer("CMYK", inks.shape[::-1], inks, "raw", "CMYK", 0, 1)
