from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, F, Max, QuerySet

from decks.models import Card, Deck, Edition

COVER_CARDS = 3


@dataclass(frozen=True)
class Shelved:
    """A deck as a list shows it: its latest edition, with a few of its cards."""

    deck: Deck
    card_count: int
    cover: list[Card]


def shelf(decks: QuerySet[Deck]) -> list[Shelved]:
    editions = (
        Edition.objects.filter(deck__in=decks)
        .select_related("deck")
        .annotate(card_count=Count("cards", distinct=True), latest=Max("deck__editions__number"))
        .filter(number=F("latest"))
        .order_by("-published_at")
    )
    covers = list(Card.objects.filter(edition__in=[edition.pk for edition in editions], number__lte=COVER_CARDS))
    return [
        Shelved(edition.deck, edition.card_count, [card for card in covers if card.edition_id == edition.pk])
        for edition in editions
    ]


def photographers(cards: Iterable[Card]) -> list[str]:
    return sorted({card.photographer for card in cards}, key=str.casefold)
