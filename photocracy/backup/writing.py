import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from django.core.files.storage import default_storage
from django.utils import timezone

from photocracy.backup import DATABASE, FILES, FORMAT, MANIFEST, VERSION
from runtime import files
from runtime.snapshots import take_snapshot


def write_backup(target: Path) -> int:
    """Returns the number of stored files. An earlier backup of that name is replaced only by a finished one."""
    with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder, files.nothing_deleted() as keep_holding:
        snapshot, draft = Path(folder) / DATABASE, Path(folder) / "draft"
        # A file is stored before the row that names it, so the files listed after the snapshot include all of its own.
        take_snapshot(snapshot)
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            with ZipFile(output, "w") as archive:
                with snapshot.open("rb") as database:
                    digests = {DATABASE: _add(archive, DATABASE, database)}
                for name in files.walk():
                    keep_holding()
                    with suppress(FileNotFoundError), default_storage.open(name) as file:  # no row names what went
                        digests[FILES + name] = _add(archive, FILES + name, file)
                manifest = {"format": FORMAT, "version": VERSION, "made": timezone.now().isoformat(), "sha256": digests}
                archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
            output.flush()
            os.fsync(output.fileno())
        draft.replace(target)
    return len(digests) - 1


def _add(archive: ZipFile, name: str, source: IO[bytes]) -> str:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as entry:
        while block := source.read(files.BLOCK_BYTES):
            digest.update(block)
            entry.write(block)
    return digest.hexdigest()
