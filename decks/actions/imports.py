"""Receives the files of an import from a browser."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _

from decks import cleanup, importing, tasks
from decks.deck_files.zips import GIGABYTE, LARGEST
from decks.models import Edition, Import, State
from images import disk_room, uploads
from images.models import Upload
from images.quota import require_room, room_left
from images.uploads import Offer
from members.models import User
from members.policy import lock_quota
from runtime.refusals import Refused

Begun = tuple[Import, list[Upload]]


def begin(user: User, offers: Sequence[Offer], draft: Edition | None, **details: Any) -> Begun:
    """Make an import of these files, or find the unfinished one of the very same."""
    if sum(offer.size for offer in offers) > LARGEST:
        reason = _("An import takes %(most)d GB at a time. Begin with some, and add the rest.")
        raise Refused(reason % {"most": LARGEST // GIGABYTE})
    if len({offer.file_name for offer in offers}) < len(offers):
        raise Refused(_("Two of these files have the same name. Rename one, or choose their folder instead."))
    begun = Upload.objects.filter(imports__in=user.imports.filter(draft=draft, state=State.RECEIVING))
    arrived = {upload.mark: upload.received for upload in begun}
    _require_disk(sum(offer.size for offer in offers), sum(arrived.get(offer.mark, 0) for offer in offers))
    return _begin(user, offers, draft, details)


@transaction.atomic
def _begin(user: User, offers: Sequence[Offer], draft: Edition | None, details: dict[str, Any]) -> Begun:
    lock_quota(user)
    for unfinished in user.imports.filter(state=State.RECEIVING, draft=draft):
        begun = {upload.mark: upload for upload in unfinished.uploads.all()}
        if set(begun) == {offer.mark for offer in offers}:
            Import.objects.filter(pk=unfinished.pk).update(**details)
            return unfinished, [begun[offer.mark] for offer in offers]
    require_room(sum(offer.size for offer in offers), room_left(user))
    new = Import.objects.create(user=user, draft=draft, name=_name(offers), state=State.RECEIVING, **details)
    cleanup.forget_import.schedule(new.begun_at + Upload.KEPT_UNFINISHED, str(new.pk))
    files = [Upload(sender=user, owner=user, **offer.fields) for offer in offers]
    for upload in files:
        upload.state = Upload.State.RECEIVING if upload.size else Upload.State.DEVELOPING
    new.uploads.add(*Upload.objects.bulk_create(files))
    _start_if_whole(new)
    return new, files


def receive(deck_import: Import, upload: Upload, chunk: bytes) -> None:
    _require_disk(**deck_import.uploads.aggregate(total=Sum("size", default=0), arrived=Sum("received", default=0)))
    uploads.receive(upload, chunk, when_whole=partial(_start_if_whole, deck_import))


@transaction.atomic
def dismiss(deck_import: Import) -> None:
    """Give up an unfinished import, or clear the notice of a refused one."""
    if Import.objects.select_for_update().filter(pk=deck_import.pk, state__in=[State.RECEIVING, State.FAILED]).first():
        uploads.discard(deck_import.uploads.all())
        deck_import.delete()


def _require_disk(total: int, arrived: int) -> None:
    disk_room.require(total - arrived + importing.room_to_import(total))


def _start_if_whole(deck_import: Import) -> None:
    # Under the import's lock, or else the last two files might each see the other as unfinished.
    receiving = Import.objects.select_for_update(no_key=True).filter(pk=deck_import.pk, state=State.RECEIVING)
    if receiving.first() and not deck_import.uploads.filter(state=Upload.State.RECEIVING).exists():
        receiving.update(state=State.WORKING)
        tasks.run_import.enqueue(str(deck_import.pk))


def _name(offers: Sequence[Offer]) -> str:
    path = PurePosixPath(offers[0].file_name)
    if len(path.parts) > 1:
        return path.parts[0][:120]
    return path.stem[:120] if len(offers) == 1 else _("Imported deck")
