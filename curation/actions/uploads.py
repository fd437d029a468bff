from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation import chunks, disk_room, tasks
from curation.actions.bookkeeping import lock, log
from curation.film_index import Index
from curation.intake import refuse
from curation.models import Call, Membership, Picture, Upload
from curation.quota import require_room, room_left
from darkroom import formats
from darkroom.errors import UnreadableScan
from runtime import files
from runtime.refusals import Refused

GRACE = timedelta(hours=1)  # after the deadline, for uploads that began before it


@dataclass(frozen=True)
class Offer:
    """A file that a browser is about to send."""

    name: str
    size: int
    fingerprint: str = ""
    index: Index = field(default_factory=dict)


@transaction.atomic
def begin(
    uploader: Membership,
    offers: Sequence[Offer],
    *,
    photographer: Membership | None = None,
    kind: str = "",
    replaces: Picture | None = None,
    is_print: bool = False,
) -> list[Upload]:
    """Make an upload for each file, or find its unfinished one. The caller has had the licence accepted."""
    call, now = lock(uploader.call, while_printing=replaces is not None), timezone.now()
    photographer = photographer or uploader
    purpose = {"photographer": photographer, "replaces": replaces, "is_print": is_print}
    unfinished = uploader.uploads.filter(state=Upload.State.RECEIVING, **purpose)
    resumable = {(upload.file_name, upload.size, upload.fingerprint): upload for upload in unfinished}
    uploads, taken = [], 0
    room = min(room_left(member.user) for member in {uploader, photographer})
    for offer in offers:
        upload = resumable.pop((offer.name, offer.size, offer.fingerprint), None)
        if upload is None:
            upload = Upload(uploader=uploader, begun_at=now, kind=kind, **purpose)
            upload.file_name, upload.size, upload.fingerprint = offer.name, offer.size, offer.fingerprint
            upload.index = offer.index
            taken += _admit(upload, call, room - taken, taken)
        uploads.append(upload)
    if all(upload.reason == _too_late() for upload in uploads):
        raise Refused(_too_late())
    if photographer == uploader:
        Membership.objects.filter(pk=uploader.pk, licence_accepted_at=None).update(licence_accepted_at=now)
    elif not is_print:
        log(uploader, _("uploaded scans for a member, who has agreed to the licence."))
    return uploads


def receive(upload: Upload, chunk: bytes) -> None:
    """Store the next chunk. If two tabs send it at once, it counts once."""
    if upload.state != Upload.State.RECEIVING:
        return
    disk_room.require(upload.size - upload.received + disk_room.to_develop(upload.size))
    received = chunks.store_next(upload, chunk)
    if reason := _objection(upload, chunk if upload.received == 0 else None):
        refuse(upload.pk, reason)
    else:
        _advance(upload, received)
    upload.refresh_from_db()


def dismiss(upload: Upload) -> None:
    """Give up an unfinished upload, or clear the notice of a refused one."""
    if Upload.objects.filter(pk=upload.pk, state__in=[Upload.State.RECEIVING, Upload.State.REFUSED]).delete()[0]:
        files.delete_folder(upload.folder)


def _admit(upload: Upload, call: Call, room: int, ahead: int) -> int:
    """Store it, as begun or as refused. `ahead` bytes are announced before it. Returns the room that it takes."""
    try:
        if not (call.takes_pictures or upload.replaces):
            raise Refused(_too_late())
        if upload.file_name.lower().endswith(".zip"):
            raise Refused(_("This is a ZIP. Unpack it, and choose the scans or their folder."))
        formats.check_bytes(upload.size)
        if not upload.size:
            formats.sniff(b"")
        require_room(upload.size, room)
        disk_room.require(ahead + upload.size + disk_room.to_develop(upload.size))
    except (Refused, UnreadableScan) as refusal:
        upload.state, upload.reason = Upload.State.REFUSED, str(refusal)
    upload.save(force_insert=True)
    tasks.forget_upload.schedule(upload.begun_at + Upload.KEPT_UNFINISHED, str(upload.pk))
    return 0 if upload.reason else upload.size


def _objection(upload: Upload, head: bytes | None) -> str:
    if not upload.replaces_id and timezone.now() > upload.uploader.call.deadline + GRACE:
        return _("The deadline has passed, and so has the hour of grace for uploads that had begun.")
    try:
        if head is not None:
            formats.sniff(head[: formats.HEAD_BYTES])
            if upload.photographer_id != upload.uploader_id:  # announcing it held none of the photographer's room
                require_room(upload.size, room_left(upload.photographer.user))
    except (Refused, UnreadableScan) as error:
        return str(error)
    return ""


@transaction.atomic
def _advance(upload: Upload, received: int) -> None:
    is_whole = received == upload.size
    row = Upload.objects.filter(pk=upload.pk, state=Upload.State.RECEIVING, received=upload.received)
    if row.update(received=received, state=Upload.State.DEVELOPING if is_whole else upload.state) and is_whole:
        tasks.develop_upload.enqueue(str(upload.pk))


def _too_late() -> str:
    return _("The deadline has passed, so this call takes no new pictures. An organiser can extend it.")
