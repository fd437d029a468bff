"""Unpacks a stranger's ZIP. Its names are only ever compared: what is written has names of ours."""

import errno
import re
import shutil
import stat
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from darkroom.formats import MAX_BYTES
from decks.parcels.contents import BadParcel
from decks.parcels.listing import check_count, is_clutter
from phrases import gettext as _
from runtime.isolation import Progress

GIGABYTE = 2**30
LARGEST = 50 * GIGABYTE
# Pictures hardly shrink, and a TIFF to a third at best. Tables shrink a lot, but are small.
MOST_SWELLING = 20
SWELLING_ALLOWED_ANYWAY = 200 * 2**20

OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
ENCRYPTED, NAMES_IN_UTF_8 = 0x1, 0x800


def unzip(path: Path, scratch: Path, reserve: int, progress: Progress) -> dict[str, Path]:
    """Where each of its files is now. Nothing is written until the whole has been checked."""
    try:
        with ZipFile(path) as archive:
            _check(archive.infolist(), path.stat().st_size, shutil.disk_usage(scratch).free - reserve)
            folder = Path(mkdtemp(dir=scratch))
            entries = [entry for entry in archive.infolist() if not is_clutter(_name(entry))]
            unpacked = {}
            for number, entry in enumerate(entries):
                unpacked[_name(entry)] = folder / f"unzipped-{number}"
                with archive.open(entry) as packed, unpacked[_name(entry)].open("wb") as file:
                    shutil.copyfileobj(packed, file)  # stops at the size that the entry declares
                progress(number + 1, len(entries))
            return unpacked
    except (BadZipFile, zlib.error, EOFError, UnicodeDecodeError, NotImplementedError):
        reason = _("The ZIP is cut off or damaged. Copy or download it again, and import the new file.")
        raise BadParcel(reason) from None


def _check(entries: Sequence[ZipInfo], packed_size: int, free_space: int) -> None:
    check_count(len(entries))
    size = sum(entry.file_size for entry in entries)
    if size > (limit := min(LARGEST, SWELLING_ALLOWED_ANYWAY + MOST_SWELLING * packed_size)):
        reason = _(
            "The ZIP is too large when unpacked: %(size)s MB, where a ZIP of its size may hold %(limit)s MB. "
            "Pack just the pictures and their tables."
        )
        raise BadParcel(reason % {"size": f"{size // 2**20:,}", "limit": f"{limit // 2**20:,}"})
    for entry in entries:
        _check_entry(entry)
    if size > free_space:
        reason = _("The site's disk has no room to unpack %(size)s MB")
        raise OSError(errno.ENOSPC, reason % {"size": f"{size // 2**20:,}"})  # no fault of the ZIP's: a job waits


def _check_entry(entry: ZipInfo) -> None:
    name = _name(entry)[:200]
    if OUTSIDE.search(_name(entry)) or stat.S_ISLNK(entry.external_attr >> 16):
        reason = _("The ZIP names a path outside itself, “%(name)s”. Pack the deck’s folder again.")
        raise BadParcel(reason % {"name": name})
    if entry.header_offset < 0:
        raise BadZipFile
    if entry.file_size > MAX_BYTES:
        reason = _("The ZIP is too large when unpacked: “%(name)s” has more than %(limit)d GB.")
        raise BadParcel(reason % {"name": name, "limit": MAX_BYTES // GIGABYTE})
    if entry.flag_bits & ENCRYPTED:
        raise BadParcel(_("The ZIP has a password. Pack it again without one."))
    if entry.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:  # the others cannot be unpacked a little at a time
        raise BadParcel(_("The ZIP is packed by an unusual method. Pack it again with Deflate, or import the folder."))


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & NAMES_IN_UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")
