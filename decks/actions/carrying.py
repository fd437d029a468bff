"""Fills a new call with what an edition had: its members, its prices, and its cards as pictures."""

from django.db import transaction
from django.utils import timezone

from curation.models import Call, Film, Membership, Picture, PictureFilm, Role, Standing
from decks import queries
from decks.actions.publishing import lock_deck
from decks.models import Card, Carried, Edition, Plan
from films import catalogue, money


@transaction.atomic
def carry_over(edition: Edition, organiser: Membership) -> list[Picture]:
    """Pictures whose photographer has no account here are the organiser's to look after."""
    lock_deck(edition.deck_id)  # against a takedown
    call, cards = organiser.call, list(edition.cards.not_taken_down().prefetch_related("films"))
    Plan.objects.create(call=call, follows=edition, **edition.design)
    members, films = _carry_members(edition, organiser, cards), _carry_films(edition, call)
    pictures = {card: _picture(card, members.get(card.account_id or 0, organiser)) for card in cards}
    Picture.objects.bulk_create(pictures.values())
    PictureFilm.objects.bulk_create(
        PictureFilm(picture=picture, position=position, film=films[film.name])
        for card, picture in pictures.items()
        for position, film in enumerate(card.films.all())
    )
    Carried.objects.bulk_create(Carried(picture=picture, card=card) for card, picture in pictures.items())
    return list(pictures.values())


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


def _picture(card: Card, photographer: Membership) -> Picture:
    copied = {name: getattr(card, name) for name in ("image", "title", "description", "framing")}
    return Picture(call=photographer.call, photographer=photographer, submitted_at=timezone.now(), **copied)
