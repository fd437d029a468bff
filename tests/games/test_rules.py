import json
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engines import photocracy
from games.engines.contract import IllegalMove
from games.engines.photocracy.moves import Choose, ChooseShapes, HandIn, PickRoll
from games.engines.photocracy.rules import expenses
from games.engines.photocracy.state import Phase
from games.engines.simulation import made_up_deck

DECK = made_up_deck([b""] * 80)


def new_game(players, seed=0, **options):
    return photocracy.begin(photocracy.deal(DECK, players, options, Random(seed)).setup)


def laid_out(players, **options):
    state = photocracy.apply(new_game(players, **options), 0, ChooseShapes(tuple(range(players - 1))))
    for seat in range(1, players):
        state = photocracy.apply(state, seat, HandIn(state.hands[seat][0]))
    return state


def vote(state, owners):
    """Each seat votes for the card of the seat that `owners` names."""
    for seat, card in enumerate([state.played[owner] for owner in owners]):
        state = photocracy.apply(state, seat, Choose(card))
    return state


def random_game(players, seed, **options):
    chance, state = Random(seed), new_game(players, seed, **options)
    yield state
    while seats := photocracy.to_move(state):
        seat = chance.choice(seats)
        move = chance.choice(photocracy.legal_moves(state, seat))
        state = photocracy.apply(state, seat, photocracy.read_move(photocracy.write_move(move)))
        yield state


games = st.builds(random_game, st.integers(3, 7), st.integers(0, 10**6), storyteller_votes=st.booleans())


@pytest.mark.parametrize(
    ("owners", "house_rule", "winner", "drawn"),
    [
        ([4, 2, 1, 1, 4], False, 1, (0, 0, 0, 0, 2)),  # the owner draws nothing, whatever they voted for
        ([4, 1, 1, 4, 2], False, 1, (0, 0, 0, 1, 1)),  # the storyteller's strip is not counted
        ([4, 1, 1, 4, 2], True, 4, (0, 2, 1, 0, 0)),  # unless the house says so
        ([3, 1, 1, 3, 3], False, 3, (0, 2, 1, 0, 0)),  # it breaks a tie
        ([2, 1, 1, 3, 3], False, None, (0, 1, 1, 1, 1)),  # or the round is void, and nobody draws two
    ],
)
def test_deciding_and_drawing(owners, house_rule, winner, drawn):
    [round] = vote(laid_out(5, storyteller_votes=house_rule), owners).rounds
    assert (round.owner, round.drawn) == (winner, drawn)


def test_first_cards_are_drawn_before_second_ones_and_losers_go_under_the_pile():
    before = laid_out(5)
    after = vote(before, [1, 1, 4, 4, 2])  # seat 1 draws two; seat 4 owns the winner
    assert after.hands[1][-2:] == before.pile[:2]
    assert after.pile[-3:] == tuple(card for card in before.shown if card != before.played[4])


def test_the_first_storyteller_sees_no_hand_until_their_round_is_over():
    state = laid_out(4)
    assert (photocracy.view(state, 0).hand, photocracy.view(state, 0).bill) == ((), {})
    assert photocracy.view(vote(state, [1, 1, 1, 1]), 0).hand == state.hands[0]


def test_the_storytellers_strip_is_shown_only_on_a_tie():
    state = laid_out(5)
    assert photocracy.view(vote(state, [2, 1, 1, 1, 3]), 1).reveal.strips[0] is None
    assert photocracy.view(vote(state, [2, 1, 1, 3, 3]), 1).reveal.strips[0] == state.played[2]


def test_expenses_count_each_film_once_and_every_film_of_a_combined_card():
    state = replace(new_game(3), films={"x": ("A",), "y": ("A", "B")}, prices={"A": 5, "B": 7}, hands=(("x", "y"),))
    assert expenses(state, 0) == 12


def test_the_order_of_the_laid_out_cards_tells_nothing_of_their_owners():
    places = set()
    for seed in range(40):
        state = next(state for state in random_game(4, seed) if state.shown)
        places.add(tuple(state.played.index(card) for card in state.shown))
    assert len(places) == 6


