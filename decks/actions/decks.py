"""What belongs to a deck rather than to an edition, and so can change at any time."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.models import Joining, Role
from decks import events, queries
from decks.actions.publishing import lock_deck
from decks.models import Deck, Export, Visibility
from members.models import User
from members.notifications import notify
from runtime.refusals import Refused


@transaction.atomic
def change_details(deck: Deck, **details: Any) -> int:
    """Returns how many files are no longer shared: they were meant for fewer people than can see the deck now."""
    list(queries.growing_calls(deck).select_for_update(no_key=True).order_by("pk"))  # first, as finalising does
    before = lock_deck(deck.pk).visibility
    after = details.get("visibility", before)
    Deck.objects.filter(pk=deck.pk).update(**details)
    if after == Visibility.CALL:
        _close_growing_calls(deck)
    if Visibility.values.index(after) > Visibility.values.index(before):
        return Export.objects.filter(edition__deck=deck, is_shared=True).update(is_shared=False)
    return 0


def require_may_open_to_anyone(deck: Deck) -> None:
    """A call that grows a deck shows its cards to every member. Ask in the transaction that opens it up."""
    if lock_deck(deck.pk).visibility == Visibility.CALL:
        reason = _("Anyone who joined would see the private deck “%(deck)s”. Invite people by the call's link instead.")
        raise Refused(reason % {"deck": deck})


def _close_growing_calls(deck: Deck) -> None:
    for call in queries.growing_calls(deck).filter(joining=Joining.ANYONE):
        call.joining = Joining.INVITATION
        call.save(update_fields=["joining"])
        organisers = User.objects.filter(memberships__in=call.memberships.active().filter(role=Role.ORGANISER))
        notify(
            organisers, events.GROWING_CALL_CLOSED(deck=deck, call=call), reverse("curation:people", args=[call.slug])
        )
