"""Average blocks of pixels while a file streams past, so that a large scan is never in memory whole."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyvips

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

    return shrink_rows(read_rows, (image.height, image.width, image.bands), factor)


def shrink_rows(read_rows: ReadRows, shape: tuple[int, int, int], factor: int, threads: int = 1) -> Samples:
    """Shrink 16-bit rows band by band. With one thread they are asked for in order."""
    height, width, channels = shape
    shrunk = np.empty((height // factor, width // factor, channels), np.uint16)
    step = max(1, BAND_BYTES // (2 * width * channels * factor))

    def fill(tops: range) -> None:
        for top in tops:
            band = shrunk[top : top + step]
            band[:] = average_blocks(read_rows(top * factor, len(band) * factor), factor)

    tops = range(0, len(shrunk), step)
    if threads == 1:
        fill(tops)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(fill, [tops[first::threads] for first in range(threads)]))
    return shrunk


def average_blocks(samples: Samples, factor: int) -> Samples:
    """The mean of each square block. Rows and columns that do not fill one are left out."""
    if factor == 1:
        return samples
    height, width, channels = samples.shape[0] // factor, samples.shape[1] // factor, samples.shape[2]
    rows = samples[: height * factor, : width * factor].reshape(height, factor, -1)
    columns = np.add(rows[:, 0], rows[:, 1], dtype=np.uint32)
    for row in range(2, factor):
        columns += rows[:, row]
    # numpy is slow over an axis as short as the channels. So sum at every column, in long runs, and pick afterwards.
    flat = columns.ravel()
    sums = flat + factor**2 // 2
    for shift in range(channels, factor * channels, channels):
        sums[:-shift] += flat[shift:]
    sums //= factor**2
    return pick_columns(sums.astype(samples.dtype).reshape(height, -1, channels), factor)


def pick_columns(samples: Samples, step: int) -> Samples:
    return np.take(samples, np.arange(0, samples.shape[1], step), axis=1, mode="clip")


def whole_factor(most: float, size: Size) -> int:
    return max(1, min(int(most), *size, LARGEST_FACTOR))
