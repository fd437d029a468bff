"""Fills a new call with what an edition had: its members, its prices, and its cards as pictures."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any
from uuid import UUID, uuid4

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from curation.models import Call, Film, Layer, Membership, Picture, Role, Scan, Standing
from darkroom.recipe import Placement
from decks import cleanup, queries
from decks.models import Card, Carried, Edition, Plan
from films import catalogue, money
from runtime import files


def copy_cards(edition: Edition) -> dict[UUID, UUID]:
    """The slow part of `carry_over`, to do before its transaction. Gives each card's id the id of its picture to be."""
    cards = list(edition.cards.filter(is_taken_down=False).defer("likeness", "source"))
    picture_ids = {card.pk: uuid4() for card in cards}
    cleanup.forget_uncarried.schedule(timezone.now() + cleanup.COPIES_KEPT, list(map(str, picture_ids.values())))
    for card in cards:
        try:
            for size in Card.SIZES:
                files.write(Picture(pk=picture_ids[card.pk]).file(size), files.read(card.file(size)))
        except FileNotFoundError:
            if not edition.cards.filter(pk=card.pk, is_taken_down=True).exists():
                raise
    return picture_ids


@transaction.atomic
def carry_over(edition: Edition, organiser: Membership, picture_ids: Mapping[UUID, UUID]) -> list[Picture]:
    """Pictures whose photographer has no account here are the organiser's to look after."""
    call, cards = organiser.call, list(edition.cards.filter(is_taken_down=False).prefetch_related("films"))
    Plan.objects.create(call=call, follows=edition, **edition.design)
    members, films = _carry_members(edition, organiser, cards), _carry_films(edition, call)
    pictures = [_picture(card, picture_ids[card.pk], members.get(card.account_id or 0, organiser)) for card in cards]
    pairs = list(zip(cards, Picture.objects.bulk_create(pictures), strict=True))
    layers = [layer for card, picture in pairs for layer in _layers(card, picture, films)]
    Scan.objects.bulk_create(layer.scan for layer in layers)
    Layer.objects.bulk_create(layers)
    Carried.objects.bulk_create(Carried(picture=picture, card=card) for card, picture in pairs)
    return pictures


def _carry_members(edition: Edition, organiser: Membership, cards: list[Card]) -> dict[int, Membership]:
    """By user. Whoever had left or was banned still is, and their cards are still theirs.

    An organiser of the call can let people see the cards, so only those of the deck stay organisers.
    """
    call, earlier = organiser.call, queries.call_behind(edition)
    members = {
        card.account_id: Membership(call=call, user_id=card.account_id, standing=Standing.REMOVED)
        for card in cards
        if card.account_id
    }
    organisers = set(edition.deck.organisers.values_list("pk", flat=True))
    for was in earlier.memberships.all() if earlier else []:
        role = was.role if was.user_id in organisers else min(was.role, Role.CURATOR)
        members[was.user_id] = Membership(call=call, user_id=was.user_id, role=role, standing=was.standing)
    members.pop(organiser.user_id, None)
    Membership.objects.bulk_create(members.values())
    return members


def _carry_films(edition: Edition, call: Call) -> dict[str, Film]:
    films = {
        film.name: Film(
            call=call,
            name=film.name,
            key=catalogue.film_key(film.name),
            short_name=film.short_name,
            speed=stock.speed if (stock := catalogue.find(film.name)) else None,
            price=_in_currency(film.price, edition.currency, call.currency),
        )
        for film in edition.films.all()
    }
    Film.objects.bulk_create(films.values())
    return films


def _in_currency(price: int, before: str, now: str) -> int | None:
    """Prices that named no currency keep their figures, where the call's currency has as many decimals."""
    return price if before in {now, money.NO_CURRENCY} and money.digits(before) == money.digits(now) else None


def _picture(card: Card, pk: UUID, photographer: Membership) -> Picture:
    copied = {name: getattr(card, name) for name in ("title", "description", "width", "height", "likeness", "framing")}
    blend, now = card.source["blend"], timezone.now()
    return Picture(pk=pk, call=photographer.call, photographer=photographer, submitted_at=now, blend=blend, **copied)


def _layers(card: Card, picture: Picture, films: dict[str, Film]) -> list[Layer]:
    """A picture has its films through its layers. A film beyond the card's negatives gets one that does not show."""
    own_films = [films[film.name] for film in card.films.all()]
    sources: list[dict[str, Any]] = card.source["layers"]
    unseen = sources[0] | {"placement": Placement(strength=0).to_json()}
    sources = sources + [unseen] * (len(own_films) - len(sources))
    return [
        Layer(
            picture=picture,
            position=position,
            scan=_scan(card, picture, source["file"], film),
            recipe=source["recipe"],
            placement=source["placement"],
        )
        for position, (source, film) in enumerate(zip(sources, islice(cycle(own_films), len(sources)), strict=True))
    ]


def _scan(card: Card, picture: Picture, file: str, film: Film) -> Scan:
    return Scan(
        photographer=picture.photographer,
        film=film,
        file_name=f"card-{card.number}",
        size=default_storage.size(file),
        uploaded_at=card.edition.published_at or picture.submitted_at,
        borrowed=file,
    )
