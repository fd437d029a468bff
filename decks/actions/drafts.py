"""A draft is an edition in the making: corrections to the last one, or an import that is still to be checked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from decks import checks, cleanup, queries
from decks.actions.publishing import fill, lock_deck, release
from decks.changes import changes_in
from decks.contents import contents_of
from decks.deck_files.contents import FilmEntry
from decks.deck_files.tables import describe_film
from decks.merging import merge
from decks.models import Card, Deck, Edition, EditionFilm, State
from films.catalogue import film_key
from images import sweeping, uploads
from images.models import Upload
from runtime.refusals import Refused

OUT_OF_THE_WAY = 10**9


@transaction.atomic
def begin_corrections(deck: Deck) -> Edition:
    """The deck's draft: a copy of its latest edition, unless one has been begun."""
    if draft := queries.draft_of(lock_deck(deck.pk)):
        return draft
    latest = deck.editions.latest()
    fill(draft := Edition(deck=deck, follows=latest), contents_of(latest))
    return draft


def lock_draft(draft: Edition) -> Edition:
    deck = lock_deck(draft.deck_id)
    if (now := queries.draft_of(deck)) is None or now != draft:
        raise Refused(_("This draft has been published or discarded meanwhile, so it no longer changes."))
    now.deck = deck
    return now


def list_films(draft: Edition, entries: Iterable[FilmEntry]) -> dict[str, EditionFilm]:
    """Add films to the draft's index card, and give them such prices as they come with. Returns all, by key."""
    films = {film_key(film.name): film for film in draft.films.all()}
    known = list(films.values())
    for entry in entries:
        new = EditionFilm(edition=draft, name=entry.name, short_name=entry.short_name, price=0, is_priced=False)
        film = films.setdefault(film_key(entry.name), new)
        if entry.price is not None:
            film.price, film.is_priced = entry.price, True
    EditionFilm.objects.bulk_update(known, ["price", "is_priced"])
    EditionFilm.objects.bulk_create([film for film in films.values() if not film.pk])
    return films


@transaction.atomic
def name_films(draft: Edition, names_by_card: Mapping[Card, Sequence[str]]) -> None:
    names = {name for names in names_by_card.values() for name in names}
    films = list_films(lock_draft(draft), map(describe_film, sorted(names)))
    cards = draft.cards.filter(pk__in=[card.pk for card in names_by_card])
    Card.films.through.objects.filter(card__in=cards).delete()
    Card.films.through.objects.bulk_create(
        Card.films.through(card=card, editionfilm=films[film_key(name)])
        for card in cards
        for name in names_by_card[card]
    )


@transaction.atomic
def fill_in(draft: Edition, films: Mapping[Card, Sequence[str]], photographers: Mapping[Card, str]) -> None:
    name_films(draft, films)
    credited = [Card(pk=card.pk, photographer=name) for card, name in photographers.items()]
    draft.cards.not_taken_down().bulk_update(credited, ["photographer"], batch_size=200)


@transaction.atomic
def correct_card(card: Card, films: Sequence[str], **details: str) -> None:
    name_films(card.edition, {card: films})
    Card.objects.filter(pk=card.pk).update(**details)


@transaction.atomic
def remove_card(card: Card) -> None:
    """It can be put back until the draft is published."""
    draft = lock_draft(card.edition)
    if now := draft.cards.filter(pk=card.pk).first():
        place = now.number
        for other in queries.taken_out(draft):
            place += other.number <= place
        Card.objects.filter(pk=card.pk).update(is_taken_out=True, number=place)
        _renumber(draft, now.number + 1, by=-1)


@transaction.atomic
def put_back(card: Card) -> None:
    draft = lock_draft(card.edition)
    if now := queries.taken_out(draft).filter(pk=card.pk).first():
        number = now.number - queries.taken_out(draft).filter(number__lt=now.number).count()
        _renumber(draft, number, by=1)
        Card.objects.filter(pk=card.pk).update(is_taken_out=False, number=number)


@transaction.atomic
def set_prices(draft: Edition, currency: str, prices: Mapping[str, int | None]) -> None:
    """Price films by name; None clears a price."""
    draft = lock_draft(draft)
    if currency != draft.currency:
        draft.films.update(is_priced=False)  # those that were not given again are in the old currency
        draft.currency = currency
        draft.save(update_fields=["currency"])
    for name, price in prices.items():
        draft.films.filter(name=name).update(price=price or 0, is_priced=price is not None)


@transaction.atomic
def do_without_failed(draft: Edition, shown: str | None = None) -> None:
    """`shown` is the `checks.mark_of_failed` of the list that the organiser read."""
    draft = lock_draft(draft)
    if draft.failed and shown not in {None, checks.mark_of_failed(draft)}:
        raise Refused(_("Pictures were added while your page was open. Look at the list again."))
    Edition.with_drafts.filter(pk=draft.pk).update(failed=[])


@transaction.atomic
def catch_up(draft: Edition, answers: Mapping[str, Any]) -> None:
    """Take in what has been published since the draft began. `answers` are to the conflicts of `decks.merging`."""
    draft = lock_draft(draft)
    if (merged := merge(draft.follows, contents_of(draft), answers)).overtaken_by:
        contents = merged.settled()
        Card.objects.filter(edition=draft).delete()
        draft.films.all().delete()
        draft.follows = merged.overtaken_by
        fill(draft, contents)


@transaction.atomic
def publish_draft(draft: Edition) -> Edition:
    catch_up(draft, {})
    draft = lock_draft(draft)
    cards = queries.gallery(draft)
    if found := checks.obstacles(draft, cards):
        raise Refused(" ".join(obstacle.reason for obstacle in found))
    if draft.follows_id and not changes_in(draft, cards).summary:
        raise Refused(_("Nothing has changed, so there is no new edition to publish."))
    queries.taken_out(draft).delete()
    sweeping.sweep.enqueue()
    draft.unlisted = []
    release(draft)
    return draft


@transaction.atomic
def discard(draft: Edition) -> None:
    """A deck that was never published goes with it."""
    draft = lock_draft(draft)
    if draft.imports.filter(state=State.WORKING).exists():
        raise Refused(_("Pictures are still being added. Look again in a moment."))
    sweeping.sweep.enqueue()
    cleanup.forget_artwork.enqueue(draft.artwork)
    uploads.discard(Upload.objects.filter(imports__draft=draft))
    (draft if draft.deck.editions.exists() else draft.deck).delete()


def _renumber(draft: Edition, first: int, by: int) -> None:
    # In two steps, since the database checks row by row that no number is there twice.
    moving = draft.cards.filter(number__gte=first)
    moving.update(number=F("number") + OUT_OF_THE_WAY)
    moving.update(number=F("number") - OUT_OF_THE_WAY + by)
