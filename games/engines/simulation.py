"""Bots at play: one move for a table, or whole games among themselves."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from darkroom import likeness
from games.engines import ENGINES
from games.engines.contract import BotContext, Deck, DeckCard, Engine, Json

MADE_UP_PRICES = {"A": 550, "B": 950, "C": 1100, "D": 1100, "E": 1900, "F": 2050}


def choose_moves(game: str, asked: Mapping[int, tuple[Any, BotContext]]) -> dict[int, Any]:
    """The table's bot's move for each seat, from that seat's view alone."""
    bot = next(iter(ENGINES[game].BOTS.values()))
    return {seat: bot(view, context) for seat, (view, context) in asked.items()}


def simulate(
    engine: Engine, deck: Deck, bots: Sequence[str], games: int, options: Mapping[str, bool], seed: int
) -> Json:
    """The engine's figures, and each kind of bot's share of the wins. Seats are drawn anew for every game."""
    chance = Random(seed)
    wins = dict.fromkeys(bots, 0.0)

    def finished_games() -> Iterator[Any]:
        for _ in range(games):
            seated = chance.sample(bots, len(bots))
            state = play(engine, deck, seated, options, chance)
            outcome = engine.outcome(state)
            assert outcome is not None
            for seat in outcome.winners:
                wins[seated[seat]] += 1 / len(outcome.winners) / games
            yield state

    figures = engine.figures(finished_games())
    shares = {
        bot: {"seats": seats, "win_share": round(wins[bot], 4), "times_fair": round(wins[bot] * len(bots) / seats, 3)}
        for bot, seats in Counter(bots).items()
    }
    return {**figures, "bots": shares}


def play(engine: Engine, deck: Deck, bots: Sequence[str], options: Mapping[str, bool], chance: Random) -> Any:
    deal = engine.deal(deck, len(bots), options, chance)
    by_number = {card.number: card.likeness for card in deck.cards}
    likenesses = {card: by_number[number] for card, number in deal.pictures.items()}
    tastes = [chance.getrandbits(32) for _ in bots]
    state = engine.begin(deal.setup)
    while seats := engine.to_move(state):
        for seat in seats:
            view = engine.view(state, seat)
            context = BotContext(tastes[seat], {card: likenesses[card] for card in engine.cards_in(view)}, chance)
            state = engine.apply(state, seat, engine.BOTS[bots[seat]](view, context))
    return state


def made_up_deck(likenesses: Sequence[bytes] = ()) -> Deck:
    """A deck of these pictures, or of 100 blotches of colour, on six made-up films."""
    films = list(MADE_UP_PRICES)
    cards = [
        DeckCard(number, (films[number % len(films)],), picture)
        for number, picture in enumerate(likenesses or map(_blotches, range(100)), 1)
    ]
    return Deck(cards, MADE_UP_PRICES)


def _blotches(seed: int) -> bytes:
    chance = np.random.default_rng(seed)
    patches = chance.normal((50, 0, 5), (15, 8, 12)) + chance.normal(0, (15, 5, 7), (3, 3, 3))
    return likeness.describe(patches.repeat(likeness.GRID // 3, axis=0).repeat(likeness.GRID // 3, axis=1))
