"""Files arrive in chunks, so that a dropped connection costs one chunk and no file is ever in memory whole."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _

from curation.models import Chunked
from runtime import files
from runtime.refusals import Refused

File = TypeVar("File", bound=Chunked)


def answer(
    request: HttpRequest, file: File, receive: Callable[[File, bytes], None], report: Callable[[File], dict[str, Any]]
) -> JsonResponse:
    """Take a posted chunk if it is the next one. Either way the reply, a `status`, says where to go on."""
    if request.GET.get("offset") == str(file.received):
        receive(file, request.body)
    return JsonResponse(report(file))


def store_next(file: Chunked, chunk: bytes) -> int:
    """Returns how much has been received with it, for the caller to record."""
    if len(chunk) != min(file.CHUNK_BYTES, file.size - file.received):
        raise Refused(_("This part of the file has the wrong length. Choose the file again."))
    files.write(file.chunk(file.received), chunk)
    return file.received + len(chunk)


def assemble(file: Chunked, path: Path) -> str:
    """Write the whole file, and return its SHA-256."""
    digest = hashlib.sha256()
    with path.open("wb") as whole:
        for offset in range(0, file.size, file.CHUNK_BYTES):
            chunk = files.read(file.chunk(offset))
            digest.update(chunk)
            whole.write(chunk)
    if path.stat().st_size != file.size:
        raise OSError(f"The chunks of upload {file.pk} do not add up.")
    return digest.hexdigest()


def status(file: Chunked, url: str, state: str, reason: str = "") -> dict[str, Any]:
    """For `static/js/curation/transfer.js`, which posts chunks to the URL while the state is "receiving"."""
    return {"url": url, "state": state, "reason": reason, "received": file.received, "chunkBytes": file.CHUNK_BYTES}
