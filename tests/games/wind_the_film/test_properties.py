import json
import re
from dataclasses import replace
from itertools import pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engines import wind_the_film as engine
from games.engines.wind_the_film.cards import SUNSET, number_of
from games.engines.wind_the_film.dealing import sunset_places
from games.engines.wind_the_film.state import Phase
from games.live.snapshots import encode
from tests.games.wind_the_film.positions import random_game

games = st.builds(
    random_game, st.integers(2, 4), st.integers(0, 10**6), backs_show_half=st.booleans(), must_wind=st.booleans()
)
quickly = settings(max_examples=12, derandomize=True, deadline=None, database=None)


def in_sets(state):
    return [f"{colour}{abs(number)}" for album in state.albums for colour in album for number in album[colour]]


def hidden_from(state, seat):
    face_down = [card for row in state.grid for card in row[1:3] if card]
    held = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
    return [*face_down, *held, *(card for card in state.pile if card != SUNSET)]


@quickly
@given(games)
def test_every_card_is_in_exactly_one_place(states):
    assert states[0].cards.index(SUNSET) in sunset_places(states[0].players)
    for state in states:
        loose = [card for cards in (*state.hands, *state.grid, state.pile) for card in cards]
        assert sorted(card for card in [*loose, *in_sets(state)] if card not in {None, SUNSET}) == sorted(
            state.layout.cards
        )


@quickly
@given(games)
def test_a_hand_keeps_its_order_but_for_one_card_wound_forward(states):
    for before, after in pairwise(states):
        old, new = before.hands[before.seat], after.hands[before.seat]
        assert all(after.hands[seat] == hand for seat, hand in enumerate(before.hands) if seat != before.seat)
        if before.phase is Phase.TAKE:
            assert new[after.take.count :] == old
            continue
        turn = after.turns[-1]
        unplayed = [*new, *(laid.card for laid in reversed(turn.laid))]
        if turn.wind:
            assert turn.wind[1] < turn.wind[0]
            unplayed.insert(turn.wind[0], unplayed.pop(turn.wind[1]))
        assert tuple(unplayed) == old


@quickly
@given(games)
def test_a_view_names_no_hidden_card(states):
    for state in states:
        for seat in [None, *range(state.players)]:
            view = engine.view(state, seat)
            named = set(re.findall(r'"([A-G]\d+)"', encode(view)))
            assert named == set(engine.cards_in(view))
            assert not named & set(hidden_from(state, seat))


@quickly
@given(games)
def test_a_view_is_the_same_however_the_hidden_cards_lie(states):
    chance = Random(0)
    for state in states:
        seat = chance.choice([None, *range(state.players)])
        assert engine.view(with_other_secrets(state, seat, chance), seat) == engine.view(state, seat)


def with_other_secrets(state, seat, chance):
    """Hidden cards change places with those whose backs look the same, and the pile is shuffled."""
    alike, swaps = {}, {}
    for card in hidden_from(state, seat):
        alike.setdefault((card[0], state.backs_show_half and number_of(card) > 6), []).append(card)
    for cards in alike.values():
        swaps.update(zip(cards, chance.sample(cards, len(cards)), strict=True))

    def swap(cards):
        return tuple(swaps.get(card, card) for card in cards)

    pile = swap(chance.sample(state.pile, len(state.pile)))
    return replace(state, hands=tuple(map(swap, state.hands)), grid=tuple(map(swap, state.grid)), pile=pile)


@quickly
@given(games)
def test_every_legal_move_can_be_stored_and_was_forecast(states):
    for state in states[::3]:
        forecasts = engine.view(state, state.seat).forecasts
        for move in engine.legal_moves(state, state.seat):
            assert engine.read_move(json.loads(json.dumps(engine.write_move(move)))) == move
            after = engine.apply(state, state.seat, move)
            assert state.phase is Phase.TAKE or after.turns[-1].laid in forecasts
