"""What belongs to a deck rather than to an edition, and so can change at any time."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from decks.actions.publishing import lock_deck
from decks.models import Deck
from members.models import User
from members.notifications import notify
from runtime.refusals import Refused


def change_details(deck: Deck, **details: Any) -> None:
    Deck.objects.filter(pk=deck.pk).update(**details)


@transaction.atomic
def appoint(deck: Deck, user: User, by: User) -> None:
    deck.organisers.add(by, user)  # the site's owner may have been standing in for want of any
    notify([user], _("You are now an organiser of the deck “%(deck)s”.") % {"deck": deck}, deck.get_absolute_url())


@transaction.atomic
def dismiss(deck: Deck, user: User) -> None:
    if not lock_deck(deck.pk).organisers.exclude(pk=user.pk).exists():
        raise Refused(_("A deck needs an organiser. Appoint another one first."))
    deck.organisers.remove(user)
