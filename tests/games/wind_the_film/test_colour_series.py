from random import Random

import numpy as np
import pytest

from darkroom import likeness
from games.engines import wind_the_film as engine
from games.engines.contract import DeckCard
from games.engines.simulation import made_up_deck
from games.engines.wind_the_film.colour_series import TINTS, sort_into_series


def deck_of(colours):
    """Flat pictures of these colours in CIELAB, numbered at random, and each number's colour."""
    by_number = dict(enumerate(Random(0).sample(colours, len(colours)), 1))
    size = (likeness.GRID, likeness.GRID, 1)
    return tuple(DeckCard(n, (), likeness.describe(np.tile(lab, size))) for n, lab in by_number.items()), by_number


def test_pictures_of_one_colour_make_a_series_that_runs_from_light_to_dark():
    deck, colours = deck_of([(light + step, a, b) for light, a, b in TINTS.tolist() for step in range(-6, 6)])
    for numbers, (light, a, b) in zip(sort_into_series(deck).values(), TINTS.tolist(), strict=True):
        assert [colours[number] for number in numbers] == [(light + step, a, b) for step in range(5, -7, -1)]


def test_a_black_and_white_deck_is_sorted_by_tone():
    deck, colours = deck_of([(light, 0, 0) for light in range(8, 92)])
    tones = [[colours[number][0] for number in numbers] for numbers in sort_into_series(deck).values()]
    assert all(series == sorted(series, reverse=True) for series in tones)
    assert np.median([series[0] - series[-1] for series in tones]) < 25  # of 83; twelve at random would span 70


def test_an_edition_always_gives_the_same_series():
    deck = made_up_deck()
    shuffled = type(deck)(Random(1).sample(deck.cards, len(deck.cards)), deck.prices)
    pictures = engine.deal(deck, 4, {}, Random(1)).pictures
    assert len(set(pictures.values())) == 84
    assert engine.deal(shuffled, 4, {}, Random(2)).pictures == pictures
    assert engine.deal(deck, 2, {}, Random(3)).pictures.items() <= pictures.items()


@pytest.mark.parametrize(("cards", "counts"), [(59, []), (60, [2]), (71, [2]), (72, [2, 3]), (84, [2, 3, 4])])
def test_a_small_deck_seats_those_it_has_cards_for(cards, counts):
    assert list(engine.player_counts(cards)) == counts
    deck = made_up_deck([b""] * cards)
    for players in counts:
        assert len(set(engine.deal(deck, players, {}, Random(0)).pictures.values())) == 12 * (players + 3)
