import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from curation.models import Call, Membership, Phase, Picture
from decks.models import Card, Carried, Deck, Edition, Import, Plan, State
from films import catalogue
from members.models import User

COVER_CARDS = 3
DECKS_A_PAGE = 24


@dataclass(frozen=True)
class Shelved:
    """A deck as a list shows it: its latest edition, with a few of its cards."""

    deck: Deck
    number: int
    card_count: int
    cover: list[Card]


def latest_editions(decks: QuerySet[Deck]) -> QuerySet[Edition]:
    """One of each deck, the newest first."""
    later = Edition.objects.filter(deck=OuterRef("deck"), number__gt=OuterRef("number"))
    editions = Edition.objects.filter(~Exists(later), deck__in=decks).select_related("deck")
    return editions.order_by("-published_at", "-pk")


def shelf(editions: Iterable[Edition]) -> list[Shelved]:
    """Give it a page of `latest_editions`, not all of them."""
    editions = list(editions)
    cards, chosen = Card.objects.filter(edition__in=editions), {each.deck.cover_id for each in editions} - {None}
    counts = dict(cards.order_by().values_list("edition").annotate(Count("pk")))
    shown = cards.filter(Q(number__lte=2 * COVER_CARDS) | Q(pk__in=chosen)).not_taken_down()  # some to spare
    covers = defaultdict[int, list[Card]](list)
    for card in sorted(shown.select_related("image"), key=lambda card: card.pk not in chosen):
        covers[card.edition_id].append(card)
    return [Shelved(each.deck, each.number, counts.get(each.pk, 0), covers[each.pk][:COVER_CARDS]) for each in editions]


def gallery(edition: Edition) -> list[Card]:
    return list(edition.cards.prefetch_related("films"))


def taken_out(draft: Edition) -> QuerySet[Card]:
    return Card.objects.filter(edition=draft, is_taken_out=True).select_related("image")


def card_after(card: Card) -> Card | None:
    return card.edition.cards.filter(number=card.number + 1).first()


def cover_of(deck: Deck, cards: Sequence[Card]) -> Card:
    """The chosen card, or else the first; but not one that was taken down."""
    return min(cards, key=lambda card: (card.is_taken_down, card.pk != deck.cover_id))


def photographers(cards: Iterable[Card]) -> list[str]:
    return sorted({card.photographer for card in cards} - {""}, key=str.casefold)


def drafts(decks: QuerySet[Deck]) -> QuerySet[Edition]:
    return Edition.with_drafts.filter(deck__in=decks, published_at=None).select_related("deck").order_by("deck__title")


def draft_of(deck: Deck) -> Edition | None:
    return Edition.with_drafts.filter(deck=deck, published_at=None).first()


def unsettled_imports(user: User, draft: Edition | None) -> QuerySet[Import]:
    """Those that add to this draft, or else that make new decks."""
    return user.imports.filter(draft=draft).exclude(state=State.DONE).order_by("begun_at")


def film_names(draft: Edition) -> list[str]:
    """Names to offer, the draft's own first."""
    return list(dict.fromkeys([*draft.films.values_list("name", flat=True), *map(str, catalogue.stocks())]))


def plan_of(call: Call) -> Plan:
    return Plan.objects.select_related("follows__deck").filter(call=call).first() or Plan(call=call)


def carried_cards(call: Call) -> dict[UUID, Card]:
    """By the id of the picture that each has become."""
    carried = Carried.objects.filter(picture__call=call).select_related("card")
    return {each.picture_id: each.card for each in carried}


def in_card_order(call: Call, pictures: Iterable[Picture]) -> list[Picture]:
    """The cards of an earlier edition come first, as they stood there."""
    numbers = dict(Carried.objects.filter(picture__call=call).values_list("picture", "card__number"))
    return sorted(pictures, key=lambda picture: numbers.get(picture.pk, math.inf))


def growing_calls(deck: Deck) -> QuerySet[Call]:
    """Those that show its cards to their members, and will end in an edition of it."""
    plans = Plan.objects.filter(follows__deck=deck)
    return Call.objects.filter(pk__in=plans.values("call")).exclude(stage=Phase.FINAL)


def call_behind(edition: Edition) -> Call | None:
    """The call that made this edition, or the one that it corrects."""
    made = edition.deck.editions.filter(number__lte=edition.number).exclude(call=None).order_by("number").last()
    return made.call if made else None


def possible_organisers(deck: Deck, user: User) -> QuerySet[User]:
    """People whom this user knows from a call or from the deck. The site's other members are none of their business."""
    own_calls = Membership.objects.active().filter(user=user).values("call")
    fellows = Membership.objects.active().filter(call__in=own_calls).values("user")
    known = Q(pk__in=fellows) | Q(pk__in=deck.invited.values("pk"))
    return User.objects.filter(known, is_active=True).exclude(organised_decks=deck).order_by("display_name")
