from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.models import Call, Picture, Role
from curation.slugs import free_slug
from decks import queries
from decks.contents import Contents, contents_of_call
from decks.merging import merge
from decks.models import FEWEST_CARDS, Card, Deck, Edition, EditionFilm
from runtime.refusals import Refused


@transaction.atomic
def publish(deck: Deck, call: Call, pictures: Sequence[Picture], answers: Mapping[str, Any] | None = None) -> Edition:
    """The next edition of a deck, or the first of a new one. `answers` are to the conflicts of `decks.merging`."""
    if not deck.pk:
        deck.slug = free_slug(Deck, deck.title, "deck")
        deck.save()
        deck.organisers.set(call.memberships.active().filter(role=Role.ORGANISER).values_list("user", flat=True))
    edition = Edition(deck=lock_deck(deck.pk), call=call, follows=queries.plan_of(call).follows)
    merged = merge(edition.follows, contents_of_call(call, pictures), answers)
    if merged.overtaken_by and len(merged.contents.cards) < FEWEST_CARDS:
        raise Refused(_("With the cards that the last edition took out, too few are left. Take more pictures in."))
    _stamp(edition)
    fill(edition, merged.settled())
    _finish(edition)
    return edition


def lock_deck(deck_id: int) -> Deck:
    """The deck as it is now, held until the transaction ends. Every change to its editions takes this lock."""
    if deck := Deck.objects.select_for_update(no_key=True).filter(pk=deck_id).first():
        return deck
    raise Refused(_("This deck has been discarded."))


def fill(edition: Edition, contents: Contents) -> None:
    """Save an edition that has no cards or films yet, with these."""
    for name, value in {**contents.design, "currency": contents.currency}.items():
        setattr(edition, name, value)
    edition.save()
    films = {
        name: EditionFilm(edition=edition, name=name, short_name=short, price=price or 0, is_priced=price is not None)
        for name, (short, price) in contents.films.items()
    }
    EditionFilm.objects.bulk_create(films.values())
    cards = {}
    for number, details in enumerate(map(dict, contents.cards.values()), 1):
        names = details.pop("films")
        cards[Card(edition=edition, number=number, **details)] = [films[name] for name in names]
    add_cards(cards)


def add_cards(films_by_card: Mapping[Card, Iterable[EditionFilm]]) -> None:
    Card.objects.bulk_create(films_by_card)
    Card.films.through.objects.bulk_create(
        Card.films.through(card=card, editionfilm=film) for card, films in films_by_card.items() for film in films
    )


def release(draft: Edition) -> None:
    _stamp(draft)
    draft.save()
    _finish(draft)


def _stamp(edition: Edition) -> None:
    """Give it the next number, and the deck's words as they are now."""
    deck = edition.deck
    edition.number, edition.published_at = deck.editions.count() + 1, timezone.now()
    edition.title, edition.description, edition.credits = deck.title, deck.description, deck.credits


def _finish(edition: Edition) -> None:
    edition.films.filter(cards=None).delete()
    if unpriced := edition.films.filter(is_priced=False).first():
        raise Refused(_("%(film)s has no price.") % {"film": unpriced})
    if cover := edition.deck.cover:
        edition.deck.cover = edition.cards.filter(image__frame=cover.image.frame_id).first()
        edition.deck.save(update_fields=["cover"])
