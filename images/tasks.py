"""Brings images that an earlier version stored up to date. Importing `uploads` declares the other jobs."""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet

from darkroom import likeness, operations
from darkroom.errors import UnreadableScan
from images import renditions, uploads  # noqa: F401
from images.models import Image
from runtime import files
from runtime.isolation import isolated
from runtime.jobs import durable
from runtime.models import Lane

BATCH = 200  # then it goes to the back of the queue, behind any scans that wait


@durable("images.catch_up", lane=Lane.HEAVY)
def catch_up() -> None:
    for image in _behind()[:BATCH]:
        found = {"size": _measure(image), "likeness_version": likeness.VERSION}
        is_stale = image.likeness_version != likeness.VERSION
        _behind().filter(pk=image.pk).update(**found, likeness=_describe(image) if is_stale else image.likeness)
    catch_up_if_behind()


def catch_up_if_behind() -> None:
    if _behind().exists():
        catch_up.debounce(timedelta())


def _behind() -> QuerySet[Image]:
    return Image.objects.filter(Q(size=None) | ~Q(likeness_version=likeness.VERSION), state=Image.State.DEVELOPED)


def _measure(image: Image) -> int:
    return sum(default_storage.size(name) for name in renditions.names_in(image.folder) if default_storage.exists(name))


def _describe(image: Image) -> bytes:
    """A lost rendition must not hold up the others."""
    try:
        with files.on_disk(image.file("small")) as path:
            return isolated(operations.describe, path)
    except (FileNotFoundError, UnreadableScan):
        return b""
