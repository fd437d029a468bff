"""The samples of one TIFF page, each layout by the quickest way."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pyvips

from darkroom.geometry import WHOLE, Box, Size
from darkroom.pixels import Image, Samples
from darkroom.reading.everyday import STREAMED
from darkroom.reading.shrinking import shrink_image, shrink_rows, whole_factor
from darkroom.reading.source import Decode
from darkroom.reading.tiff_pages import Photometric, photometric_of, samples_used, size_of
from darkroom.reading.tiff_rewriting import Changes, Retagged
from darkroom.reading.tiff_tags import Directory, Tag

LABS = (Photometric.LAB, Photometric.ICC_LAB)
PACKED_BITS = (10, 12, 14)
SEPARATE_PLANES = 2
PREMULTIPLIED = 1
LOSSLESS = {1, 5, 8, 32773, 32946}  # compressions whose every strip stands alone
READERS = 2  # threads
LARGEST_SHARED_STRIP = 6_000_000  # bytes; libvips holds five or six strips for each thread
LOADING = STREAMED | {"unlimited": True}  # or libtiff refuses a large strip, and a large private tag


def decoder_of(path: Path, page: Directory) -> Decode:
    """It reads nothing through the page's own file, which may be closed by then."""
    if page.number(Tag.BITS) in PACKED_BITS:
        return _packed_decoder(path, page)
    return _plain_decoder(path, page) or _general_decoder(path, page)


