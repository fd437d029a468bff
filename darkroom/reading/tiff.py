"""TIFF, in the many forms that scanners write."""

from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from darkroom.errors import UnreadableScan
from darkroom.formats import DAMAGED, check_pixels
from darkroom.geometry import Box, Size
from darkroom.pixels import Image, Samples
from darkroom.reading.everyday import STREAMED
from darkroom.reading.raw import open_raw
from darkroom.reading.shrinking import shrink_image, shrink_rows, whole_factor
from darkroom.reading.source import Source
from darkroom.reading.tiff_rewriting import Changes, extract_exif, retag
from darkroom.reading.tiff_tags import Directory, Tag, read_pages
from translations import gettext as _


class Photometric(IntEnum):
    WHITE_IS_ZERO = 0
    BLACK_IS_ZERO = 1
    RGB = 2
    CMYK = 5
    LAB = 8
    ICC_LAB = 9
    SENSOR_MOSAIC = 32803
    LINEAR_RAW = 34892


CHANNELS = {Photometric.WHITE_IS_ZERO: 1, Photometric.BLACK_IS_ZERO: 1, Photometric.CMYK: 4}  # otherwise three
LABS = (Photometric.LAB, Photometric.ICC_LAB)
UNCOMPRESSED = 1
COMPRESSIONS = {UNCOMPRESSED, 2, 3, 4, 5, 6, 7, 8, 32773, 32946, 50001}  # fax, LZW, JPEG, Deflate, PackBits, WebP
RAW_COMPRESSIONS = {32767, 32769, 32770, 32772, 34713, 65000, 65535}  # Sony, Epson, Samsung, Nikon, Kodak, Pentax
PREVIEW_OR_MASK = 0b101  # bits of the subfile type
SEPARATE_PLANES = 2
PREMULTIPLIED = 1
FLOAT = 3
READERS = 2  # threads


Decode = Callable[[Box, float], Samples]


def open_tiff(path: Path) -> Source:
    with path.open("rb") as file:
        first = next(read_pages(file))
        xmp, exif = first.data(Tag.XMP), extract_exif(first)
        if _is_raw(first):
            return open_raw(path, xmp, exif)
        # Previews may come before the picture; infrared comes after it.
        pages = (page for page in enumerate(read_pages(file)) if not page[1].number(Tag.SUBFILE_TYPE) & PREVIEW_OR_MASK)
        number, page = next(pages, (0, first))
        _check_page(page, path.stat().st_size)
        is_lab = page.number(Tag.PHOTOMETRIC) in LABS
        plain = _plain_decoder(path, page)
        decode = plain or _general_decoder(path, page, number)
        if infrared := _infrared_page(file, number, page, path.stat().st_size):
            decode = _joined(decode, _plain_decoder(path, infrared[1]) or _general_decoder(path, *infrared[::-1]))
        return Source(
            "tiff",
            _size_of(page),
            decode,
            orientation=page.number(Tag.ORIENTATION, 1),
            profile=None if is_lab else page.data(Tag.PROFILE),
            xmp=page.data(Tag.XMP) or xmp,
            exif=exif,
            has_infrared=bool(infrared) or _has_infrared_sample(page),
            is_slow=not plain,
            is_linear=False if is_lab else page.number(Tag.SAMPLE_FORMAT) == FLOAT or None,
        )


def _size_of(page: Directory) -> Size:
    return Size(page.number(Tag.WIDTH), page.number(Tag.HEIGHT))


def _channels_of(page: Directory) -> int:
    """How many samples hold the picture. Any more are infrared, whatever the tags call them."""
    return {int(photometric): count for photometric, count in CHANNELS.items()}.get(page.number(Tag.PHOTOMETRIC, 1), 3)


def _has_infrared_sample(page: Directory) -> bool:
    is_scanned = page.number(Tag.PHOTOMETRIC) in (Photometric.BLACK_IS_ZERO, Photometric.RGB)
    return is_scanned and page.number(Tag.SAMPLES, 1) > _channels_of(page)


def _samples_used(page: Directory) -> int:
    return _channels_of(page) + _has_infrared_sample(page)


def _infrared_page(file: BinaryIO, number: int, picture: Directory, file_size: int) -> tuple[int, Directory] | None:
    """A later page of one channel, as large and as deep as the picture. One that is broken costs only the healing."""
    if _has_infrared_sample(picture):
        return None
    with suppress(EOFError, UnreadableScan):
        for later, page in islice(enumerate(read_pages(file)), number + 1, None):
            is_alike = all(page.number(tag) == picture.number(tag) for tag in (Tag.WIDTH, Tag.HEIGHT, Tag.BITS))
            if is_alike and page.number(Tag.SAMPLES, 1) == page.number(Tag.PHOTOMETRIC) == 1:
                _check_page(page, file_size)
                return later, page
    return None


def _joined(picture: Decode, infrared: Decode) -> Decode:
    return lambda window, most: np.concatenate([picture(window, most), infrared(window, most)], axis=2)


