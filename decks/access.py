from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from curation.models import Membership
from decks.models import Card, Deck, Edition, Visibility
from members.models import User


def visible_decks(user: User | AnonymousUser) -> QuerySet[Deck]:
    if not user.is_authenticated:
        return Deck.objects.filter(visibility=Visibility.PUBLIC)
    own_calls = Membership.objects.active().filter(user=user).values("call")
    return Deck.objects.filter(
        ~Q(visibility=Visibility.CALL)
        | Q(pk__in=Edition.objects.filter(call__in=own_calls).values("deck"))
        | Q(pk__in=user.organised_decks.values("pk"))
    )


def deck(user: User | AnonymousUser, slug: str) -> Deck:
    return get_object_or_404(visible_decks(user), slug=slug)


def own_deck(user: User, slug: str) -> Deck:
    found = deck(user, slug)
    if not found.organisers.contains(user):
        raise PermissionDenied(_("Only the deck's organisers can do this."))
    return found


def card(user: User | AnonymousUser, card_id: UUID) -> Card:
    return get_object_or_404(Card.objects.only("pk"), pk=card_id, edition__deck__in=visible_decks(user))


def audience(deck_id: int) -> QuerySet[User]:
    """`visible_decks` the other way round: the members who may see a deck. A table's sockets ask this."""
    return User.objects.filter(
        Exists(Deck.objects.filter(pk=deck_id).exclude(visibility=Visibility.CALL))
        | Exists(Membership.objects.active().filter(user=OuterRef("pk"), call__edition__deck=deck_id))
        | Exists(Deck.organisers.through.objects.filter(user=OuterRef("pk"), deck=deck_id)),
        is_active=True,
    )
