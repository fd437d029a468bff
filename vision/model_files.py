"""Which model it is, and fetching its files from the model hub."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import Request, urlopen

from filelock import FileLock

from translations import gettext as _


class File(NamedTuple):
    name: str
    size: int
    sha256: str


NAME = "google/siglip-base-patch16-224"
REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
PIECES = File("spiece.model", 798_330, "1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec")
WEIGHTS = File("model.safetensors", 812_672_320, "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8")
FILES = (PIECES, WEIGHTS)
BYTES = sum(file.size for file in FILES)

HUB = "https://huggingface.co"
BLOCK_BYTES = 2**20
PATIENCE_SECONDS = 60

Progress = Callable[[int, int], None]  # is told how many bytes are there, and of how many


class FetchFailed(Exception):
    """Its sentence says why. Another try goes on from where this one stopped."""


def is_in(folder: Path) -> bool:
    return all(_size(folder / file.name) == file.size for file in FILES)


def address() -> str:
    """`HF_ENDPOINT` is how all of the hub's clients are told of a mirror."""
    return f"{(os.environ.get('HF_ENDPOINT') or HUB).rstrip('/')}/{NAME}/resolve/{REVISION}"


def fetch(folder: Path, files: tuple[File, ...], source: str, spare_bytes: int, progress: Progress) -> None:
    """Bring what is missing or damaged, leaving so much of the disk free. A file gets its name once it is checked."""
    total, done = sum(file.size for file in files), 0
    try:
        missing = [file for file in files if not _is_intact(folder / file.name, file)]
        if not missing:
            return  # and the folder need not be writable
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "fetching.lock"):
            for file in files:
                if file in missing and not _is_intact(folder / file.name, file):  # another process may have been first
                    for size in _fetch_one(folder, file, source, spare_bytes):
                        progress(done + size, total)
                done += file.size
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", None) or error
        raise FetchFailed(_("The model could not be fetched: %(cause)s.") % {"cause": cause}) from None


def _fetch_one(folder: Path, file: File, source: str, spare_bytes: int) -> Iterator[int]:
    """Yields how many of its bytes are there."""
    part = folder / f"{file.name}.part"
    if (lacking := file.size - _size(part)) > 0:
        if (short := lacking + spare_bytes - shutil.disk_usage(folder).free) > 0:
            raise FetchFailed(_("The model needs %(size)d MB more of free disk space.") % {"size": short // 10**6 + 1})
        yield from _download(f"{source}/{file.name}", part, file.size)
    if _size(part) < file.size:
        raise FetchFailed(_("The download was cut off."))
    if not _is_intact(part, file):
        part.unlink()
        raise FetchFailed(_("What arrived as %(name)s has the wrong checksum, and was deleted.") % {"name": file.name})
    part.replace(folder / file.name)


def _download(url: str, part: Path, size: int) -> Iterator[int]:
    request = Request(url, headers={"Range": f"bytes={_size(part)}-"})
    with (
        urlopen(request, timeout=PATIENCE_SECONDS) as response,
        part.open("ab" if response.status == HTTPStatus.PARTIAL_CONTENT else "wb") as target,
    ):
        while block := response.read(min(BLOCK_BYTES, size - target.tell())):
            target.write(block)
            target.flush()  # whoever hears of it may end this process
            yield target.tell()
        os.fsync(target.fileno())


def _is_intact(path: Path, file: File) -> bool:
    if _size(path) != file.size:
        return False
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == file.sha256


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
