"""A TIFF's directories, read without its pixels and without any value that nobody asks for."""

import os
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import BinaryIO, NamedTuple

import numpy as np

MOST_PAGES = 64
MOST_ENTRIES = 4096
LONGEST_VALUE = 16 * 1024**2
RATIONAL = 5

# The numpy type of each TIFF type. A rational is two integers.
TYPES = {1: "u1", 2: "u1", 3: "u2", 4: "u4", 5: "u8", 6: "i1", 7: "u1", 8: "i2", 9: "i4", 10: "i8", 11: "f4", 12: "f8"}
TYPES |= {13: "u4", 16: "u8", 17: "i8", 18: "u8"}


class Tag(IntEnum):
    SUBFILE_TYPE = 254
    WIDTH = 256
    HEIGHT = 257
    BITS = 258
    COMPRESSION = 259
    PHOTOMETRIC = 262
    FILL_ORDER = 266
    DESCRIPTION = 270
    MAKE = 271
    MODEL = 272
    STRIP_OFFSETS = 273
    ORIENTATION = 274
    SAMPLES = 277
    ROWS_PER_STRIP = 278
    STRIP_LENGTHS = 279
    PLANAR = 284
    TILE_OFFSETS = 324
    TILE_LENGTHS = 325
    SUB_DIRECTORIES = 330
    EXTRA_SAMPLES = 338
    SAMPLE_FORMAT = 339
    XMP = 700
    PHOTOSHOP = 34377
    EXIF = 34665
    PROFILE = 34675
    LAYERS = 37724
    DNG_VERSION = 50706
    LINEARISATION = 50712
    BLACK_LEVEL = 50714
    WHITE_LEVEL = 50717
    NEUTRAL = 50728


class Entry(NamedTuple):
    type: int
    length: int  # in values, not bytes
    position: int  # of its values in the file


@dataclass(frozen=True, slots=True)
class Directory:
    """One page's tags. Reading past the end of the file raises EOFError."""

    file: BinaryIO
    order: str  # "<" or ">"
    is_big: bool
    entries: dict[int, Entry]
    following: int
    is_child: bool = False

    def data(self, tag: int) -> bytes | None:
        """A tag's bytes, or None if they are absent, out of reach or absurdly many."""
        if not (entry := self.entries.get(tag)):
            return None
        size = entry.length * np.dtype(TYPES[entry.type]).itemsize
        try:
            return _read(self.file, entry.position, size) if size <= LONGEST_VALUE else None
        except EOFError:
            return None

    def numbers(self, tag: int) -> list[int]:
        data = self.data(tag)
        return list(map(int, np.frombuffer(data, self.order + TYPES[self.entries[tag].type]))) if data else []

    def number(self, tag: int, default: int = 0) -> int:
        return next(iter(self.numbers(tag)), default)

    def fractions(self, tag: int) -> list[float]:
        if tag not in self.entries or self.entries[tag].type != RATIONAL:
            return list(self.numbers(tag))
        return [above / (below or 1) for above, below in struct.iter_unpack(self.order + "II", self.data(tag) or b"")]

    def children(self, tag: int) -> Iterator["Directory"]:
        """The directories that a tag points to. Broken ones are passed over."""
        for offset in self.numbers(tag)[:MOST_PAGES]:
            try:
                yield replace(_read_directory(self.file, self.order, self.is_big, offset), is_child=True)
            except EOFError:
                continue


def read_pages(file: BinaryIO) -> Iterator[Directory]:
    header = _read(file, 0, 16)
    order = "<" if header.startswith(b"II") else ">"
    is_big = b"+" in header[2:4]
    (offset,) = struct.unpack_from(order + "Q", header, 8) if is_big else struct.unpack_from(order + "I", header, 4)
    for _ in range(MOST_PAGES):  # the chain may be a loop
        yield (page := _read_directory(file, order, is_big, offset))
        if not (offset := page.following):
            return


def _read_directory(file: BinaryIO, order: str, is_big: bool, offset: int) -> Directory:
    counter, record, pointer = (
        struct.Struct(order + code) for code in (("Q", "HHQQ", "Q") if is_big else ("H", "HHII", "I"))
    )
    count = min(counter.unpack(_read(file, offset, counter.size))[0], MOST_ENTRIES)
    start = offset + counter.size
    entries = {}
    for index, (tag, type, length, target) in enumerate(record.iter_unpack(_read(file, start, count * record.size))):
        if type in TYPES:
            is_inline = length * np.dtype(TYPES[type]).itemsize <= pointer.size
            entries[tag] = Entry(
                type, length, start + (index + 1) * record.size - pointer.size if is_inline else target
            )
    (following,) = pointer.unpack(file.read(pointer.size).ljust(pointer.size, b"\0"))
    return Directory(file, order, is_big, entries, following)


def _read(file: BinaryIO, position: int, size: int) -> bytes:
    if not 0 <= position <= file.seek(0, os.SEEK_END) - size:
        raise EOFError
    file.seek(position)
    return file.read(size)
