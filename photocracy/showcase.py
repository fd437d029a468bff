"""The photographs that the home page leads with."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone

from curation.models import Membership, Picture
from decks.access import listed_decks, organised_decks, visible_decks
from decks.models import Card, Deck
from decks.queries import latest_editions
from images.models import Image
from members.models import User

SHOWN = 9

Shown = TypeVar("Shown", Card, Picture)


def of_the_day(user: User | AnonymousUser) -> Sequence[Card | Picture]:
    """From their own club's decks or, until it has one, its calls. Failing those, from any deck that they may see."""
    decks = listed_decks(user)
    if not user.is_authenticated:
        return _cards(decks)
    memberships = user.memberships.active().filter(call__is_archived=False).select_related("call")
    own = Q(editions__call__memberships__in=memberships) | Q(invited=user) | Q(pk__in=organised_decks(user))
    return _cards(decks.filter(own)) or _todays(seen_by(memberships).select_related("call")) or _cards(decks)


def seen_by(memberships: Iterable[Membership]) -> QuerySet[Picture]:
    """Until the deadline, a member has seen no pictures but their own."""
    closed = [member.call for member in memberships if not member.call.takes_pictures]
    return Picture.objects.submitted().filter(Q(call__in=closed) | Q(photographer__in=memberships))


def own_card(user: User) -> Card | None:
    """The way to their photographer's page."""
    cards = Card.objects.filter(account=user, edition__in=latest_editions(visible_decks(user)))
    return cards.exclude(photographer="").order_by("-edition__published_at", "number").first()


def _cards(decks: QuerySet[Deck]) -> list[Card]:
    cards = Card.objects.filter(edition__in=latest_editions(decks))
    return _todays(cards.select_related("edition__deck").prefetch_related("films"))


def _todays(shown: QuerySet[Shown]) -> list[Shown]:
    """Ids are random, so those that follow one drawn from the date are a fair sample, and stay for the day."""
    start = UUID(bytes=sha256(timezone.localdate().isoformat().encode()).digest()[:16])
    developed = shown.filter(image__state=Image.State.DEVELOPED).select_related("image")
    return list(developed.alias(is_before=Q(pk__lt=start)).order_by("is_before", "pk")[:SHOWN])
