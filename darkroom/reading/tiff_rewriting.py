"""Write TIFF directories: to lift a file's EXIF out, and to show libvips a page in terms that it understands."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyvips

from darkroom.reading.tiff_tags import TYPES, Directory, Tag

LONG, LONG8 = 4, 16
LONGEST_EXIF_VALUE = 65535
UNUSED = (Tag.SUB_DIRECTORIES, Tag.XMP, Tag.EXIF, Tag.PROFILE, Tag.PHOTOSHOP, Tag.LAYERS)  # in decoding; some are huge

Changes = dict[Tag, list[int]]
Fields = dict[int, tuple[int, int, bytes | int]]  # by tag: type, length, and the values or where they already are


def extract_exif(page: Directory) -> bytes:
    """The block that a JPEG would carry: a TIFF keeps the same tags among its own."""
    main = _copy_fields(page, [Tag.DESCRIPTION, Tag.MAKE, Tag.MODEL])
    exif = next(page.children(Tag.EXIF), None)
    photo = _pack(_copy_fields(exif, list(exif.entries)) if exif else {}, page.order, is_big=False, start=8)
    main[Tag.EXIF] = (LONG, 1, struct.pack(page.order + "I", 8))
    start = 8 + len(photo)
    return b"Exif\0\0" + _header(page.order, False, start) + photo + _pack(main, page.order, False, start)


@dataclass(frozen=True, slots=True)
class Retagged:
    """A page, to be shown to libvips as the only one of its file."""

    path: Path
    fields: Fields
    order: str
    is_big: bool

    @classmethod
    def of(cls, path: Path, page: Directory) -> Self:
        return cls(
            path, {tag: _refer_to(page, tag) for tag in page.entries if tag not in UNUSED}, page.order, page.is_big
        )

    def view(self, changes: Changes) -> pyvips.Source:
        """With some tags changed, or removed by an empty list. Keep it for as long as its image is being read."""
        type, fields = LONG8 if self.is_big else LONG, dict(self.fields)
        for tag, values in changes.items():
            fields[tag] = (type, len(values), np.array(values, self.order + TYPES[type]).tobytes())
        end = self.path.stat().st_size
        directory = _pack({tag: field for tag, field in fields.items() if field[1]}, self.order, self.is_big, end)
        patched = _Patched(self.path, _header(self.order, self.is_big, end), end, directory)
        source = pyvips.SourceCustom()
        source.signal_connect("read", patched.read_into)  # `on_read` would copy each strip twice more
        source.on_seek(patched.seek)
        return source


@dataclass(slots=True)
class _Patched:
    """A file as it would be with another header, and a directory after its end."""

    path: Path
    header: bytes
    end: int
    directory: bytes
    position: int = 0

    def read_into(self, buffer: memoryview) -> int:
        room, start = memoryview(buffer), self.position
        count = _copy_into(room, self.header[start:])
        with self.path.open("rb") as file:  # libvips would not tell us when to close it
            file.seek(min(start + count, self.end))
            count += file.readinto(room[count:])
        count += _copy_into(room[count:], self.directory[max(0, start - self.end) :])
        self.position += count
        return count

    def seek(self, offset: int, whence: int) -> int:
        self.position = max(0, offset + (0, self.position, self.end + len(self.directory))[whence])
        return self.position


def _copy_into(room: memoryview, data: bytes) -> int:
    count = min(len(room), len(data))
    room[:count] = data[:count]
    return count


def _copy_fields(directory: Directory, tags: Sequence[int]) -> Fields:
    short = [tag for tag in tags if tag in directory.entries and directory.entries[tag].length <= LONGEST_EXIF_VALUE]
    return {tag: (*directory.entries[tag][:2], data) for tag in short if (data := directory.data(tag))}


def _refer_to(page: Directory, tag: int) -> tuple[int, int, bytes | int]:
    type, length, position = page.entries[tag]
    is_inline = length * np.dtype(TYPES[type]).itemsize <= (8 if page.is_big else 4)
    return type, length, (page.data(tag) or b"") if is_inline else position


def _header(order: str, is_big: bool, first: int) -> bytes:
    mark = b"II" if order == "<" else b"MM"
    return mark + (struct.pack(order + "HHHQ", 43, 8, 0, first) if is_big else struct.pack(order + "HI", 42, first))


def _pack(fields: Fields, order: str, is_big: bool, start: int) -> bytes:
    """A directory for the position `start`, followed by the values that do not fit in it."""
    counter, word = ("Q", "Q") if is_big else ("H", "I")
    pointer = struct.Struct(order + word)
    table, overflow = struct.pack(order + counter, len(fields)), b""
    end = start + len(table) + len(fields) * (4 + 2 * pointer.size) + pointer.size
    for tag, (type, length, value) in sorted(fields.items()):
        if isinstance(value, int):
            slot = pointer.pack(value)
        elif len(value) <= pointer.size:
            slot = value.ljust(pointer.size, b"\0")
        else:
            slot, overflow = pointer.pack(end + len(overflow)), overflow + value
        table += struct.pack(order + "HH" + word, tag, type, length) + slot
    return table + pointer.pack(0) + overflow
