from fractions import Fraction
from functools import cache
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from voting.tally import phragmen
from voting.tally.phragmen import by_phragmen
from voting.tally.scores import Cap


def every_deck(ballots, seats, cap=None):
    """The rule as its definition reads, with exact fractions and no short cuts."""

    @cache
    def go_on(deck, loads):
        costs = {}
        for picture in set().union(*ballots) - deck:
            if not cap or sum(cap.photographers[card] == cap.photographers[picture] for card in deck) < cap.most:
                carried = [load for load, ballot in zip(loads, ballots, strict=True) if picture in ballot]
                costs[picture] = Fraction(1 + sum(carried), len(carried))
        if len(deck) == seats or not costs:
            return {deck}
        least = min(costs.values())
        return {
            finished
            for picture in costs
            if costs[picture] == least
            for finished in go_on(
                deck | {picture},
                tuple(least if picture in ballot else load for load, ballot in zip(loads, ballots, strict=True)),
            )
        }

    return go_on(frozenset(), (0,) * len(ballots))


@settings(max_examples=400)
@given(
    st.lists(st.sets(st.sampled_from("abcdefg")), max_size=6),
    st.integers(1, 7),
    st.none() | st.builds(Cap, st.integers(1, 2), st.fixed_dictionaries(dict.fromkeys("abcdefg", st.integers(0, 2)))),
)
def test_it_agrees_with_the_definition_under_every_way_of_breaking_ties(ballots, seats, cap):
    decks = every_deck(ballots, seats, cap)

    chosen = by_phragmen(ballots, seats, cap)

    assert chosen.winners == frozenset.intersection(*decks)
    assert chosen.contenders == frozenset.union(*decks)
    assert chosen.is_exhaustive


def test_a_minority_gets_its_share():
    majority, minority = [f"m{number:02}" for number in range(12)], [f"n{number:02}" for number in range(12)]
    ballots = [majority[:12]] * 2 + [majority[:6]] * 4 + [minority[:12]] + [minority[:3]] * 2
    assert by_phragmen(ballots, 9).winners == {*majority[:6], *minority[:3]}


def test_loads_that_differ_by_a_billionth_are_no_tie():
    # c and d each share one supporter with a winner, and b's supporters carry a hair less than a's.
    ballots = ["a"] * 29_999 + ["ac"] + ["b"] * 30_000 + ["bd"] + ["c", "d"] * 10
    chosen = by_phragmen(ballots, 3)
    assert (chosen.winners, chosen.tied) == ({"a", "b", "d"}, set())


def test_many_separate_ties_need_no_search():
    chosen = by_phragmen([[f"p{number}"] for number in range(150)], 100)
    assert (len(chosen.winners), len(chosen.tied), chosen.is_exhaustive) == (0, 150, True)


def test_too_many_ties_are_reported_and_the_order_of_ballots_does_not_matter(monkeypatch):
    monkeypatch.setattr(phragmen, "MOST_STEPS", 0)
    rng = Random(1)
    ballots = [[f"p{number}" for number in range(120) if rng.random() < 0.3] for _ in range(8)]

    chosen = by_phragmen(ballots, 40)

    assert not chosen.is_exhaustive
    assert len(chosen.winners) < 40 < len(chosen.contenders)
    assert chosen == by_phragmen([ballot[::-1] for ballot in ballots[::-1]], 40)