@pytest.mark.parametrize("shapes", [(), (0,), (0, 0), (0, 7), (-1, 2), (0, 1, 2), (0, 1, 1)])
def test_the_shapes_are_one_for_each_other_player(shapes):
    with pytest.raises(IllegalMove, match="different shape"):
        photocracy.apply(new_game(3), 0, ChooseShapes(shapes))


@settings(max_examples=40)
@given(games)
def test_every_card_is_always_in_exactly_one_place(game):
    for state in game:
        places = [*state.hands, state.pile, state.storyline, [card for card in state.played if card]]
        assert sorted(card for place in places for card in place) == sorted(state.films)
        assert len(state.films) == 64
    outcome = photocracy.outcome(state)
    assert sorted(outcome.rolls) == sorted(outcome.rolls.values()) == list(range(state.players))


@settings(max_examples=8)
@given(games)
def test_a_move_applies_exactly_if_it_is_listed_as_legal(game):
    for state in list(game)[::3]:
        cards = [*state.shown, *state.pile[:1], *(hand[0] for hand in state.hands if hand)]
        moves = [*map(HandIn, cards), *map(Choose, cards), *map(PickRoll, range(-1, 8))]
        for seat in range(state.players):
            legal = photocracy.legal_moves(state, seat)
            for move in [move for move in moves if move not in legal]:
                with pytest.raises(IllegalMove):
                    photocracy.apply(state, seat, move)


@settings(max_examples=20)
@given(games)
def test_no_view_names_a_hidden_card(game):
    for state in game:
        public = {*state.storyline, *state.shown, *(state.rounds[-1].shown if state.rounds else ())}
        if state.ranking:
            public.update(*state.hands)
        for seat in [None, *range(state.players)]:
            view = photocracy.view(state, seat)
            own = set() if seat is None else {*state.hands[seat], state.played[seat]}
            named = set(re.findall(r'"(c\d+)"', json.dumps(view, default=vars)))
            assert named == set(photocracy.cards_in(view))
            assert named <= public | own


@settings(max_examples=15)
@given(games, st.randoms(use_true_random=True))
def test_no_view_changes_when_the_secrets_do(game, chance):
    for state in game:
        if state.phase in {Phase.HAND_IN, Phase.CHOOSE}:
            seat = chance.choice([None, *range(state.players)])
            assert photocracy.view(with_other_secrets(state, seat, chance), seat) == photocracy.view(state, seat)


def with_other_secrets(state, seat, chance):
    """Deal the hidden cards again, and change the others' strips and who handed in what, now and last round."""
    blind = [other for other in range(state.players) if other != seat or (seat == 0 and not state.rounds)]
    hidden = [*state.pile, *(card for other in blind for card in state.hands[other])]
    chance.shuffle(hidden)
    hands = tuple(
        tuple(hidden.pop() for _ in hand) if other in blind else hand for other, hand in enumerate(state.hands)
    )
    votes = tuple(
        vote and (vote if other == seat else chance.choice(state.shown)) for other, vote in enumerate(state.votes)
    )
    played = swap_owners(state.played, {seat}, chance)
    state = replace(state, hands=hands, pile=tuple(hidden), votes=votes, played=played, secret="another")
    if not state.rounds:
        return state
    last = state.rounds[-1]
    votes = list(last.votes)
    if not last.tied and not state.storyteller_votes:
        votes[last.storyteller] = chance.choice(last.shown)
    last = replace(last, played=swap_owners(last.played, {seat, last.owner}, chance), votes=tuple(votes), hands=())
    return replace(state, rounds=(*state.rounds[:-1], last))


def swap_owners(played, known, chance):
    cards = [card for owner, card in enumerate(played) if card and owner not in known]
    chance.shuffle(cards)
    return tuple(cards.pop() if card and owner not in known else card for owner, card in enumerate(played))