def _plain_decoder(path: Path, page: Directory) -> Decode | None:
    """Scanners mostly write 16-bit rows as they are. Those need no library, and can be read from several threads."""
    size, samples, used = size_of(page), page.number(Tag.SAMPLES, 1), samples_used(page)
    offsets, row_bytes = page.numbers(Tag.STRIP_OFFSETS), 2 * samples * size.width
    strip_bytes = row_bytes * page.number(Tag.ROWS_PER_STRIP, size.height)
    is_plain = (
        set(page.numbers(Tag.BITS)) == {16}
        and photometric_of(page) in (Photometric.BLACK_IS_ZERO, Photometric.RGB)
        and all(page.number(tag, 1) == 1 for tag in (Tag.COMPRESSION, Tag.PLANAR, Tag.SAMPLE_FORMAT, Tag.FILL_ORDER))
        and used <= samples
        and len(offsets) * strip_bytes >= size.height * row_bytes
        and all(offset == offsets[0] + index * strip_bytes for index, offset in enumerate(offsets))
    )
    if not is_plain:
        return None

    def decode(window: Box, most: float) -> Samples:
        left, top, width, height = window.area_in(size)

        def read_rows(first: int, count: int) -> Samples:
            start = offsets[0] + (top + first) * row_bytes
            rows = np.fromfile(path, page.order + "u2", count * row_bytes // 2, offset=start)
            return rows.reshape(count, size.width, samples)[:, left : left + width].astype(np.uint16, copy=False)

        factor = whole_factor(most, Size(width, height))
        return shrink_rows(read_rows, (height, width, samples), np.uint16, factor, READERS)[..., :used]

    return decode


def _general_decoder(path: Path, page: Directory) -> Decode:
    """libtiff unpacks on one core. So two threads are each shown half of the strips as if they were a file."""
    size, photometric, used = size_of(page), photometric_of(page), samples_used(page)
    file, retaggings, strips = Retagged.of(path, page), _retaggings(page), _Strips(page)
    convert = partial(_from_lab, is_signed=photometric == Photometric.LAB) if photometric in LABS else _to_integers

    def decode(window: Box, most: float) -> Samples:
        left, top, width, height = window.area_in(size)
        factor = whole_factor(most, Size(width, height))

        def read_part(rows: tuple[int, int]) -> Samples:
            start, count = top + rows[0] * factor, (rows[1] - rows[0]) * factor
            skipped, only_those = strips.holding(start, count)
            views = [file.view(changes | only_those) for changes in retaggings]
            first, *others = (Image.tiffload_source(view, **LOADING) for view in views)
            image = (first.bandjoin(others) if others else first).crop(left, start - skipped, width, count)
            return shrink_image(convert(image[:used] if image.bands > used else image), WHOLE, factor)

        rows = height // factor
        if height < 4 * strips.rows or rows < 2 or strips.bytes > LARGEST_SHARED_STRIP:
            return read_part((0, rows))
        with ThreadPoolExecutor(2) as pool:
            return np.concatenate(list(pool.map(read_part, [(0, rows // 2), (rows // 2, rows)])))

    return decode


class _Strips:
    """A page that cannot be divided counts as one strip."""

    def __init__(self, page: Directory) -> None:
        self.height, rows = page.number(Tag.HEIGHT), page.number(Tag.ROWS_PER_STRIP)
        self.offsets, self.lengths = page.numbers(Tag.STRIP_OFFSETS), page.numbers(Tag.STRIP_LENGTHS)
        is_divisible = (
            page.number(Tag.COMPRESSION, 1) in LOSSLESS
            and Tag.TILE_OFFSETS not in page.entries
            and 0 < rows < self.height
            and len(self.offsets) == len(self.lengths) == math.ceil(self.height / rows)
        )
        self.rows = rows if is_divisible else self.height
        self.bytes = self.rows * page.number(Tag.WIDTH) * sum(page.numbers(Tag.BITS)) // 8

    def holding(self, top: int, count: int) -> tuple[int, Changes]:
        """The first row of the strips that hold these rows, and the changes that leave only those strips."""
        if self.rows == self.height:
            return 0, {}
        first, end = top // self.rows, math.ceil((top + count) / self.rows)
        return first * self.rows, {
            Tag.HEIGHT: [min(end * self.rows, self.height) - first * self.rows],
            Tag.STRIP_OFFSETS: self.offsets[first:end],
            Tag.STRIP_LENGTHS: self.lengths[first:end],
        }


def _packed_decoder(path: Path, page: Directory) -> Decode:
    """libvips takes only whole bytes. It is told that the rows are 8-bit grey, and they are unpacked here."""
    size, bits, used = size_of(page), page.number(Tag.BITS), min(samples_used(page), page.number(Tag.SAMPLES, 1))
    is_planar, is_reversed = page.number(Tag.PLANAR) == SEPARATE_PLANES, photometric_of(page) == 0
    samples = 1 if is_planar else page.number(Tag.SAMPLES, 1)
    row_bytes = math.ceil(size.width * samples * bits / 8)
    as_bytes: Changes = {Tag.WIDTH: [row_bytes], Tag.BITS: [8], Tag.PHOTOMETRIC: [Photometric.BLACK_IS_ZERO]}
    planes = range(used if is_planar else 1)
    retaggings = [_as_grey_plane(page, plane, page.number(Tag.SAMPLES, 1) // samples) | as_bytes for plane in planes]
    file = Retagged.of(path, page)
    levels = np.linspace(*((65535, 0) if is_reversed else (0, 65535)), 2**bits).round().astype(np.uint16)

    def decode(window: Box, most: float) -> Samples:
        left, top, width, height = window.area_in(size)
        views = [file.view(changes) for changes in retaggings]
        regions = [pyvips.Region.new(Image.tiffload_source(view, **LOADING)) for view in views]
        byte, bit = np.divmod(np.arange(left * samples, (left + width) * samples) * bits, 8)
        shift = (24 - bits - bit).astype(np.uint32)

        def unpack(region: pyvips.Region, first: int, count: int) -> Samples:
            rows = np.frombuffer(region.fetch(0, top + first, row_bytes, count), np.uint8).reshape(count, -1)
            high, middle, low = (rows.take(byte + step, axis=1, mode="clip").astype(np.uint32) for step in range(3))
            values: Samples = levels.take((high << 16 | middle << 8 | low) >> shift & 2**bits - 1)
            return values.reshape(count, width, -1)

        def read_rows(first: int, count: int) -> Samples:
            return np.concatenate([unpack(region, first, count) for region in regions], axis=2)[..., :used]

        return shrink_rows(read_rows, (height, width, used), np.uint16, whole_factor(most, Size(width, height)))

    return decode


def _retaggings(page: Directory) -> list[Changes]:
    """The changes that make libvips hand over a page's samples as stored: one set for each image to be joined."""
    photometric, samples = photometric_of(page), page.number(Tag.SAMPLES, 1)
    if page.number(Tag.PLANAR) == SEPARATE_PLANES and Tag.TILE_OFFSETS in page.entries:  # which libvips refuses
        return [_as_grey_plane(page, plane, samples) for plane in range(min(samples_used(page), samples))]
    changes: Changes = {}
    if photometric in LABS:  # libvips 8.18 fails on 8-bit Lab
        changes[Tag.PHOTOMETRIC] = [Photometric.RGB]
    elif page.number(Tag.PHOTOMETRIC) == Photometric.LINEAR_RAW:
        changes[Tag.PHOTOMETRIC] = [photometric]
    if PREMULTIPLIED in (extras := page.numbers(Tag.EXTRA_SAMPLES)):  # it would divide the picture by the infrared
        changes[Tag.EXTRA_SAMPLES] = [0] * len(extras)
    return [changes]


def _as_grey_plane(page: Directory, plane: int, planes: int) -> Changes:
    is_tiled = Tag.TILE_OFFSETS in page.entries
    lists = (Tag.TILE_OFFSETS, Tag.TILE_LENGTHS) if is_tiled else (Tag.STRIP_OFFSETS, Tag.STRIP_LENGTHS)
    blocks = len(page.numbers(lists[0])) // planes
    return {
        Tag.PHOTOMETRIC: [min(page.number(Tag.PHOTOMETRIC), Photometric.BLACK_IS_ZERO)],
        Tag.SAMPLES: [1],
        Tag.PLANAR: [1],
        Tag.BITS: page.numbers(Tag.BITS)[:1],
        Tag.SAMPLE_FORMAT: page.numbers(Tag.SAMPLE_FORMAT)[:1],
        Tag.EXTRA_SAMPLES: [],
        **{tag: page.numbers(tag)[plane * blocks :][:blocks] for tag in lists},
    }


def _to_integers(image: Image) -> Image:
    if image.format in ("float", "double"):
        return (image * 65535 + 0.5).cast("ushort")
    return image if image.format in ("uchar", "ushort") else image.cast("ushort", shift=True)


def _from_lab(image: Image, is_signed: bool) -> Image:
    levels = 65536 if image.format == "ushort" else 256
    lightness, chroma = image[0] * (100 / (levels - 1)), image[1:]
    chroma = ((chroma ^ levels // 2) if is_signed else chroma) * (256 / levels) - 128
    return lightness.bandjoin(chroma).copy(interpretation="lab").icc_export(output_profile="srgb", depth=16)
