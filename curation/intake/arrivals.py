"""What the purposes share: the job round them, the check for doubles, and telling people how it went."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from curation import events
from curation.models import Membership, Picture, Submission
from images import uploads
from images.developing import darkroom_refusals
from images.models import Scan, Upload
from members.notifications import notify
from runtime.jobs import Task, durable
from runtime.models import Lane
from runtime.refusals import Refused
from translations import gettext as _

NOTICE_DELAY = timedelta(minutes=2)  # one notification serves a whole roll

Use = Callable[[Submission, Scan, Path], None]


class OwnDouble(Refused):
    """Nothing is missing from the call, so it needs no notification."""


def on_arrival(task_name: str) -> Callable[[Use], Task[str]]:
    """Make a job of a function that uses a submission's scan, and calls `uploads.finish` as it records the result."""

    def declare(use: Use) -> Task[str]:
        return durable(task_name, lane=Lane.HEAVY, attempts=4, give_up=_apologise)(lambda pk: _take(use, pk))

    return declare


def refuse_a_double(submission: Submission, scan: Scan) -> None:
    has_it = Q(image__layers__scan__sha256=scan.sha256) | Q(print__negative__layers__scan__sha256=scan.sha256)
    same = Picture.objects.filter(has_it, call=submission.photographer.call_id)
    own = same.filter(photographer=submission.photographer)
    if own.exclude(status=Picture.Status.WITHDRAWN).exists():
        raise OwnDouble(_("You have already submitted this very file."))
    if own.exists():
        raise Refused(_("You submitted this very file and withdrew it. Restore that picture instead."))
    if same.exclude(status=Picture.Status.WITHDRAWN).exists():
        raise Refused(_("Another member has already submitted this very file."))


def _take(use: Use, upload_id: str) -> None:
    failed = Upload.objects.filter(pk=upload_id, is_retriable=True)
    failed.update(state=Upload.State.DEVELOPING, reason="", is_retriable=False)
    if not (submission := Submission.objects.filter(pk=upload_id, state=Upload.State.DEVELOPING).first()):
        return
    try:
        with uploads.as_scan(submission) as (scan, path), darkroom_refusals():
            use(submission, scan, path)
    except Refused as refusal:
        uploads.refuse(upload_id, str(refusal))
        if not isinstance(refusal, OwnDouble):
            _tell_of_refusals.debounce(NOTICE_DELAY, submission.uploader_id)
    else:
        if submission.photographer_id != submission.uploader_id:
            _tell_of_uploads_for.debounce(NOTICE_DELAY, submission.photographer_id)


def _apologise(upload_id: str) -> None:
    """Its chunks stay, so that the owner can try the job again."""
    reason = _("The site failed to develop this file. Upload it again, or as a plain JPEG.")
    unfinished = Upload.objects.filter(pk=upload_id, state=Upload.State.DEVELOPING)
    if unfinished.update(state=Upload.State.REFUSED, reason=reason, is_retriable=True):
        _tell_of_refusals.debounce(NOTICE_DELAY, Submission.objects.get(pk=upload_id).uploader_id)


@durable("curation.tell_of_refusals")
@transaction.atomic
def _tell_of_refusals(uploader_id: int) -> None:
    """They may have left the page, believing that the picture is in."""
    unseen = Submission.objects.filter(uploader=uploader_id, state=Upload.State.REFUSED)  # dismissing one deletes it
    if submission := unseen.select_related("sender", "uploader__call").last():
        call = submission.uploader.call
        news = events.YOUR_SCANS_REFUSED(call=call)
        notify([submission.sender], news, reverse("curation:my-pictures", args=[call.slug]))


@durable("curation.tell_of_uploads_for")
def _tell_of_uploads_for(photographer_id: int) -> None:
    if member := Membership.objects.select_related("user", "call").filter(pk=photographer_id).first():
        notify(
            [member.user],
            events.YOUR_SCANS_UPLOADED_BY_ORGANISER(call=member.call),
            reverse("curation:my-pictures", args=[member.call.slug]),
        )
