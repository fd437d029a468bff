"""A hand is a roll of film: cards come in at the front, which is place 0, and leave at the back."""

from collections.abc import Sequence

from games.engines.wind_the_film.cards import Card
from games.engines.wind_the_film.moves import Wind

HAND = 5

Hand = tuple[Card, ...]


def load(hand: Hand, taken: Sequence[Card]) -> Hand:
    return (*reversed(taken), *hand)


def winds(length: int) -> list[Wind]:
    return [(origin, target) for origin in range(length) for target in range(origin)]


def wound(hand: Hand, wind: Wind | None) -> Hand:
    if wind is None:
        return hand
    origin, target = wind
    return (*hand[:target], hand[origin], *hand[target:origin], *hand[origin + 1 :])


def rearmost(hand: Hand, count: int) -> Hand:
    """In the order in which they leave."""
    return hand[::-1][:count]
