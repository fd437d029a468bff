"""A player's cards of one colour: their numbers in the order of play, a face-down one negated."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from games.engines.wind_the_film.cards import NUMBERS, Card, Colour, colour_of, number_of

LONGEST_STEP = 3

Set = tuple[int, ...]
Album = Mapping[Colour, Set]


@dataclass(frozen=True)
class Laid:
    card: Card
    is_face_up: bool


def face_up(numbers: Set) -> list[int]:
    return [number for number in numbers if number > 0]


def direction(numbers: Set) -> int:
    """1 for up, -1 for down, and 0 until a second card lies face up."""
    shown = face_up(numbers)
    if len(shown) < 2:
        return 0
    return 1 if shown[1] > shown[0] else -1


@lru_cache(maxsize=4096)
def can_follow(numbers: Set) -> tuple[int, ...]:
    """The numbers that would lie face up on this set."""
    if not numbers:
        return tuple(NUMBERS)
    last, way = face_up(numbers)[-1], direction(numbers)
    reach = LONGEST_STEP if numbers[-1] > 0 else len(NUMBERS)
    return tuple(number for number in NUMBERS if 0 < abs(number - last) <= reach and (number - last) * way >= 0)


def extend(numbers: Set, number: int) -> Set:
    return (*numbers, number if number in can_follow(numbers) else -number)


def lay(album: Album, cards: Iterable[Card]) -> tuple[Album, tuple[Laid, ...]]:
    """The album with these cards played to it in order, and how each one lies."""
    grown, laid = dict(album), []
    for card in cards:
        colour = colour_of(card)
        grown[colour] = extend(grown[colour], number_of(card))
        laid.append(Laid(card, is_face_up=grown[colour][-1] > 0))
    return grown, tuple(laid)
