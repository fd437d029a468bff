import hashlib
import json
import zlib
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.migrations.loader import MigrationLoader

from curation.models import Call
from decks.models import Deck
from members.models import User
from photocracy.backup import DATABASE, FILES, FORMAT, MANIFEST, VERSION, BadBackup
from runtime import snapshots
from runtime.models import Hold
from runtime.scratch import scratch_folder

NEWER = "It was made by a newer version of Photocracy. Upgrade this site first."


def restore_backup(source: Path) -> int:
    """Check a backup and fill an empty site from it. Returns the number of stored files."""
    if any(model.objects.exists() for model in (User, Call, Deck)):
        raise BadBackup("This site already has members, calls or decks. Restore into an empty one.")
    try:
        with ZipFile(source) as archive, scratch_folder(settings.DATA_FOLDER) as folder:
            stored = [name for name in _checked_names(archive) if name != DATABASE]
            with snapshots.opened(Path(archive.extract(DATABASE, folder))):
                _bring_up_to_date()
                Hold.objects.using(snapshots.COPY).all().delete()  # no backup of this site is running
                for name in stored:
                    with archive.open(name) as entry:
                        default_storage.save(name.removeprefix(FILES), File(entry))
                snapshots.copy_rows(snapshots.COPY, DEFAULT_DB_ALIAS)  # last: a restore that is cut short can be rerun
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise BadBackup(f"It is damaged, cut off, or no backup at all ({error}).") from None
    return len(stored)


def _checked_names(archive: ZipFile) -> list[str]:
    digests = _read_digests(archive)
    for name, digest in digests.items():
        if name != DATABASE and not _is_inside_files(name):
            raise BadBackup(f"It names {name!r}, which lies outside a site's files.")
        try:
            with archive.open(name) as entry:
                is_intact = hashlib.file_digest(entry, "sha256").hexdigest() == digest  # type: ignore[arg-type]
        except KeyError:
            raise BadBackup(f"It is damaged: {name} is missing.") from None
        if not is_intact:
            raise BadBackup(f"It is damaged: {name} has changed.")
    return list(digests)


def _read_digests(archive: ZipFile) -> dict[str, str]:
    try:
        manifest = json.loads(archive.read(MANIFEST))
    except (KeyError, ValueError):
        manifest = None
    match manifest:
        case {"format": str(format), "version": int(version)} if format == FORMAT and version > VERSION:
            raise BadBackup(NEWER)
        case {"format": str(format), "sha256": dict(digests)} if format == FORMAT and DATABASE in digests:
            return digests
    raise BadBackup("It is not a backup of a Photocracy site.")


def _is_inside_files(name: str) -> bool:
    path = PurePosixPath(name)
    return name.startswith(FILES) and str(path) == name and ".." not in path.parts and "\\" not in name


def _bring_up_to_date() -> None:
    try:
        loader = MigrationLoader(connections[snapshots.COPY])
    except DatabaseError as error:
        raise BadBackup(f"Its database cannot be read ({error}).") from None
    if snapshots.is_from_a_newer_version(loader):
        raise BadBackup(NEWER)
    snapshots.migrate_copy()
