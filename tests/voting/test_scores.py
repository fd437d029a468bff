from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voting.tally.result import Poll, Reason, decide
from voting.tally.scores import STARS, YES_NO, Cap, Totals, by_score, top


def test_a_score_allows_for_how_often_a_picture_was_seen():
    assert YES_NO.score(Totals(1, 1)) == Fraction(2, 3) < YES_NO.score(Totals(10, 9))
    assert STARS.show(STARS.score(Totals(2, 10))) == 4  # 5, 5 and the added 1 and 5


@pytest.mark.parametrize(("threshold", "winners"), [("50", {"even", "liked"}), ("50.01", {"liked"}), ("75.01", set())])
def test_a_score_that_equals_the_threshold_passes(threshold, winners):
    totals = {"even": Totals(4, 2), "liked": Totals(2, 2), "unseen": Totals(0, 0)}
    assert by_score(totals, YES_NO, YES_NO.read(Decimal(threshold)), None).winners == winners


def test_a_picture_that_nobody_was_for_never_wins():
    totals = {"no": Totals(1, 0), "one yes": Totals(9, 1)}
    assert by_score(totals, YES_NO, Fraction(), 2).winners == {"one yes"}


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("xyz")), max_size=6), st.integers(1, 6), st.integers(1, 6))
def test_winners_are_those_that_win_however_ties_are_broken(pictures, seats, most):
    merits = {str(number): merit for number, (merit, _who) in enumerate(pictures)}
    cap = Cap(most, {str(number): who for number, (_merit, who) in enumerate(pictures)})
    decks = []
    for order in permutations(merits):
        deck, taken = set(), Counter()
        for picture in sorted(order, key=merits.get, reverse=True):
            if len(deck) < seats and taken[cap.photographers[picture]] < most:
                deck.add(picture)
                taken[cap.photographers[picture]] += 1
        decks.append(deck)

    chosen = top(merits, seats, cap)

    assert chosen.winners == set.intersection(*decks)
    assert chosen.contenders == set.union(*decks)


def test_every_picture_gets_its_reason():
    totals = {"best": Totals(9, 9), "second": Totals(9, 8), "other": Totals(9, 7), "split": Totals(9, 4)}
    totals |= {f"near {number}": Totals(9, 2) for number in range(10)}
    totals |= {"weak": Totals(9, 1), "unloved": Totals(9, 0), "unseen": Totals(0, 0)}
    cap = Cap(1, {picture: picture for picture in totals} | {"second": "best"})

    reasons = decide(Poll(YES_NO, totals, {"split": 4}, Fraction(1, 2), 2, cap)).reasons

    assert reasons == {f"near {number}": Reason.NEAR_MISS for number in range(10)} | {
        "best": Reason.EARNED,
        "second": Reason.CAPPED,
        "other": Reason.EARNED,
        "split": Reason.DISPUTED,
        "weak": Reason.BELOW,
        "unloved": Reason.UNSUPPORTED,
        "unseen": Reason.UNSEEN,
    }
