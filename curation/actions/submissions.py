"""Files on their way into a call. `curation.intake` takes over once one has arrived."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from curation import events
from curation.actions.bookkeeping import lock, log
from curation.intake import TASKS
from curation.models import GRACE, Membership, Picture, Submission
from darkroom import formats
from darkroom.errors import UnreadableScan
from images import disk_room, uploads
from images.quota import require_room, room_left
from images.rolls import in_natural_order
from images.uploads import Offer
from runtime.refusals import Refused
from translations import gettext as _


@transaction.atomic
def begin(
    uploader: Membership,
    offers: Sequence[Offer],
    *,
    photographer: Membership | None = None,
    kind: str = "",
    submit_all: bool = False,
) -> list[Submission]:
    """Scans for new pictures. The caller has had the licence accepted."""
    late = _("The deadline has passed, so this call takes no new pictures. An organiser can extend it.")
    objection = "" if lock(uploader.call).takes_pictures else late
    goes_in = Submission.GoesIn.IF_SINGLE if len(offers) == 1 else Submission.GoesIn.WHEN_TICKED
    if submit_all or photographer not in {None, uploader}:
        goes_in = Submission.GoesIn.AT_ONCE
    how = {"kind": kind, "goes_in": goes_in}
    begun = _begin(uploader, photographer or uploader, offers, objection, how, purpose=Submission.Purpose.PICTURES)
    if all(submission.reason == late for submission in begun):
        raise Refused(late)
    if photographer in {None, uploader}:
        unaccepted = Membership.objects.filter(pk=uploader.pk, licence_accepted_at=None)
        unaccepted.update(licence_accepted_at=timezone.now())
    else:
        log(uploader, events.SCANS_UPLOADED_FOR_MEMBER())
    return begun


@transaction.atomic
def begin_replacing(uploader: Membership, picture: Picture, offer: Offer, purpose: Submission.Purpose) -> Submission:
    lock(uploader.call, while_printing=True)
    return _begin(uploader, picture.photographer, [offer], purpose=purpose, replaces=picture)[0]


def receive(submission: Submission, chunk: bytes) -> None:
    disk_room.require(submission.size - submission.received + disk_room.to_develop(submission.size))
    if reason := _objection(submission, chunk):
        uploads.refuse(submission.pk, reason)
        submission.refresh_from_db()
    else:
        uploads.receive(submission, chunk, when_whole=partial(TASKS[submission.purpose].enqueue, str(submission.pk)))


def dismiss(submission: Submission) -> None:
    """Give up an unfinished upload, or clear the notice of a refused one."""
    states = [Submission.State.RECEIVING, Submission.State.REFUSED]
    uploads.discard(Submission.objects.filter(pk=submission.pk, state__in=states))


def _begin(
    uploader: Membership,
    photographer: Membership,
    offers: Sequence[Offer],
    objection: str = "",
    how: Mapping[str, str] | None = None,
    **purpose: Any,
) -> list[Submission]:
    """Make an upload for each file, or find its unfinished one."""
    unfinished = uploader.submissions.filter(state=Submission.State.RECEIVING, photographer=photographer, **purpose)
    resumable = {submission.mark: submission for submission in unfinished}
    places = {name: place for place, name in enumerate(in_natural_order(offer.file_name for offer in offers))}
    people = {"uploader": uploader, "sender": uploader.user, "photographer": photographer, "owner": photographer.user}
    room, now = min(room_left(member.user) for member in {uploader, photographer}), timezone.now()
    begun, taken = [], 0
    for offer in offers:
        if not (submission := resumable.pop(offer.mark, None)):
            submission = Submission(begun_at=now, index=offer.index, **offer.fields, **people, **purpose, **how or {})
            submission.place = places[offer.file_name]
            submission.reason = objection or _why_not_admitted(offer, room - taken, taken)
            if submission.reason:
                submission.state = Submission.State.REFUSED
            else:
                taken += offer.size
            submission.save(force_insert=True)
            uploads.forget.schedule(now + Submission.KEPT_UNFINISHED, str(submission.pk))
        begun.append(submission)
    return begun


def _why_not_admitted(offer: Offer, room: int, ahead: int) -> str:
    """`ahead` bytes are announced before it."""
    if offer.file_name.lower().endswith(".zip"):
        return _("This is a ZIP. Unpack it, and choose the scans or their folder.")
    try:
        formats.check_bytes(offer.size)
        if not offer.size:
            formats.sniff(b"")
        require_room(offer.size, room)
        disk_room.require(ahead + offer.size + disk_room.to_develop(offer.size))
    except (Refused, UnreadableScan) as refusal:
        return str(refusal)
    return ""


def _objection(submission: Submission, chunk: bytes) -> str:
    if not submission.replaces_id and timezone.now() > submission.uploader.call.deadline + GRACE:
        return _("The deadline has passed, and so has the hour of grace for uploads that had begun.")
    try:
        if submission.received == 0 and uploads.has_right_length(submission, chunk):
            formats.sniff(chunk[: formats.HEAD_BYTES])
            if submission.owner_id != submission.sender_id:  # announcing it held none of the photographer's room
                require_room(submission.size, room_left(submission.owner))
    except (Refused, UnreadableScan) as error:
        return str(error)
    return ""
