from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.models import Call, Film, Picture, Role
from curation.slugs import free_slug
from decks import cleanup, queries
from decks.models import Card, Deck, Edition, EditionFilm
from runtime import files
from runtime.refusals import Refused


@transaction.atomic
def publish(deck: Deck, call: Call, pictures: Sequence[Picture]) -> Edition:
    """The next edition of a deck, or the first of a new one: a copy of these pictures and the call's prices."""
    if not deck.pk:
        deck.slug = free_slug(Deck, deck.title, "deck")
        deck.save()
        deck.organisers.set(call.memberships.active().filter(role=Role.ORGANISER).values_list("user", flat=True))
    plan, carried = queries.plan_of(call), queries.carried_cards(call)
    edition = Edition(deck=deck, call=call, follows=plan.follows, currency=call.currency, **plan.design)
    release(edition)
    pictures = queries.in_card_order(call, pictures)
    films = {film: _copy_film(edition, film) for film in {film for picture in pictures for film in picture.films}}
    cards = [_card(edition, number, picture, carried.get(picture.pk)) for number, picture in enumerate(pictures, 1)]
    add_cards({card: map(films.__getitem__, picture.films) for card, picture in zip(cards, pictures, strict=True)})
    _copy_renditions(pictures)
    carry_the_cover(edition)
    return edition


def copy_ahead(call: Call, pictures: Sequence[Picture]) -> None:
    """The slow part of `publish`, to do before its transaction, which would keep SQLite's other writers waiting."""
    ids = [str(cleanup.copy_id(picture)) for picture in pictures]
    cleanup.forget_copies.schedule(timezone.now() + cleanup.COPIES_KEPT, call.pk, ids)
    with suppress(FileNotFoundError):  # a picture has just been developed again, and `publish` copies the rest
        _copy_renditions(pictures)


def lock_deck(deck_id: int) -> Deck:
    """The deck as it is now, held until the transaction ends. Every change to its editions takes this lock."""
    if deck := Deck.objects.select_for_update(no_key=True).filter(pk=deck_id).first():
        return deck
    raise Refused(_("This deck has been discarded."))


def release(edition: Edition) -> None:
    """Give it the next number, and the deck's words as they are now."""
    deck = edition.deck = lock_deck(edition.deck_id)
    edition.number, edition.published_at = deck.editions.count() + 1, timezone.now()
    edition.title, edition.description, edition.credits = deck.title, deck.description, deck.credits
    edition.save()


def add_cards(films_by_card: Mapping[Card, Iterable[EditionFilm]]) -> None:
    Card.objects.bulk_create(films_by_card)
    Card.films.through.objects.bulk_create(
        Card.films.through(card=card, editionfilm=film) for card, films in films_by_card.items() for film in films
    )


def carry_the_cover(edition: Edition) -> None:
    if edition.deck.cover_id:
        edition.deck.cover = edition.cards.filter(follows=edition.deck.cover_id).first()
        edition.deck.save(update_fields=["cover"])


def _copy_renditions(pictures: Iterable[Picture]) -> None:
    for picture in pictures:
        card = Card(files_id=cleanup.copy_id(picture))
        if not default_storage.exists(card.file(Card.SIZES[-1])):
            for size in Card.SIZES:
                files.write(card.file(size), files.read(picture.file(size)))


def _copy_film(edition: Edition, film: Film) -> EditionFilm:
    if film.price is None:
        raise Refused(_("%(film)s has no price.") % {"film": film})
    return EditionFilm.objects.create(edition=edition, name=film.name, short_name=film.short_name, price=film.price)


def source_of(picture: Picture) -> dict[str, Any]:
    """The `source` of its card."""
    layers = [
        {"file": layer.scan.original, "recipe": layer.recipe, "placement": layer.placement}
        for layer in picture.shown_layers
    ]
    return {"blend": picture.blend, "layers": layers}


def _card(edition: Edition, number: int, picture: Picture, earlier: Card | None) -> Card:
    return Card(
        edition=edition,
        number=number,
        follows=earlier,
        title=picture.title,
        description=picture.description,
        photographer=earlier.photographer if earlier else picture.photographer.user.display_name,
        account_id=earlier.account_id if earlier else picture.photographer.user_id,
        licence=earlier.licence if earlier else picture.call.get_licence_display(),
        width=picture.width,
        height=picture.height,
        likeness=picture.likeness,
        framing=picture.framing,
        source=source_of(picture),
        files_id=cleanup.copy_id(picture),
    )
