"""Unpacks a stranger's ZIP. Its names are only ever compared: what is written has names of ours."""

import errno
import re
import shutil
import stat
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from darkroom.formats import MAX_BYTES
from decks.deck_files.contents import BadDeckFiles
from decks.deck_files.listing import check_count, is_clutter
from runtime.isolation import Progress
from translations import gettext as _

GIGABYTE = 2**30
LARGEST = 50 * GIGABYTE
# Pictures hardly shrink, and a TIFF to a third at best. Tables shrink a lot, but are small.
MOST_SWELLING = 20
SWELLING_ALLOWED_ANYWAY = 200 * 2**20

OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
ENCRYPTED, NAMES_IN_UTF_8 = 0x1, 0x800
UNICODE_PATH = 0x7075
SECOND_BYTE = re.compile(r"(?<=[^\0-\x7f])\\")  # of a Japanese or Chinese character, and no backslash


@dataclass
class Unzipper:
    scratch: Path
    reserve: int  # bytes to leave free there
    progress: Progress
    has_met_legacy_names: bool = False

    def unzip(self, path: Path) -> dict[str, Path]:
        """Where each of its files is now. Nothing is written until the whole has been checked."""
        try:
            with ZipFile(path) as archive:
                _check(archive.infolist(), path.stat().st_size, shutil.disk_usage(self.scratch).free - self.reserve)
                entries, folder, unpacked = _by_name(archive.infolist()), Path(mkdtemp(dir=self.scratch)), {}
                for number, (name, entry) in enumerate(entries.items()):
                    self.has_met_legacy_names |= _unicode_name(entry) is None
                    unpacked[name] = folder / f"unzipped-{number}"
                    with archive.open(entry) as packed, unpacked[name].open("wb") as file:
                        shutil.copyfileobj(packed, file)  # stops at the size that the entry declares
                    self.progress(number + 1, len(entries))
                return unpacked
        except (BadZipFile, zlib.error, EOFError, UnicodeDecodeError, NotImplementedError):
            reason = _("The ZIP is cut off or damaged. Copy or download it again, and import the new file.")
            raise BadDeckFiles(reason) from None


def _by_name(entries: Sequence[ZipInfo]) -> dict[str, ZipInfo]:
    named: dict[str, ZipInfo] = {}
    for entry in entries:
        if not is_clutter(name := _name(entry)) and named.setdefault(name, entry).CRC != entry.CRC:
            reason = _("The ZIP has two different files named “%(name)s”. Rename one, and pack it again.")
            raise BadDeckFiles(reason % {"name": name[:200]})
    return named


def _check(entries: Sequence[ZipInfo], packed_size: int, free_space: int) -> None:
    check_count(len(entries))
    size = sum(entry.file_size for entry in entries)
    if size > (limit := min(LARGEST, SWELLING_ALLOWED_ANYWAY + MOST_SWELLING * packed_size)):
        reason = _(
            "The ZIP is too large when unpacked: %(size)s MB, where a ZIP of its size may hold %(limit)s MB. "
            "Pack just the pictures and their tables."
        )
        raise BadDeckFiles(reason % {"size": f"{size // 2**20:,}", "limit": f"{limit // 2**20:,}"})
    for entry in entries:
        _check_entry(entry)
    if size > free_space:
        reason = _("The site's disk has no room to unpack %(size)s MB")
        raise OSError(errno.ENOSPC, reason % {"size": f"{size // 2**20:,}"})  # no fault of the ZIP's: a job waits


def _check_entry(entry: ZipInfo) -> None:
    name = _name(entry)[:200]
    if OUTSIDE.search(_name(entry)) or stat.S_ISLNK(entry.external_attr >> 16):
        reason = _("The ZIP names a path outside itself, “%(name)s”. Pack the deck’s folder again.")
        raise BadDeckFiles(reason % {"name": name})
    if entry.header_offset < 0:
        raise BadZipFile
    if entry.file_size > MAX_BYTES:
        reason = _("The ZIP is too large when unpacked: “%(name)s” has more than %(limit)d GB.")
        raise BadDeckFiles(reason % {"name": name, "limit": MAX_BYTES // GIGABYTE})
    if entry.flag_bits & ENCRYPTED:
        raise BadDeckFiles(_("The ZIP has a password. Pack it again without one."))
    if entry.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:  # the others cannot be unpacked a little at a time
        raise BadDeckFiles(
            _("The ZIP is packed by an unusual method. Pack it again with Deflate, or import the folder.")
        )


def _name(entry: ZipInfo) -> str:
    """One in an unnamed code page stays as the format reads it, in that of DOS. That is right for most western ones."""
    name = _unicode_name(entry) or SECOND_BYTE.sub("%5c", entry.orig_filename)
    return name.partition("\0")[0].replace("\\", "/")


def _unicode_name(entry: ZipInfo) -> str | None:
    if entry.flag_bits & NAMES_IN_UTF_8:
        return entry.orig_filename
    written = entry.orig_filename.encode("cp437")
    try:
        return (_unicode_path(entry.extra, written) or written).decode()  # macOS writes UTF-8 without saying so
    except UnicodeDecodeError:
        return None


def _unicode_path(extra: bytes, written: bytes) -> bytes | None:
    """Info-ZIP's field, which `zipfile` reads only from Python 3.12. Its checksum shows that it is still the name."""
    beginning = struct.pack("<BI", 1, zlib.crc32(written))
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == UNICODE_PATH and field.startswith(beginning):
            return field.removeprefix(beginning)
    return None
