"""Which of a TIFF's pages and sub-directories hold the picture and its infrared, and what their samples are."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import BinaryIO

from darkroom.geometry import Size
from darkroom.reading.tiff_tags import Directory, Tag, read_pages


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
UNCOMPRESSED = 1
RAW_COMPRESSIONS = {32767, 32769, 32770, 32772, 34713, 65000, 65535}  # Sony, Epson, Samsung, Nikon, Kodak, Pentax
PREVIEW, MASK = 0b1, 0b100  # bits of the subfile type
LONGEST_THUMBNAIL = 640


def all_pages(file: BinaryIO) -> list[Directory]:
    """Each page, followed by its sub-directories. A chain that breaks after the picture does no harm."""
    pages: list[Directory] = []
    try:
        for page in read_pages(file):
            pages += [page, *page.children(Tag.SUB_DIRECTORIES)]
    except EOFError:
        if not pages or is_thumbnail(main_page(pages)):
            raise
    return pages


def first_full_page(pages: Iterable[Directory]) -> Directory | None:
    return next((page for page in pages if not page.number(Tag.SUBFILE_TYPE) & (PREVIEW | MASK)), None)


def main_page(pages: Sequence[Directory]) -> Directory:
    """The first picture, unless that is a small copy of a later one: not every preview is marked as one."""
    first = first_full_page(pages) or pages[0]
    width, height = size_of(first)

    def is_enlargement(page: Directory) -> bool:
        across, down = size_of(page)
        is_alike = abs(across * height - down * width) < 0.1 * across * height
        is_behind_a_thumbnail = is_thumbnail(first) or page.is_child
        return across >= 2 * width and (is_alike or is_behind_a_thumbnail) and not page.number(Tag.SUBFILE_TYPE) & MASK

    return max(filter(is_enlargement, pages), key=size_of, default=first)


def is_thumbnail(page: Directory) -> bool:
    """It stands for a picture that lies elsewhere."""
    is_small = max(size_of(page)) <= LONGEST_THUMBNAIL
    children = len(page.numbers(Tag.SUB_DIRECTORIES))
    if page.number(Tag.SUBFILE_TYPE) & PREVIEW:
        return is_small or bool(children)
    return is_small and len(list(page.children(Tag.SUB_DIRECTORIES))) < children


def is_raw(pages: Sequence[Directory]) -> bool:
    return Tag.DNG_VERSION in pages[0].entries or any(
        page.number(Tag.PHOTOMETRIC) in (Photometric.SENSOR_MOSAIC, Photometric.LINEAR_RAW)
        or page.number(Tag.COMPRESSION) in RAW_COMPRESSIONS
        for page in pages
    )


def is_bare_light(page: Directory, first: Directory) -> bool:
    """A scanner's DNG has nothing for a raw converter to do, and LibRaw would drop its infrared."""
    return (
        page.number(Tag.PHOTOMETRIC) == Photometric.LINEAR_RAW
        and page.number(Tag.COMPRESSION, UNCOMPRESSED) == UNCOMPRESSED
        and (page.number(Tag.BITS), page.number(Tag.SAMPLE_FORMAT, 1)) == (16, 1)
        and page.number(Tag.WHITE_LEVEL, 65535) == 65535
        and not any(page.fractions(Tag.BLACK_LEVEL))
        and Tag.LINEARISATION not in page.entries
        and len(set(first.fractions(Tag.NEUTRAL))) <= 1
    )


def infrared_page(pages: Sequence[Directory], picture: Directory) -> Directory | None:
    """Another of one channel, as large and as deep as the picture."""
    if samples_used(picture) > channels_of(picture):
        return None
    for page in pages[pages.index(picture) + 1 :]:
        is_alike = all(page.number(tag) == picture.number(tag) for tag in (Tag.WIDTH, Tag.HEIGHT, Tag.BITS))
        if is_alike and page.number(Tag.SAMPLES, 1) == 1 and photometric_of(page) == Photometric.BLACK_IS_ZERO:
            return page
    return None


def size_of(page: Directory) -> Size:
    return Size(page.number(Tag.WIDTH), page.number(Tag.HEIGHT))


def photometric_of(page: Directory) -> int:
    """A DNG's linear samples are plain grey or RGB."""
    photometric = page.number(Tag.PHOTOMETRIC, Photometric.BLACK_IS_ZERO)
    if photometric == Photometric.LINEAR_RAW:
        return Photometric.RGB if page.number(Tag.SAMPLES, 1) >= 3 else Photometric.BLACK_IS_ZERO
    return photometric


def channels_of(page: Directory) -> int:
    """How many samples hold the picture."""
    return {int(photometric): count for photometric, count in CHANNELS.items()}.get(photometric_of(page), 3)


def samples_used(page: Directory) -> int:
    """The next after the picture's may be infrared, whatever the tags call it."""
    is_scanned = photometric_of(page) in (Photometric.BLACK_IS_ZERO, Photometric.RGB)
    return channels_of(page) + (is_scanned and page.number(Tag.SAMPLES, 1) > channels_of(page))
