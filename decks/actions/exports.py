from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from decks import cleanup, tasks
from decks.actions.publishing import lock_deck
from decks.models import Edition, Export, State
from images.disk_room import RENDITION_BYTES
from images.quota import require_room, room_left
from members.models import User
from runtime.refusals import Refused


@transaction.atomic
def order(edition: Edition, format: str, options: dict[str, Any], by: User | None = None) -> Export:
    """An edition never changes, so the same order is made only once; unless it failed."""
    lock_deck(edition.deck_id)
    edition.exports.filter(format=format, state=State.FAILED).delete()
    if same := next((each for each in edition.exports.filter(format=format) if each.options == options), None):
        return same
    if by:
        require_room(RENDITION_BYTES, room_left(by))  # its size is known only once it is made
    unshared = Export.objects.filter(edition__deck=edition.deck_id, is_shared=False)  # others rely on a shared link
    for oldest in unshared.order_by("-begun_at")[Export.MOST_KEPT - 1 :]:
        delete(oldest)
    export = edition.exports.create(format=format, options=options, ordered_by=by)
    tasks.run_export.enqueue(str(export.pk), by.pk if by else None)
    return export


@transaction.atomic
def make_again(export: Export) -> None:
    delete(export)
    again = order(export.edition, export.format, export.options)
    Export.objects.filter(pk=again.pk).update(ordered_by=export.ordered_by_id, is_shared=export.is_shared)


@transaction.atomic
def share(export: Export, visibility: str) -> None:
    """With whoever may see the deck, whose `visibility` the organiser takes to be this."""
    if lock_deck(export.edition.deck_id).visibility != visibility:
        raise Refused(_("Who can see the deck was changed while your page was open. Look again before you share."))
    Export.objects.filter(pk=export.pk).update(is_shared=True)


def unshare(export: Export) -> None:
    Export.objects.filter(pk=export.pk).update(is_shared=False)


@transaction.atomic
def delete(export: Export) -> None:
    Export.objects.filter(pk=export.pk).delete()
    cleanup.forget_export.enqueue(str(export.pk))
