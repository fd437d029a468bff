"""Files arrive in chunks, so that a dropped connection costs one chunk and no file is ever in memory whole.

What a file is for is the business of whoever asked for it.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from images import disk_room, sweeping
from images.models import Scan, Upload
from runtime import files
from runtime.jobs import durable
from runtime.refusals import Refused

UNFINISHED = (Upload.State.RECEIVING, Upload.State.DEVELOPING)


@dataclass(frozen=True)
class Offer:
    """A file that a browser is about to send."""

    file_name: str
    size: int
    fingerprint: str = ""
    index: dict[str, Any] = field(default_factory=dict)  # its film index, if it comes with one

    @property
    def mark(self) -> tuple[str, int, str]:
        return self.file_name, self.size, self.fingerprint

    @property
    def fields(self) -> dict[str, Any]:
        return {"file_name": self.file_name, "size": self.size, "fingerprint": self.fingerprint}


def is_next_chunk(request: HttpRequest, upload: Upload) -> bool:
    return upload.state == Upload.State.RECEIVING and request.GET.get("offset") == str(upload.received)


def has_right_length(upload: Upload, chunk: bytes) -> bool:
    return len(chunk) == min(Upload.CHUNK_BYTES, upload.size - upload.received)


def status(upload: Upload, url: str) -> dict[str, Any]:
    """For `static/js/curation/transfer.js`, which posts chunks to the URL while the state is "receiving"."""
    told = {name: getattr(upload, name) for name in ("state", "reason", "received")}
    return told | {"url": url, "chunkBytes": Upload.CHUNK_BYTES}


def receive(upload: Upload, chunk: bytes, when_whole: Callable[[], None]) -> None:
    """Store the next chunk. If two tabs send it at once, it counts once."""
    if not has_right_length(upload, chunk):
        raise Refused(_("This part of the file has the wrong length. Choose the file again."))
    files.write(upload.chunk(upload.received), chunk)
    received = upload.received + len(chunk)
    state = Upload.State.DEVELOPING if received == upload.size else Upload.State.RECEIVING
    with transaction.atomic():
        row = Upload.objects.filter(pk=upload.pk, state=Upload.State.RECEIVING, received=upload.received)
        if row.update(received=received, state=state) and state == Upload.State.DEVELOPING:
            when_whole()
    upload.refresh_from_db()


def assemble(upload: Upload, path: Path) -> str:
    """Gives its SHA-256, which is worked out on another core while each chunk is written."""
    digest = hashlib.sha256()
    with path.open("wb") as whole, ThreadPoolExecutor(1) as pool:
        hashing = pool.submit(digest.update, b"")
        for offset in range(0, upload.size, Upload.CHUNK_BYTES):
            chunk = files.read(upload.chunk(offset))
            before, hashing = hashing, pool.submit(digest.update, chunk)
            whole.write(chunk)
            before.result()  # or the chunks might pile up in memory
    if path.stat().st_size != upload.size:
        raise OSError(f"The chunks of upload {upload.pk} do not add up.")
    return digest.hexdigest()


def store_scan(path: Path, **fields: Any) -> Scan:
    """Its file alone. The row is written with its first image."""
    with path.open("rb") as file:
        scan = Scan.new(size=path.stat().st_size, sha256=hashlib.file_digest(file, "sha256").hexdigest(), **fields)
    files.store(scan.original, path)
    return scan


@contextmanager
def as_scan(upload: Upload) -> Iterator[tuple[Scan, Path]]:
    disk_room.wait_for(disk_room.to_develop(upload.size))
    with TemporaryDirectory(prefix="photocracy-") as folder:
        sha256 = assemble(upload, path := Path(folder, "scan"))
        scan = Scan.new(
            pk=upload.pk, owner_id=upload.owner_id, file_name=upload.file_name, size=upload.size, sha256=sha256
        )
        files.store_finished(scan.original, path)
        yield scan, path


def finish(upload: Upload) -> bool:
    """In the transaction that records what became of it. False if another attempt has done so."""
    developing = Upload.objects.filter(pk=upload.pk, state=Upload.State.DEVELOPING)
    if is_first := bool(developing.update(state=Upload.State.DONE)):
        delete_files.enqueue([str(upload.pk)])
    return is_first


@transaction.atomic
def refuse(upload_id: UUID | str, reason: str) -> None:
    if Upload.objects.filter(pk=upload_id, state__in=UNFINISHED).update(state=Upload.State.REFUSED, reason=reason):
        delete_files.enqueue([str(upload_id)])


@transaction.atomic
def discard(uploads: QuerySet[Any]) -> None:
    if ids := list(uploads.values_list("pk", flat=True)):
        delete_files.enqueue(list(map(str, ids)))
        uploads.delete()


@durable("images.delete_upload_files")
def delete_files(upload_ids: Iterable[str]) -> None:
    for upload_id in upload_ids:
        files.delete_folder(Upload(pk=upload_id).folder)
        sweeping.delete_unrecorded(upload_id)


@durable("images.forget_upload")
def forget(upload_id: str) -> None:
    discard(Upload.objects.filter(pk=upload_id).exclude(state=Upload.State.DEVELOPING))
