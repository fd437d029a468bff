"""An image's files. One that is latent or blank has none, and the placeholder stands in."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpResponse

from images.models import PLACEHOLDER, SIZES, Image
from runtime import files
from runtime.sending import send_rendition


def placeholder() -> Path:
    return Path(str(finders.find(PLACEHOLDER)))


def on_disk(image: Image, size: str) -> AbstractContextManager[Path]:
    return files.on_disk(image.file(size)) if image.is_developed else nullcontext(placeholder())


def read(image: Image, size: str) -> bytes:
    return files.read(image.file(size)) if image.is_developed else placeholder().read_bytes()


def send(image: Image, size: str) -> HttpResponse:
    if image.is_developed:
        return send_rendition(image.file(size))
    # A browser still draws the body, so a page that was open shows the placeholder.
    return HttpResponse(read(image, size), content_type="image/webp", status=410)


def names_in(folder: str) -> list[str]:
    return [f"{folder}/{size}.webp" for size in SIZES]


def delete(folder: str) -> None:
    files.delete.run(names_in(folder))
