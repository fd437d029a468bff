"""Deletes the files of artwork, exports and imports that nothing uses any more. Images are swept by their own app."""

import posixpath
from uuid import UUID, uuid5

from decks.models import Edition, Export, Import, Plan, State
from images import sweeping, uploads
from runtime import files
from runtime.jobs import durable


def scan_id(deck_import: Import, index: int) -> UUID:
    """It follows from the import's id, so that a repeat writes over the files of an attempt that was cut short."""
    return uuid5(deck_import.pk, str(index))


def delete_unused_files(deck_import: Import) -> None:
    """Everything of an import's that has not become part of a draft."""
    uploads.discard(deck_import.uploads.all())
    for index in range(deck_import.total):
        sweeping.delete_unrecorded(scan_id(deck_import, index))


@durable("decks.forget_artwork")
def forget_artwork(name: str) -> None:
    if name and not any(rows.filter(artwork=name).exists() for rows in (Edition.with_drafts, Plan.objects)):
        files.delete_folder(posixpath.dirname(name))


@durable("decks.forget_export")
def forget_export(export_id: str) -> None:
    files.delete_folder(Export(pk=export_id).folder)


@durable("decks.forget_import")
def forget_import(import_id: str) -> None:
    # One that works on uploads has a job, which tidies up. One that works without is a command that was killed.
    if ended := Import.objects.filter(pk=import_id).exclude(state=State.WORKING, uploads__isnull=False).first():
        delete_unused_files(ended)
        ended.delete()
