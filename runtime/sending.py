"""Stored files leave only through these, from a view that has checked who is asking."""

from collections.abc import AsyncIterator, Iterator, Mapping
from io import BytesIO
from zipfile import ZipFile

from asgiref.sync import sync_to_async
from django.core.files.storage import default_storage
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from runtime import files
from runtime.database import release_connection


def send_rendition(name: str) -> HttpResponse:
    """A small picture that never changes under its URL."""
    release_connection()  # the file store may be slow
    try:
        content = files.read(name)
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

    def next_block() -> bytes | None:
        try:
            return next(blocks, None)
        finally:
            release_connection()

    async def starting_with(block: bytes | None) -> AsyncIterator[bytes]:
        while block is not None:
            yield block
            block = await sync_to_async(next_block)()

    release_connection()
    body = starting_with(next_block())  # read now, while an outage can still be answered as one
    headers = {"Content-Disposition": content_disposition_header(True, download_name), "Cache-Control": "private"}
    return StreamingHttpResponse(body, content_type="application/octet-stream", headers=headers)


def blocks_of(name: str) -> Iterator[bytes]:
    with default_storage.open(name) as file:
        while block := file.read(files.BLOCK_BYTES):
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
