"""Quick ways to a position."""

from dataclasses import replace
from random import Random

from games.engines import wind_the_film as engine
from games.engines.contract import BotContext, Deck, DeckCard

DECK = Deck([DeckCard(number, (), b"") for number in range(1, 85)], {})


def dealt(players=2, seed=0, **house_rules):
    return engine.begin(engine.deal(DECK, players, house_rules, Random(seed)).setup)


def holding(state, hand, seat=0, **sets):
    """The position with another hand, given front first as "A1 B2", and other sets."""
    hands, albums = list(state.hands), list(state.albums)
    hands[seat], albums[seat] = tuple(hand.split()), {**albums[seat], **sets}
    return replace(state, hands=tuple(hands), albums=tuple(albums))


def random_game(players=2, seed=0, **house_rules):
    """Every position of a game."""
    states, context = [dealt(players, seed, **house_rules)], BotContext(0, {}, Random(seed))
    while engine.to_move(state := states[-1]):
        move = engine.BOTS["random"](engine.view(state, state.seat), context)
        states.append(engine.apply(state, state.seat, move))
    return states
