from dataclasses import replace
from itertools import groupby

import pytest

from games.engines import wind_the_film as engine
from games.engines.contract import IllegalMove
from games.engines.wind_the_film import grids, scoring, sets
from games.engines.wind_the_film.moves import Play, Side, Take
from games.engines.wind_the_film.state import Phase
from tests.games.wind_the_film.positions import dealt, holding, random_game

ONE = Take(0, Side.LEFT, 1)


def after(state, *moves):
    for move in moves:
        state = engine.apply(state, state.seat, move)
    return state


@pytest.mark.parametrize(
    ("numbers", "following"),
    [
        ((), range(1, 13)),
        ((5,), [2, 3, 4, 6, 7, 8]),
        ((5, 6), [7, 8, 9]),
        ((5, 3), [1, 2]),
        ((10, 12), []),
        ((5, 6, -1), range(7, 13)),
        ((5, -12), [1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12]),
        ((5, -12, 9, -1, 10), [11, 12]),
    ],
)
def test_what_can_follow_a_set(numbers, following):
    assert sets.can_follow(numbers) == tuple(following)


def test_taking_passes_over_empty_places_and_the_last_card_is_in_front():
    state = dealt()
    state = replace(state, grid=(("A1", "A2", None, "A4"), *state.grid[1:]))
    taken = after(state, Take(0, Side.RIGHT, 2))
    assert taken.hands[0] == ("A2", "A4", *state.hands[0])
    assert taken.grid[0] == ("A1", None, None, None)


def test_winding_keeps_a_card_and_the_rearmost_is_played_first():
    state = after(holding(dealt(), "B1 B2 A9 A4 C1"), Take(0, Side.LEFT, 2), Play((6, 3)))
    assert state.hands[0][2:] == ("B1", "C1", "B2")
    assert state.albums[0]["A"] == (4, -9)


def test_a_big_shot_goes_to_the_first_and_stays_there():
    state = holding(holding(dealt(), "B1 B2 B3 B4 A4", A=(1, 2, 3)), "C1 C2 C3 C4 A9", seat=1, A=(5, 6, 7, 8))
    state = after(state, ONE, Play(), ONE, Play())
    assert state.big_shots == {"A": 0}
    assert [scoring.score(state, seat) for seat in (0, 1)] == [10 + 5 - 12, 15 - 12]


@pytest.mark.parametrize(("other", "winners"), [((4, 5, -12), (0,)), ((4,), (0, 1)), ((4, 5), (1,))])
def test_a_tie_goes_to_fewer_face_down_cards_and_is_then_shared(other, winners):
    state = holding(holding(dealt(), "B1", A=(1,)), "B2", seat=1, A=other)
    assert engine.outcome(replace(state, phase=Phase.OVER)).winners == winners


def test_a_refill_leaves_cards_where_they_lie_and_sets_the_sunset_aside():
    grid = ((None, "A1", None, None), (None,) * 4)
    assert grids.refill(grid, ("B1", "sunset", "B2", "B3", "B4")) == (
        (("B1", "A1", "B2", "B3"), ("B4", None, None, None)),
        (),
    )


def test_a_sunset_that_is_next_on_the_pile_has_not_come_up():
    assert grids.refill((("A1", "A2", "A3", None),), ("B1", "sunset"))[1] == ("sunset",)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everybody_plays_two_cards_at_sunset_and_at_the_end(players):
    states = random_game(players)
    stretches = [(phase, len(list(run))) for phase, run in groupby(state.phase for state in states)]
    rare = [stretch for stretch in stretches if stretch[0] in {Phase.SUNSET, Phase.FINAL}]
    assert rare == [(Phase.SUNSET, players), (Phase.FINAL, players)]
    assert [len(hand) for hand in states[-1].hands] == [1] * players


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ([Play()], "begins by taking"),
        ([Take(3, Side.LEFT, 1)], "no such row"),
        ([Take(-1, Side.LEFT, 1)], "no such row"),
        ([Take(0, Side.LEFT, 0)], "one to three"),
        ([Take(0, Side.LEFT, 4)], "one to three"),
        ([Take(0, Side.LEFT, 3), Play(), Take(0, Side.LEFT, 2)], "more cards than the row"),
        ([ONE, ONE], "cannot be put back"),
        ([ONE, Play((1, 3))], "forward"),
        ([ONE, Play((2, 2))], "forward"),
        ([ONE, Play((6, 0))], "no such place"),
        ([ONE, Play((2, -1))], "no such place"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(moves, rule):
    with pytest.raises(IllegalMove, match=rule):
        after(dealt(), *moves)


def test_nobody_moves_out_of_turn():
    with pytest.raises(IllegalMove, match="another player"):
        engine.apply(dealt(), 1, ONE)


def test_winding_can_be_compulsory():
    state = after(dealt(must_wind=True), ONE)
    assert Play() not in engine.legal_moves(state, 0)
    with pytest.raises(IllegalMove, match="compulsory"):
        after(state, Play())


@pytest.mark.parametrize(
    "data",
    [None, {"kind": "play"}, {"kind": "play", "wind": [1, True]}, {"kind": "take", "row": 0, "side": "up", "count": 1}],
)
def test_nonsense_is_no_move(data):
    with pytest.raises(IllegalMove, match="no move"):
        engine.read_move(data)
