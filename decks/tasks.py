"""The jobs of imports and exports. Those that delete files are in `tidying`, which `importing` brings along."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from decks import exporting, importing
from decks.models import Export, Import, State
from runtime import files
from runtime.jobs import durable
from runtime.models import Lane
from runtime.refusals import Refused


def _fail_import(import_id: str) -> None:
    if order := Import.objects.filter(pk=import_id).first():
        importing.refuse(order, _("The site failed to import these files. Try again, or tell its owner."))


@durable("decks.run_import", lane=Lane.HEAVY, attempts=3, give_up=_fail_import)
def run_import(import_id: str) -> None:
    if order := Import.objects.filter(pk=import_id, state=State.WORKING).first():
        importing.import_uploaded(order)


def _fail_export(export_id: str, reason: str = "") -> None:
    reason = reason or _("The site failed to make this file. Try again, or tell its owner.")
    if Export.objects.filter(pk=export_id, state=State.WORKING).update(state=State.FAILED, reason=reason):
        files.delete_folder(Export(pk=export_id).folder)


@durable("decks.run_export", lane=Lane.HEAVY, attempts=3, give_up=_fail_export)
def run_export(export_id: str) -> None:
    if not (export := Export.objects.select_related("edition").filter(pk=export_id, state=State.WORKING).first()):
        return
    with TemporaryDirectory(prefix="photocracy-") as folder:
        out = Path(folder, "export")
        try:
            exporting.write_export(export.edition, export.format, export.options, out, export.report)
        except Refused as refusal:
            _fail_export(export_id, str(refusal))
            return
        files.store(export.file, out)
        if not Export.objects.filter(pk=export_id).update(state=State.DONE, size=out.stat().st_size):
            files.delete_folder(export.folder)  # it was cancelled meanwhile
