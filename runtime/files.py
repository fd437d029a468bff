"""Stored files, which are only ever sent by a view that has checked who is asking."""

import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from asgiref.sync import sync_to_async
from django.core.files.base import ContentFile, File
from django.core.files.storage import FileSystemStorage, default_storage
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

BLOCK_BYTES = 2**20


def write(name: str, content: bytes) -> None:
    default_storage.save(name, ContentFile(content))


def store(name: str, path: Path) -> None:
    with path.open("rb") as file:
        default_storage.save(name, File(file))


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())


def delete_folder(name: str) -> None:
    with suppress(FileNotFoundError):
        for file_name in default_storage.listdir(name)[1]:
            default_storage.delete(f"{name}/{file_name}")
        default_storage.delete(name)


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
    """A file of any size. Under ASGI, `FileResponse` would read all of it into memory."""

    async def blocks() -> AsyncIterator[bytes]:
        with await sync_to_async(default_storage.open)(name) as file:
            while block := await sync_to_async(file.read)(BLOCK_BYTES):
                yield block

    headers = {
        "Content-Length": str(default_storage.size(name)),
        "Content-Disposition": content_disposition_header(True, download_name),
        "Cache-Control": "private",
    }
    return StreamingHttpResponse(blocks(), content_type="application/octet-stream", headers=headers)
