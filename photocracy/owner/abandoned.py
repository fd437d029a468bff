"""Calls and decks that none of their organisers can look after. The owner deals with them without seeing a picture."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import lock
from curation.models import Call, Membership, Role, Standing
from decks.actions import exports, takedowns
from decks.actions.decks import change_details
from decks.actions.publishing import lock_deck
from decks.models import Card, Deck, Export, Visibility
from members.models import User
from members.notifications import notify
from photocracy import deleting, events
from runtime.jobs import durable
from runtime.models import Lane
from runtime.refusals import Refused


def organisers() -> QuerySet[Membership]:
    return Membership.objects.active().filter(role=Role.ORGANISER)


def calls() -> QuerySet[Call]:
    return Call.objects.exclude(pk__in=organisers().filter(user__is_active=True).values("call"))


def decks() -> QuerySet[Deck]:
    return Deck.objects.exclude(organisers__is_active=True)


def revoke_invitations(locked_out: User) -> None:
    """Nobody is left to revoke them, and they would let their maker sign up again."""
    calls().filter(pk__in=organisers().filter(user=locked_out).values("call")).update(invitation="")
    decks().filter(pk__in=locked_out.organised_decks.values("pk")).update(invitation="")


def why_call_stays(call: Call) -> str:
    if not calls().filter(pk=call.pk).exists():
        return _("This call has an organiser who can sign in. Ask them, or lock them out first.")
    return deleting.why_call_stays(_last_organiser(call))


@transaction.atomic
def delete_call(call: Call) -> None:
    """As its organiser could have, so other people's pictures are never lost with it."""
    if reason := why_call_stays(call):
        raise Refused(reason)
    call = lock(call, while_printing=True)
    organiser = _last_organiser(call)
    others = call.memberships.active().exclude(pk=organiser.pk)
    news = events.CALL_DELETED_BY_OWNER(call=call)
    notify(User.objects.filter(memberships__in=others), news, reverse("home"))
    others.update(standing=Standing.REMOVED)  # or they would also be told that the organiser did it
    deleting.delete_call(organiser)


def _last_organiser(call: Call) -> Membership:
    """One who has deleted their account is a removed member by now, and was the call's only one."""
    return call.memberships.select_related("call").order_by("-role", "pk")[0]


@transaction.atomic
def hide_deck(deck: Deck) -> None:
    """Any deck, since its organisers can share it again."""
    if Deck.objects.filter(pk=deck.pk).exclude(visibility=Visibility.CALL, allows_guests=False).exists():
        change_details(deck, visibility=Visibility.CALL, allows_guests=False)
        news = events.DECK_HIDDEN(deck=deck)
        notify(deck.organisers.all(), news, deck.get_absolute_url())


@transaction.atomic
def appoint_to_deck(deck: Deck, user: User) -> None:
    """An organiser sees every card, so those whose pictures they are hear of it."""
    deck = lock_deck(deck.pk)
    if reason := why_deck_is_not_abandoned(deck):
        raise Refused(reason)
    deck.organisers.add(user)
    news = events.DECK_ORGANISER_APPOINTED(name=user, deck=deck)
    notify([user, *_photographers(deck)], news, deck.get_absolute_url())


def why_deck_is_not_abandoned(deck: Deck) -> str:
    if not decks().filter(pk=deck.pk).exists():
        return _("This deck has an organiser who can sign in. Ask them, or lock them out first.")
    return ""


@transaction.atomic
def take_deck_down(deck: Deck) -> None:
    """Blank frames take the pictures' places, so that other people's games and records still open."""
    hide_deck(deck)  # first, since it locks calls before the deck
    if reason := why_deck_is_not_abandoned(lock_deck(deck.pk)):
        raise Refused(reason)
    for export in Export.objects.filter(edition__deck=deck):
        exports.delete(export)
    news = events.DECK_TAKEN_DOWN(deck=deck)
    notify(_photographers(deck), news, reverse("home"))
    take_cards_down.enqueue(deck.pk)


@durable("photocracy.take_cards_down", lane=Lane.HEAVY)
def take_cards_down(deck_id: int) -> None:
    for card in Card.objects.filter(edition__deck=deck_id).not_taken_down().select_related("image"):
        takedowns.take_down(card, tell_photographer=False)  # they have been told of the whole deck


def _photographers(deck: Deck) -> QuerySet[User]:
    return User.objects.filter(pk__in=Card.objects.filter(edition__deck=deck).values("account"))
