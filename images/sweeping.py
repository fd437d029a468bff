"""Deletes the images, frames and scans that nothing points at. Enqueue `sweep` after deleting what did."""

from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import CASCADE, Exists, ManyToOneRel, Model, OuterRef, QuerySet

from images import renditions
from images.models import Frame, Image, Scan
from runtime import files
from runtime.jobs import durable

BATCH = 500

Row = TypeVar("Row", bound=Model)


@durable("images.sweep")
def sweep() -> None:
    while _sweep_some():  # an image's history goes a step each time
        pass


@transaction.atomic
def _sweep_some() -> bool:
    images = list(_unused(Image).select_for_update()[:BATCH])
    Image.objects.filter(pk__in=[image.pk for image in images]).delete()
    scans = list(_unused(Scan).select_for_update()[:BATCH])
    Scan.objects.filter(pk__in=[scan.pk for scan in scans]).delete()
    Frame.objects.filter(pk__in=list(_unused(Frame).values_list("pk", flat=True)[:BATCH])).delete()
    names = [name for image in images for name in renditions.names_in(image.folder)]
    names += [name for scan in scans for name in (scan.original, scan.proof)]
    if names:
        files.delete.enqueue(names)
    return bool(names)


def delete_unrecorded(scan_id: UUID | str) -> None:
    """The files of work that was cut short, or refused, before its rows were written."""
    if not Scan.objects.filter(pk=scan_id).exists():
        files.delete_folder(Scan.new(pk=scan_id).folder)


def _unused(model: type[Row]) -> QuerySet[Row]:
    """Any foreign key of any app counts, so a new use of images needs no word here. One that cascades is a part."""
    rows = model._base_manager.all()
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is not CASCADE:
            users = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            rows = rows.exclude(Exists(users))
    return rows
