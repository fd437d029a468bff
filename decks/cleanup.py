"""Deletes the files that nothing uses any more. Editions share files, so each job looks before it deletes."""

import posixpath
from datetime import timedelta
from uuid import UUID, uuid5

from django.utils import timezone

from curation.models import Phase, Picture
from decks.models import Card, Edition, Export, Import, Original, Plan, State
from runtime import files
from runtime.jobs import durable

COPIES_KEPT = timedelta(days=1)


def files_id(order: Import, index: int) -> UUID:
    """It follows from the import's id, so that a repeat writes over the files of an attempt that was cut short."""
    return uuid5(order.pk, str(index))


def copy_id(picture: Picture) -> UUID:
    """The `files_id` of its card. It follows from the revision, so a picture that has changed is copied again."""
    return uuid5(picture.pk, str(picture.developed_revision))


def drop_chunks(order: Import) -> None:
    for file in order.files.all():
        files.delete_folder(file.folder)
    order.files.all().delete()


def delete_unused_files(order: Import) -> None:
    """Everything of an import's that has not become part of a draft."""
    drop_chunks(order)
    forget_cards.run([str(files_id(order, index)) for index in range(order.total)])


@durable("decks.forget_cards")
def forget_cards(files_ids: list[str]) -> None:
    used = set(Card.objects.filter(files_id__in=files_ids).values_list("files_id", flat=True))
    for unused in set(map(UUID, files_ids)) - used:
        folder = Card(files_id=unused).folder
        borrowers = Picture.objects.filter(layers__scan__borrowed=f"{folder}/original")
        if not borrowers.exclude(status=Picture.Status.TAKEN_DOWN).exists():  # a combination may live on
            Original.objects.filter(pk=unused).delete()
            files.delete_folder(folder)


def forget_borrowed(originals: list[str]) -> None:
    """The original of a card that was taken down outlives it while a call's combination needs it."""
    folders = {posixpath.split(posixpath.dirname(name)) for name in originals}
    forget_cards.enqueue(sorted(files_id for parent, files_id in folders if parent == "cards"))


@durable("decks.forget_copies")
def forget_copies(call_id: int, files_ids: list[str]) -> None:
    """Renditions that were copied ahead. Those stay that another try at finalising could be taking up just now."""
    eligible = Picture.objects.submitted().filter(call=call_id).exclude(call__stage=Phase.FINAL)
    kept = {str(copy_id(picture)) for picture in eligible.only("developed_revision")}.intersection(files_ids)
    forget_cards.run([each for each in files_ids if each not in kept])
    if kept:
        forget_copies.schedule(timezone.now() + COPIES_KEPT, call_id, sorted(kept))


@durable("decks.forget_uncarried")
def forget_uncarried(picture_ids: list[str]) -> None:
    """Renditions that were copied from cards for a new call, and did not become its pictures."""
    made = set(Picture.objects.filter(pk__in=picture_ids).values_list("pk", flat=True))
    for unused in set(map(UUID, picture_ids)) - made:
        files.delete_folder(posixpath.dirname(Picture(pk=unused).folder))


@durable("decks.forget_artwork")
def forget_artwork(name: str) -> None:
    if name and not any(rows.filter(artwork=name).exists() for rows in (Edition.with_drafts, Plan.objects)):
        files.delete_folder(posixpath.dirname(name))


@durable("decks.forget_export")
def forget_export(export_id: str) -> None:
    files.delete_folder(Export(pk=export_id).folder)


@durable("decks.forget_import")
def forget_import(import_id: str) -> None:
    # One that works on files has a job, which tidies up. One that works without is a command that was killed.
    if order := Import.objects.filter(pk=import_id).exclude(state=State.WORKING, files__isnull=False).first():
        delete_unused_files(order)
        order.delete()
