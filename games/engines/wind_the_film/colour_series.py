"""Sorts a deck's pictures into colour series of twelve, without chance, so that an edition always gives the same."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np

from darkroom import likeness
from darkroom.likeness import Floats
from games.engines.contract import DeckCard
from games.engines.likenesses import or_grey
from games.engines.wind_the_film.cards import COLOURS, NUMBERS, Colour

# What each series gathers around, in CIELAB: red, gold, green, blue, silver, violet and umber. Their lightnesses
# differ too, which is what parts a black-and-white deck.
TINTS = np.array([(44, 34, 18), (58, 10, 44), (49, -22, 28), (55, -6, -28), (72, 0, 0), (34, 10, -12), (24, 6, 10)])
TINT_WEIGHTS = np.array([0.25, 1, 1]) / 100  # of L*, a* and b*, on the scale of `likeness.distance`
LIKENESS_WEIGHT = 0.25
ROUNDS = 5
PRECISION = 10_000  # distances are compared as whole numbers, so that a processor's last digits decide nothing

Distances = Sequence[Sequence[int]]


@lru_cache(maxsize=8)
def sort_into_series(deck: tuple[DeckCard, ...]) -> Mapping[Colour, tuple[int, ...]]:
    """The deck's card numbers for 1 to 12 of each colour, for as many colours as it has cards for."""
    cards = sorted(deck, key=lambda card: card.number)
    descriptors = [or_grey(card.likeness) for card in cards]
    looks = likeness.features(descriptors).astype(float)
    tints = np.array([likeness.mean_colour(descriptor) for descriptor in descriptors])
    series = {}
    for colour, group in zip(COLOURS, _gather(looks, tints), strict=False):
        walk = [group[step] for step in _shortest_walk(_whole(_distances(looks[group], looks[group])))]
        if tints[walk[0], 0] < tints[walk[-1], 0]:  # a roll runs from day towards dusk
            walk.reverse()
        series[colour] = tuple(cards[index].number for index in walk)
    return series


def _gather(looks: Floats, tints: Floats) -> list[list[int]]:
    """Groups that begin as the pictures nearest each tint, and then draw in those that look like the group."""
    off_tint = _distances(tints * TINT_WEIGHTS, TINTS[: len(looks) // len(NUMBERS)] * TINT_WEIGHTS)
    groups = _share_out(_whole(off_tint))
    for _ in range(ROUNDS):
        centres = np.array([looks[group].mean(axis=0) for group in groups])
        groups = _share_out(_whole(off_tint + _distances(looks, centres) * LIKENESS_WEIGHT))
    return groups


def _share_out(distances: Distances) -> list[list[int]]:
    """Twelve pictures for each group, the best fits first."""
    fits = sorted((far, picture, group) for picture, row in enumerate(distances) for group, far in enumerate(row))
    groups: list[list[int]] = [[] for _ in distances[0]]
    placed = set()
    for _, picture, group in fits:
        if picture not in placed and len(groups[group]) < len(NUMBERS):
            groups[group].append(picture)
            placed.add(picture)
    return groups


def _shortest_walk(distances: Distances) -> list[int]:
    """An order in which each picture is like the last: stretches are turned round while that shortens it (2-opt)."""

    def length(walk: list[int]) -> int:
        return sum(distances[one][other] for one, other in pairwise(walk))

    walk = list(range(len(distances)))
    while length(shorter := min(_turnings(walk), key=length)) < length(walk):
        walk = shorter
    return walk


def _turnings(walk: list[int]) -> Iterator[list[int]]:
    for start, end in combinations(range(len(walk) + 1), 2):
        yield [*walk[:start], *reversed(walk[start:end]), *walk[end:]]


def _distances(rows: Floats, others: Floats) -> Floats:
    return np.asarray(np.linalg.norm(rows[:, None] - others[None], axis=2))


def _whole(distances: Floats) -> Distances:
    return [[round(far * PRECISION) for far in row] for row in distances.tolist()]
