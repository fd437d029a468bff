"""The stories that tables have shared, and the cards in them. Callers pass only decks that the reader may see."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Prefetch, QuerySet

from decks.access import organises
from decks.models import Card, Deck
from games import access, stories
from games.models import TITLE, Remark, Seat, SharedStory, StoryFrame, Table, prefetch_seats
from members.models import User

FRAMES_SHOWN = 3


@dataclass(frozen=True)
class Sharing:
    """How a story stands with its deck's gallery, and what one person can do about it."""

    is_shared: bool
    is_withdrawn: bool
    may_share: bool
    may_withdraw: bool


@dataclass(frozen=True)
class Teaser:
    table: Table
    title: str
    credit: str
    cards: list[Card]
    line: str


def sharing(table: Table, user: User | AnonymousUser, seat: Seat | None) -> Sharing:
    """Any player can take a story out, and so can the deck's organisers. Only whoever did can put it back."""
    deck, stored = table.edition.deck, SharedStory.objects.filter(table=table).first()
    is_organiser = organises(user, deck)
    if stored and not stored.is_withdrawn:
        return Sharing(True, False, may_share=False, may_withdraw=seat is not None or is_organiser)
    if stored and stored.withdrawn_by_id is None:
        may_share = is_organiser
    else:
        is_theirs = seat is not None and (stored is None or stored.withdrawn_by_id == seat.pk)
        may_share = is_theirs and access.sees_deck(user.pk, deck)
    return Sharing(False, stored is not None, may_share, may_withdraw=False)


def shared_stories(decks: Iterable[Deck]) -> QuerySet[SharedStory]:
    """The newest first."""
    frames = Prefetch("frames", StoryFrame.objects.select_related("card__image"))
    shared = SharedStory.objects.filter(is_withdrawn=False, table__edition__deck__in=decks).order_by("-shared_at", "pk")
    return shared.select_related("table__edition__deck").prefetch_related(frames, prefetch_seats("table__seats"))


def teasers(shared: Iterable[SharedStory], beginning_with: Iterable[UUID] = ()) -> list[Teaser]:
    """Each shows its first frames, or those around the first of these cards that it has."""
    shared, wanted = list(shared), set(beginning_with)
    lines = defaultdict[UUID, dict[str, str]](dict)
    for remark in Remark.objects.filter(table__in=[each.table_id for each in shared]).exclude(card=""):
        lines[remark.table_id][remark.card] = remark.text
    return [_teaser(each, lines[each.table_id], wanted) for each in shared]


def _teaser(shared: SharedStory, lines: dict[str, str], wanted: set[UUID]) -> Teaser:
    table, frames = shared.table, [frame for frame in shared.frames.all() if not frame.card.is_taken_down]
    first = next((place for place, frame in enumerate(frames) if frame.card_id in wanted), 0)
    shown = frames[first : first + FRAMES_SHOWN]
    line = next((lines[frame.name] for frame in shown if frame.name in lines), "")
    title = stories.title(table, lines.get(TITLE, ""))
    return Teaser(table, title, stories.credit(table), [frame.card for frame in shown], line)


def same_photographers(card: Card, decks: QuerySet[Deck], user: User | AnonymousUser) -> QuerySet[Card]:
    """The published cards of this card's photographer.

    Others get only those under the same name, since a pen name must not lead to another; and a name without an
    account counts within its own deck.
    """
    cards = Card.objects.filter(edition__published_at__isnull=False, edition__deck__in=decks).not_taken_down()
    if card.account_id is None:
        return cards.filter(account=None, photographer=card.photographer, edition__deck=card.edition.deck_id)
    cards = cards.filter(account=card.account_id)
    return cards if user.pk == card.account_id else cards.filter(photographer=card.photographer)


def by_deck(cards: QuerySet[Card]) -> dict[Deck, list[Card]]:
    """Of each deck, those in the last edition that has any."""
    found = defaultdict[Deck, list[Card]](list)
    newest_first = cards.select_related("image", "edition__deck").order_by("-edition__published_at", "number")
    for card in newest_first.prefetch_related("films"):
        if not (of_deck := found[card.edition.deck]) or of_deck[0].edition_id == card.edition_id:
            of_deck.append(card)
    return dict(found)
