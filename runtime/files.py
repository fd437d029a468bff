"""Stored files, on disk or in S3."""

import posixpath
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.base import ContentFile, File
from django.core.files.storage import FileSystemStorage, default_storage
from django.utils import timezone

from runtime.jobs import durable
from runtime.models import Hold
from runtime.storage import FinishedFile

BLOCK_BYTES = 2**20
HOLD = timedelta(hours=1)


def write(name: str, content: bytes) -> None:
    default_storage.save(name, ContentFile(content))


def store(name: str, path: Path) -> None:
    with path.open("rb") as file:
        default_storage.save(name, File(file))


def store_finished(name: str, path: Path) -> None:
    """For a file that nothing will write to again, which the disk then need not copy."""
    with path.open("rb") as file:
        default_storage.save(name, FinishedFile(file))


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())


def walk(folder: str = "") -> Iterator[str]:
    """The name of every stored file."""
    with suppress(FileNotFoundError):
        folders, names = default_storage.listdir(folder)
        yield from (posixpath.join(folder, name) for name in names if not name.startswith("."))
        for inner in folders:
            if not inner.startswith("."):
                yield from walk(posixpath.join(folder, inner))


def free_bytes() -> int | None:
    """None where the files are not on this machine's disk."""
    return shutil.disk_usage(settings.DATA_FOLDER).free if isinstance(default_storage, FileSystemStorage) else None


def delete_folder(name: str) -> None:
    """Call it once no row names the folder any longer. Its name must never be used again, since this may wait."""
    if _is_held():
        _delete_later.schedule(timezone.now() + HOLD / 10, name)
        return
    with suppress(FileNotFoundError):
        folders, names = default_storage.listdir(name)
        for inner in folders:
            delete_folder(posixpath.join(name, inner))
        for file_name in names:
            default_storage.delete(f"{name}/{file_name}")
        default_storage.delete(name)


_delete_later = durable("runtime.delete_folder")(delete_folder)


@durable("runtime.delete_files")
def delete(names: list[str]) -> None:
    """Likewise for single files, and the folders that they leave empty."""
    if _is_held():
        delete.schedule(timezone.now() + HOLD / 10, names)
        return
    for name in names:
        default_storage.delete(name)
    for folder in sorted({str(folder) for name in names for folder in PurePosixPath(name).parents[:-2]}, reverse=True):
        with suppress(OSError):
            default_storage.delete(folder)


def _is_held() -> bool:
    return Hold.objects.filter(until__gt=timezone.now()).exists()


@durable("runtime.delete_folders")
def delete_folders(names: list[str]) -> None:
    for name in names:
        delete_folder(name)


@contextmanager
def nothing_deleted() -> Iterator[Callable[[], None]]:
    """Put off all deleting. Yields a function to call now and then, which keeps the hold from running out."""
    hold = Hold.objects.create(until=timezone.now() + HOLD)

    def keep_holding() -> None:
        if hold.until - timezone.now() < HOLD / 2:
            hold.until = timezone.now() + HOLD
            hold.save()

    try:
        yield keep_holding
    finally:
        hold.delete()


@contextmanager
def on_disk(name: str) -> Iterator[Path]:
    """A path for programs that cannot read from storage."""
    if isinstance(default_storage, FileSystemStorage):
        yield Path(default_storage.path(name))
        return
    with TemporaryDirectory() as folder:
        path = Path(folder) / "copy"
        with default_storage.open(name) as stored, path.open("wb") as copy:
            shutil.copyfileobj(stored, copy, BLOCK_BYTES)
        yield path
