"""TIFF, in the many forms that scanners write, and the raw files that begin like one."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from darkroom.errors import UnreadableScan
from darkroom.formats import DAMAGED, check_pixels
from darkroom.reading import tiff_pages
from darkroom.reading.source import Decode, Source
from darkroom.reading.tiff_decoding import LABS, PACKED_BITS, decoder_of
from darkroom.reading.tiff_pages import UNCOMPRESSED, channels_of, samples_used, size_of
from darkroom.reading.tiff_rewriting import extract_exif
from darkroom.reading.tiff_tags import Directory, Tag, read_pages
from translations import gettext as _

COMPRESSIONS = {UNCOMPRESSED, 2, 3, 4, 5, 6, 7, 8, 32773, 32946, 50001}  # fax, LZW, JPEG, Deflate, PackBits, WebP
FLOAT = 3


def open_tiff(path: Path, old_reading: bool = False) -> Source:
    """The old reading looks into no sub-directory, and leaves every DNG to LibRaw."""
    with path.open("rb") as file:
        first = next(read_pages(file))
        xmp, exif = first.data(Tag.XMP), extract_exif(first)
        if old_reading:
            if tiff_pages.is_raw([first, *first.children(Tag.SUB_DIRECTORIES)]):
                return _open_raw(path, xmp, exif)
            return _open_page(path, tiff_pages.first_full_page(read_pages(file)) or first, None, xmp, exif)
        pages = tiff_pages.all_pages(file)
        page = tiff_pages.main_page(pages)
        is_bare_light = tiff_pages.is_bare_light(page, first)
        if tiff_pages.is_raw(pages) and not is_bare_light:
            return _open_raw(path, xmp, exif)
        if tiff_pages.is_thumbnail(page):
            raise UnreadableScan(
                _("Only a small preview can be read in this file. Export it as a TIFF or JPEG and upload that.")
            )
        source = _open_page(path, page, tiff_pages.infrared_page(pages, page), xmp, exif)
        if page.is_child:  # what is said of the whole file is said in its first page
            orientation = page.number(Tag.ORIENTATION, first.number(Tag.ORIENTATION, 1))
            source = replace(source, orientation=orientation, profile=source.profile or first.data(Tag.PROFILE))
        return replace(source, format="raw", profile=None, is_linear=True) if is_bare_light else source


def _open_raw(path: Path, xmp: bytes | None, exif: bytes) -> Source:
    from darkroom.reading.raw import open_raw  # which loads LibRaw

    return open_raw(path, xmp, exif)


def _open_page(path: Path, page: Directory, infrared: Directory | None, xmp: bytes | None, exif: bytes) -> Source:
    if refusal := _objection_to(page, path):
        raise UnreadableScan(refusal)
    decode = decoder_of(path, page)
    has_infrared = samples_used(page) > channels_of(page)
    if infrared and not _objection_to(infrared, path):  # one that is broken costs only the healing
        decode, has_infrared = _joined(decode, decoder_of(path, infrared)), True
    is_lab = page.number(Tag.PHOTOMETRIC) in LABS
    return Source(
        "tiff",
        size_of(page),
        decode,
        orientation=page.number(Tag.ORIENTATION, 1),
        profile=None if is_lab else page.data(Tag.PROFILE),
        xmp=page.data(Tag.XMP) or xmp,
        exif=exif,
        has_infrared=has_infrared,
        is_slow=page.number(Tag.COMPRESSION, UNCOMPRESSED) != UNCOMPRESSED or page.number(Tag.BITS) in PACKED_BITS,
        is_linear=False if is_lab else page.number(Tag.SAMPLE_FORMAT) == FLOAT or None,
    )


def _joined(picture: Decode, infrared: Decode) -> Decode:
    return lambda window, most: np.concatenate([picture(window, most), infrared(window, most)], axis=2)


def _objection_to(page: Directory, path: Path) -> str | None:
    check_pixels(*size_of(page))
    bits, is_tiled = page.number(Tag.BITS, 1), Tag.TILE_OFFSETS in page.entries
    if bits not in (1, 2, 4, 8, 16, 32, 64) and (bits not in PACKED_BITS or is_tiled):
        reason = _("This TIFF has %(bits)s bits a channel, in a form that cannot be read here. Save it with 8 or 16.")
        return reason % {"bits": bits}
    if page.number(Tag.COMPRESSION, UNCOMPRESSED) not in COMPRESSIONS:
        return _("This TIFF has an unusual compression. Save it uncompressed, or with LZW or ZIP.")
    offsets = page.numbers(Tag.TILE_OFFSETS) or page.numbers(Tag.STRIP_OFFSETS)
    lengths = page.numbers(Tag.TILE_LENGTHS) or page.numbers(Tag.STRIP_LENGTHS)
    file_size = path.stat().st_size
    if not offsets or any(offset + length > file_size for offset, length in zip(offsets, lengths, strict=False)):
        return _(DAMAGED)
    return None
