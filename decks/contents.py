"""What an edition holds, apart from its rows: to copy it, compare it and merge it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from curation.models import Call, Picture
from decks import queries
from decks.models import Card, Edition

CREDIT = ("photographer", "account_id", "licence")


class FilmLine(NamedTuple):
    short_name: str
    price: int | None


@dataclass(frozen=True)
class Contents:
    currency: str
    design: dict[str, Any] = field(default_factory=dict)
    films: dict[str, FilmLine] = field(default_factory=dict)  # by name
    # In order, and by the id of its frame, which a card keeps from one edition to the next.
    cards: dict[int, dict[str, Any]] = field(default_factory=dict)

    def price_of(self, film: str, currency: str) -> int | None:
        return self.films[film].price if film in self.films and currency == self.currency else None


def contents_of(edition: Edition) -> Contents:
    films = {
        film.name: FilmLine(film.short_name, film.price if film.is_priced else None) for film in edition.films.all()
    }
    cards = {card.image.frame_id: card_details(card) for card in queries.gallery(edition)}
    return Contents(edition.currency, edition.design, films, cards)


def contents_of_call(call: Call, pictures: Sequence[Picture]) -> Contents:
    """A picture that came into the call as a card keeps that card's credit and place."""
    carried, cards = queries.carried_cards(call), {}
    for picture in queries.in_card_order(call, pictures):
        if earlier := carried.get(picture.pk):
            credit = [getattr(earlier, name) for name in CREDIT]
        else:
            credit = [picture.photographer.user.display_name, picture.photographer.user_id, call.get_licence_display()]
        cards[picture.image.frame_id] = _details(picture, picture.films) | dict(zip(CREDIT, credit, strict=True))
    films = {film.name: FilmLine(film.short_name, film.price) for film in call.films.filter(merged_into=None)}
    return Contents(call.currency, queries.plan_of(call).design, films, cards)


def card_details(card: Card) -> dict[str, Any]:
    return _details(card, card.films.all()) | {name: getattr(card, name) for name in CREDIT}


def _details(shown: Card | Picture, films: Any) -> dict[str, Any]:
    return {
        "image_id": shown.image_id,
        "films": tuple(sorted(film.name for film in films)),
        "title": shown.title,
        "description": shown.description,
        "framing": shown.framing,
    }
