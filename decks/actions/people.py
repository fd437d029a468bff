"""A deck's own people: its organisers, the members of the calls that made it, and those who came by its link."""

from django.db import transaction
from django.utils.translation import gettext as _

from curation.models import Membership, Role, Standing
from curation.models.calls import new_invitation
from decks import events, queries
from decks.actions.publishing import lock_deck
from decks.models import Deck
from members.models import User
from members.notifications import notify
from runtime.refusals import Refused


@transaction.atomic
def appoint(deck: Deck, user: User, by: User) -> None:
    is_new = not lock_deck(deck.pk).organisers.contains(user)
    deck.organisers.add(by, user)  # the site's owner may have been standing in for want of any
    if is_new:
        notify([user], events.YOU_BECAME_DECK_ORGANISER(deck=deck), deck.get_absolute_url())


@transaction.atomic
def dismiss(deck: Deck, user: User) -> None:
    if not lock_deck(deck.pk).organisers.exclude(pk=user.pk).exists():
        raise Refused(_("A deck needs an organiser. Appoint another one first."))
    deck.organisers.remove(user)


def replace_invitation(deck: Deck, old: str, new: str) -> bool:
    """Returns False if the link is no longer `old`: a newer one may have been sent out."""
    return bool(Deck.objects.filter(pk=deck.pk, invitation=old).update(invitation=new))


@transaction.atomic
def join(deck: Deck, user: User) -> None:
    if lock_deck(deck.pk).invitation != deck.invitation:
        raise Refused(_("This link no longer works. Ask the deck's organisers for a new one."))
    if user.memberships.filter(call__edition__deck=deck, standing=Standing.BANNED).exists():
        raise Refused(_("An organiser has banned you from the call that made this deck."))
    deck.invited.add(user)


@transaction.atomic
def remove(deck: Deck, user: User) -> None:
    """By whichever ways they came. The link is replaced, or they could come straight back."""
    deck = lock_deck(deck.pk)
    if deck.organisers.contains(user):
        raise Refused(_("%(name)s is an organiser of the deck. End that first.") % {"name": user})
    memberships = Membership.objects.active().filter(user=user)
    if growing := memberships.filter(call__in=queries.growing_calls(deck)).first():
        reason = _("%(name)s also sees the cards in the call “%(call)s”. Remove them there first.")
        raise Refused(reason % {"name": user, "call": growing.call})
    left = memberships.filter(call__edition__deck=deck).update(standing=Standing.REMOVED, role=Role.MEMBER)
    if (left or deck.invited.contains(user)) and deck.invitation:
        replace_invitation(deck, deck.invitation, new_invitation())
    deck.invited.remove(user)
