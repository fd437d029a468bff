"""Receives the files of an import from a browser."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction
from django.db.models import F, Sum
from django.utils.translation import gettext as _

from curation import chunks, disk_room
from curation.actions.uploads import Offer
from curation.quota import require_room, room_left
from decks import cleanup, importing, tasks
from decks.deck_files.zips import GIGABYTE, LARGEST
from decks.models import Edition, Import, ImportFile, State
from members.models import User
from members.policy import lock_quota
from runtime.refusals import Refused


def begin(user: User, offers: Sequence[Offer], draft: Edition | None, **details: Any) -> list[ImportFile]:
    """Make an import of these files, or find the unfinished one of the very same."""
    if sum(offer.size for offer in offers) > LARGEST:
        reason = _("An import takes %(most)d GB at a time. Begin with some, and add the rest.")
        raise Refused(reason % {"most": LARGEST // GIGABYTE})
    if len({offer.name for offer in offers}) < len(offers):
        raise Refused(_("Two of these files have the same name. Rename one, or choose their folder instead."))
    begun = ImportFile.objects.filter(order__user=user, order__draft=draft, order__state=State.RECEIVING)
    arrived = {(file.file_name, file.size, file.fingerprint): file.received for file in begun}
    marks = [(offer.name, offer.size, offer.fingerprint) for offer in offers]
    _require_disk(sum(offer.size for offer in offers), sum(arrived.get(mark, 0) for mark in marks))
    return _begin(user, offers, draft, details)


@transaction.atomic
def _begin(user: User, offers: Sequence[Offer], draft: Edition | None, details: dict[str, Any]) -> list[ImportFile]:
    marks = [(offer.name, offer.size, offer.fingerprint) for offer in offers]
    lock_quota(user)
    for order in user.imports.filter(state=State.RECEIVING, draft=draft):
        begun = {(file.file_name, file.size, file.fingerprint): file for file in order.files.all()}
        if set(begun) == set(marks):
            Import.objects.filter(pk=order.pk).update(**details)
            return [begun[mark] for mark in marks]
    require_room(sum(offer.size for offer in offers), room_left(user))
    order = Import.objects.create(user=user, draft=draft, name=_name(offers), state=State.RECEIVING, **details)
    cleanup.forget_import.schedule(order.begun_at + ImportFile.KEPT_UNFINISHED, str(order.pk))
    files = [ImportFile(order=order, file_name=name, size=size, fingerprint=mark) for name, size, mark in marks]
    ImportFile.objects.bulk_create(files)
    _start_if_whole(order)
    return files


def receive(file: ImportFile, chunk: bytes) -> None:
    """Store the next chunk. If two tabs send it at once, it counts once."""
    if file.received < file.size:
        whole = ImportFile.objects.filter(order=file.order_id)
        _require_disk(**whole.aggregate(total=Sum("size", default=0), arrived=Sum("received", default=0)))
        file.received = _advance(file, chunks.store_next(file, chunk))


@transaction.atomic
def dismiss(order: Import) -> None:
    """Give up an unfinished import, or clear the notice of a refused one."""
    if Import.objects.select_for_update().filter(pk=order.pk, state__in=[State.RECEIVING, State.FAILED]).first():
        cleanup.drop_chunks(order)
        order.delete()


def _require_disk(total: int, arrived: int) -> None:
    disk_room.require(total - arrived + importing.room_to_import(total))


@transaction.atomic
def _advance(file: ImportFile, received: int) -> int:
    # Under the import's lock, or else the last two files might each see the other as unfinished.
    if order := Import.objects.select_for_update(no_key=True).filter(pk=file.order_id).first():
        order.files.filter(pk=file.pk, received=file.received).update(received=received)
        _start_if_whole(order)
    return received


def _start_if_whole(order: Import) -> None:
    if order.state == State.RECEIVING and not order.files.filter(received__lt=F("size")).exists():
        Import.objects.filter(pk=order.pk).update(state=State.WORKING)
        tasks.run_import.enqueue(str(order.pk))


def _name(offers: Sequence[Offer]) -> str:
    path = PurePosixPath(offers[0].name)
    if len(path.parts) > 1:
        return path.parts[0][:120]
    return path.stem[:120] if len(offers) == 1 else _("Imported deck")
