"""Stored files, which are only ever sent by a view that has checked who is asking."""

import posixpath
import shutil
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.files.base import ContentFile, File
from django.core.files.storage import FileSystemStorage, default_storage
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from runtime.jobs import durable
from runtime.models import Hold

BLOCK_BYTES = 2**20
HOLD = timedelta(hours=1)


def write(name: str, content: bytes) -> None:
    default_storage.save(name, ContentFile(content))


def store(name: str, path: Path) -> None:
    with path.open("rb") as file:
        default_storage.save(name, File(file))


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())


def walk(folder: str = "") -> Iterator[str]:
    """The name of every stored file."""
    with suppress(FileNotFoundError):
        folders, names = default_storage.listdir(folder)
        yield from (posixpath.join(folder, name) for name in names if not name.startswith("."))
        for inner in folders:
            yield from walk(posixpath.join(folder, inner))


def free_bytes() -> int | None:
    """None where the files are not on this machine's disk."""
    return shutil.disk_usage(settings.DATA_FOLDER).free if isinstance(default_storage, FileSystemStorage) else None


def delete_folder(name: str) -> None:
    """Call it once no row names the folder any longer. Its name must never be used again, since this may wait."""
    if Hold.objects.filter(until__gt=timezone.now()).exists():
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


def send_rendition(name: str) -> HttpResponse:
    """A small picture that never changes under its URL."""
    try:
        content = read(name)
    except FileNotFoundError:
        raise Http404 from None
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(content, content_type="image/webp", headers=headers)


def send_download(name: str, download_name: str) -> StreamingHttpResponse:
    response = send_blocks(blocks_of(name), download_name)
    response["Content-Length"] = default_storage.size(name)
    return response


def send_blocks(blocks: Iterator[bytes], download_name: str) -> StreamingHttpResponse:
    """A download of any size. Under ASGI, Django would read all of a plain iterator into memory first."""

    async def one_by_one() -> AsyncIterator[bytes]:
        while (block := await sync_to_async(lambda: next(blocks, None))()) is not None:
            yield block

    headers = {"Content-Disposition": content_disposition_header(True, download_name), "Cache-Control": "private"}
    return StreamingHttpResponse(one_by_one(), content_type="application/octet-stream", headers=headers)


def blocks_of(name: str) -> Iterator[bytes]:
    with default_storage.open(name) as file:
        while block := file.read(BLOCK_BYTES):
            yield block


def zipped(contents: Mapping[str, bytes], stored: Mapping[str, str]) -> Iterator[bytes]:
    """A ZIP, block by block. `stored` gives the stored file for each further name in it."""
    outbox = _Outbox()
    with ZipFile(outbox, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
        for name, stored_name in stored.items():
            with archive.open(name, "w", force_zip64=True) as entry:
                for block in blocks_of(stored_name):
                    entry.write(block)
                    yield outbox.take()
    yield outbox.take()


class _Outbox(BytesIO):
    def tell(self) -> int:
        raise OSError  # which tells `ZipFile` that it cannot go back to what it has written

    def take(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written