def _is_raw(first: Directory) -> bool:
    return Tag.DNG_VERSION in first.entries or any(
        page.number(Tag.PHOTOMETRIC) in (Photometric.SENSOR_MOSAIC, Photometric.LINEAR_RAW)
        or page.number(Tag.COMPRESSION) in RAW_COMPRESSIONS
        for page in (first, *first.children(Tag.SUB_DIRECTORIES))
    )


def _check_page(page: Directory, file_size: int) -> None:
    check_pixels(*_size_of(page))
    if (bits := page.number(Tag.BITS, 1)) not in (1, 2, 4, 8, 16, 32, 64):
        reason = _("This TIFF has %(bits)s bits a channel, which cannot be read here. Save it with 8 or 16.")
        raise UnreadableScan(reason % {"bits": bits})
    if page.number(Tag.COMPRESSION, UNCOMPRESSED) not in COMPRESSIONS:
        raise UnreadableScan(_("This TIFF has an unusual compression. Save it uncompressed, or with LZW or ZIP."))
    offsets = page.numbers(Tag.TILE_OFFSETS) or page.numbers(Tag.STRIP_OFFSETS)
    lengths = page.numbers(Tag.TILE_LENGTHS) or page.numbers(Tag.STRIP_LENGTHS)
    if not offsets or any(offset + length > file_size for offset, length in zip(offsets, lengths, strict=False)):
        raise UnreadableScan(_(DAMAGED))


def _plain_decoder(path: Path, page: Directory) -> Decode | None:
    """Scanners mostly write 16-bit rows as they are. Those need no library, and can be read from several threads."""
    size, samples, channels = _size_of(page), page.number(Tag.SAMPLES, 1), _samples_used(page)
    offsets, row_bytes = page.numbers(Tag.STRIP_OFFSETS), 2 * samples * size.width
    strip_bytes = row_bytes * page.number(Tag.ROWS_PER_STRIP, size.height)
    is_plain = (
        set(page.numbers(Tag.BITS)) == {16}
        and page.number(Tag.PHOTOMETRIC) in (Photometric.BLACK_IS_ZERO, Photometric.RGB)
        and all(page.number(tag, 1) == 1 for tag in (Tag.COMPRESSION, Tag.PLANAR, Tag.SAMPLE_FORMAT, Tag.FILL_ORDER))
        and channels <= samples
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
        return shrink_rows(read_rows, (height, width, samples), np.uint16, factor, READERS)[..., :channels]

    return decode


def _general_decoder(path: Path, page: Directory, number: int) -> Decode:
    photometric, channels = page.number(Tag.PHOTOMETRIC), _samples_used(page)
    views = [retag(page, changes) for changes in _retaggings(page)]

    def load() -> Image:
        options = STREAMED | {"unlimited": True}  # or libtiff refuses a large strip, and a large private tag
        if not views:
            return Image.tiffload(str(path), page=number, **options)
        first, *others = (Image.tiffload_source(view, **options) for view in views)
        return first.bandjoin(others) if others else first

    convert = partial(_from_lab, is_signed=photometric == Photometric.LAB) if photometric in LABS else _to_integers

    def decode(window: Box, most: float) -> Samples:
        image = load()
        return shrink_image(convert(image[:channels] if image.bands > channels else image), window, most)

    return decode


def _retaggings(page: Directory) -> list[Changes]:
    """The changes that make libvips hand over a page's samples as stored: one set for each image to be joined."""
    photometric = page.number(Tag.PHOTOMETRIC)
    if page.number(Tag.PLANAR) == SEPARATE_PLANES and Tag.TILE_OFFSETS in page.entries:  # which libvips refuses
        return [_as_grey_plane(page, plane) for plane in range(min(_samples_used(page), page.number(Tag.SAMPLES, 1)))]
    changes: Changes = {}
    if photometric in LABS:  # libvips 8.18 fails on 8-bit Lab
        changes[Tag.PHOTOMETRIC] = [Photometric.RGB]
    if PREMULTIPLIED in (extras := page.numbers(Tag.EXTRA_SAMPLES)):  # it would divide the picture by the infrared
        changes[Tag.EXTRA_SAMPLES] = [0] * len(extras)
    return [changes] if changes else []


def _as_grey_plane(page: Directory, plane: int) -> Changes:
    offsets, lengths = page.numbers(Tag.TILE_OFFSETS), page.numbers(Tag.TILE_LENGTHS)
    tiles = len(offsets) // page.number(Tag.SAMPLES, 1)
    return {
        Tag.PHOTOMETRIC: [min(page.number(Tag.PHOTOMETRIC), Photometric.BLACK_IS_ZERO)],
        Tag.SAMPLES: [1],
        Tag.PLANAR: [1],
        Tag.BITS: page.numbers(Tag.BITS)[:1],
        Tag.SAMPLE_FORMAT: page.numbers(Tag.SAMPLE_FORMAT)[:1],
        Tag.EXTRA_SAMPLES: [],
        Tag.TILE_OFFSETS: offsets[plane * tiles :][:tiles],
        Tag.TILE_LENGTHS: lengths[plane * tiles :][:tiles],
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
