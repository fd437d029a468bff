"""Average blocks of pixels while a file streams past, so that a large scan is never in memory whole."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyvips
from numpy.typing import DTypeLike

from darkroom.geometry import Box, Size
from darkroom.pixels import Image, Samples, to_array

BAND_BYTES = 600_000  # small enough to stay in the processor's cache from reading to averaging
LARGEST_FACTOR = 256  # beyond which the sum of a block could overflow 32 bits

ReadRows = Callable[[int, int], Samples]  # from a first row and a count


def shrink_image(image: Image, window: Box, most: float) -> Samples:
    """A window of an image that may be read only once, from top to bottom."""
    image = image.crop(*window.area_in(Size(image.width, image.height)))
    factor = whole_factor(most, Size(image.width, image.height))
    if factor == 1:
        return to_array(image)
    if image.format == "uchar":  # libvips is vectorised for 8 bits only; for 16, numpy is twice as fast
        whole_blocks = image.crop(0, 0, image.width // factor * factor, image.height // factor * factor)
        return to_array(whole_blocks.shrink(factor, factor))
    region = pyvips.Region.new(image)

    def read_rows(top: int, count: int) -> Samples:
        return np.frombuffer(region.fetch(0, top, image.width, count), np.uint16).reshape(count, image.width, -1)

    return shrink_rows(read_rows, (image.height, image.width, image.bands), np.uint16, factor)


def shrink_rows(
    read_rows: ReadRows, shape: tuple[int, ...], dtype: DTypeLike, factor: int, threads: int = 1
) -> Samples:
    """Shrink rows band by band. With one thread they are asked for in order."""
    height, width, channels = shape
    shrunk = np.empty((height // factor, width // factor, channels), dtype)
    step = max(1, BAND_BYTES // (2 * width * channels * factor))

    def fill(tops: range) -> None:
        # Fresh arrays for each band would cost more in page faults than all the arithmetic does.
        scratch = np.empty((2, step, shrunk.shape[1] * factor * channels), np.uint32)
        for top in tops:
            band = shrunk[top : top + step]
            _average(read_rows(top * factor, len(band) * factor), factor, band, scratch[:, : len(band)])

    tops = range(0, len(shrunk), step)
    if threads == 1:
        fill(tops)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(fill, [tops[first::threads] for first in range(threads)]))
    return shrunk


def average_blocks(samples: Samples, factor: int) -> Samples:
    """The mean of each square block. Rows and columns that do not fill one are left out."""
    return shrink_rows(lambda top, count: samples[top : top + count], samples.shape, samples.dtype, factor)


def pick(samples: Samples, step: int) -> Samples:
    """The middle pixel of each block."""
    sparse = samples[step // 2 :: step, step // 2 :: step]
    return np.stack([sparse[..., channel] for channel in range(samples.shape[2])], axis=2) if step > 1 else samples


def _average(rows: Samples, factor: int, into: Samples, scratch: Samples) -> None:
    if factor == 1:
        into[:] = rows
        return
    height, width, channels = into.shape
    blocks = rows[:, : width * factor].reshape(height, factor, -1)
    columns, sums = scratch
    np.add(blocks[:, 0], blocks[:, 1], out=columns, dtype=np.uint32)
    for row in range(2, factor):
        columns += blocks[:, row]
    # numpy is slow along an axis as short as the channels. So sum at every column, in long runs, and pick afterwards.
    flat_columns, flat_sums = columns.ravel(), sums.ravel()
    np.add(flat_columns, factor**2 // 2, out=flat_sums)
    for shift in range(channels, factor * channels, channels):
        flat_sums[:-shift] += flat_columns[shift:]
    flat_sums //= factor**2
    for channel in range(channels):
        into[..., channel] = sums[:, channel :: factor * channels]


def whole_factor(most: float, size: Size) -> int:
    return max(1, min(int(most), *size, LARGEST_FACTOR))
