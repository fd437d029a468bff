"""Copies the database with the tables that it has, so that the version which made them can restore it."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from django.core.files.storage import default_storage
from django.utils import timezone

from decks.models import Plate
from photocracy.backup import DATABASE, FILES, FORMAT, MANIFEST, VERSION
from runtime import files
from runtime.database import migration_lock
from runtime.scratch import scratch_folder
from runtime.snapshots import take_snapshot


def write_backup(target: Path) -> int:
    """Returns the number of stored files."""
    with _draft_of(target) as draft, files.nothing_deleted() as keep_holding:
        with migration_lock():
            take_snapshot(draft.with_name(DATABASE))

        def names() -> Iterator[str]:
            # A file is stored before the row that names it, so those listed after the snapshot include all of its own.
            for name in files.walk():
                keep_holding()
                if not name.startswith(f"{Plate.FOLDER}/"):  # they only save time
                    yield name

        return _pack(draft, draft.with_name(DATABASE), names())


def write_database_backup(target: Path) -> None:
    """A backup with no files. Restoring it leaves those in the store as they are."""
    with _draft_of(target) as draft:
        take_snapshot(draft.with_name(DATABASE))
        _pack(draft, draft.with_name(DATABASE), [])


def write_database(target: Path) -> None:
    with _draft_of(target) as draft:
        take_snapshot(draft)


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """The name is only ever that of a finished file, so an earlier backup outlasts one that fails."""
    with scratch_folder(target.parent) as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)


def _pack(path: Path, snapshot: Path, names: Iterable[str]) -> int:
    with ZipFile(path, "w") as archive:
        with snapshot.open("rb") as database:
            digests = {DATABASE: _add(archive, DATABASE, database)}
        for name in names:
            with suppress(FileNotFoundError), default_storage.open(name) as file:  # no row names what went
                digests[FILES + name] = _add(archive, FILES + name, file)
        manifest = {"format": FORMAT, "version": VERSION, "made": timezone.now().isoformat(), "sha256": digests}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return len(digests) - 1


def _add(archive: ZipFile, name: str, source: IO[bytes]) -> str:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as entry:
        while block := source.read(files.BLOCK_BYTES):
            digest.update(block)
            entry.write(block)
    return digest.hexdigest()
