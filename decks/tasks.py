"""The jobs of imports and exports. Those that delete files are in `cleanup`, which `importing` brings along."""

from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from decks import events, exporting, importing
from decks.models import Export, Import, State
from members.models import User
from members.notifications import notify
from runtime import files
from runtime.jobs import durable
from runtime.models import Lane
from runtime.refusals import Refused
from translations import gettext as _

PATIENCE = timedelta(seconds=30)  # whoever waits longer for a file has probably left the page


def _fail_import(import_id: str) -> None:
    if deck_import := Import.objects.filter(pk=import_id).first():
        importing.refuse(deck_import, _("The site failed to import these files. Try again, or tell its owner."))


@durable("decks.run_import", lane=Lane.HEAVY, attempts=3, give_up=_fail_import)
def run_import(import_id: str) -> None:
    if deck_import := Import.objects.filter(pk=import_id, state=State.WORKING).first():
        importing.import_uploaded(deck_import)


def _fail_export(export_id: str, orderer_id: int | None = None, reason: str = "") -> None:
    reason = reason or _("The site failed to make this file. Try again, or tell its owner.")
    if Export.objects.filter(pk=export_id, state=State.WORKING).update(state=State.FAILED, reason=reason):
        files.delete_folder(Export(pk=export_id).folder)


@durable("decks.run_export", lane=Lane.HEAVY, attempts=3, give_up=_fail_export)
def run_export(export_id: str, orderer_id: int | None = None) -> None:
    if not (export := Export.objects.select_related("edition").filter(pk=export_id, state=State.WORKING).first()):
        return
    with TemporaryDirectory(prefix="photocracy-") as folder:
        out = Path(folder, "export")
        try:
            exporting.write_export(export.edition, export.format, export.options, out, export.report)
        except Refused as refusal:
            _fail_export(export_id, reason=str(refusal))
            return
        files.store_finished(export.file, out)
        if not _finish_export(export, out.stat().st_size, orderer_id):
            files.delete_folder(export.folder)  # it was cancelled meanwhile


@transaction.atomic
def _finish_export(export: Export, size: int, orderer_id: int | None) -> bool:
    if not Export.objects.filter(pk=export.pk).update(state=State.DONE, size=size):
        return False
    if orderer_id and timezone.now() - export.begun_at > PATIENCE:
        news = events.EXPORT_READY(file=export.file_name)
        page = reverse("decks:downloads", args=[export.edition.deck.slug, export.edition.number])
        notify(User.objects.filter(pk=orderer_id), news, page)
    return True
