"""The jobs of uploads. Importing `developing` declares those of pictures."""

from django.utils.translation import gettext as _

from curation import developing, intake
from curation.models import Upload
from runtime import files
from runtime.jobs import durable
from runtime.models import Lane


def _apologise(upload_id: str) -> None:
    """Its chunks stay, so that the owner can try the job again."""
    reason = _("The site failed to develop this file. Upload it again, or as a plain JPEG.")
    unfinished = Upload.objects.filter(pk=upload_id, state=Upload.State.DEVELOPING)
    unfinished.update(state=Upload.State.REFUSED, reason=reason, is_retriable=True)
    intake.tell_of_refusal(upload_id)


@durable("curation.develop_upload", lane=Lane.HEAVY, attempts=4, give_up=_apologise)
def develop_upload(upload_id: str) -> None:
    failed = Upload.objects.filter(pk=upload_id, is_retriable=True)
    failed.update(state=Upload.State.DEVELOPING, reason="", is_retriable=False)
    if upload := Upload.objects.filter(pk=upload_id, state=Upload.State.DEVELOPING).first():
        intake.develop(upload)
        developing.find_lookalikes.debounce(developing.LOOKALIKE_DELAY, upload.photographer.call_id)


@durable("curation.forget_upload")
def forget_upload(upload_id: str) -> None:
    if Upload.objects.filter(pk=upload_id).exclude(state=Upload.State.DEVELOPING).delete()[0]:
        files.delete_folder(Upload(pk=upload_id).folder)
