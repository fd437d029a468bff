"""Three players: one by chance, one by taste, and one that also reads the table."""

from collections import Counter
from collections.abc import Sequence
from math import exp

import numpy as np

from darkroom.likeness import Floats
from games.engines.contract import Bot, BotContext
from games.engines.photocracy.bot_taste import misreadings, own_fit, plain_fit
from games.engines.photocracy.moves import Choose, HandIn, Move
from games.engines.photocracy.rules import DRAWS, decide, reason_to_draw
from games.engines.photocracy.state import Card, Phase
from games.engines.photocracy.views import View, moves_in

WHIM = 1.0  # the noise in a taste
MISREADING = 0.6  # and in a reader's idea of what the others will like
IMAGINED_TABLES = 60
OWN_TASTE = 0.3  # how far a reader takes its own taste for everybody's
ENDGAME = 3  # cards in the smallest hand
THRIFT = 3.0  # what shedding the hand's dearest film is worth when the game is about to end


def random(view: View, context: BotContext) -> Move:
    return context.chance.choice(moves_in(view))


def taste(view: View, context: BotContext) -> Move:
    """Hand in, and vote for, whatever it likes best at the moment."""
    match view.phase:
        case Phase.HAND_IN:
            return HandIn(_favourite(view.hand, view, context))
        case Phase.CHOOSE:
            return Choose(_favourite(view.shown, view, context))
        case _:
            return random(view, context)


def reader(view: View, context: BotContext) -> Move:
    """Hand in what the table will like, and pick the strip that is likely to cost the fewest cards."""
    match view.phase:
        case Phase.HAND_IN:
            return HandIn(_best(view.hand, _supposed_liking(view.hand, view, context) + _thrift(view)))
        case Phase.CHOOSE if view.seat != view.storyteller:
            return Choose(_best(view.shown, -_expected_draws(view, context)))
        case _:
            return taste(view, context)


def _favourite(cards: Sequence[Card], view: View, context: BotContext) -> Card:
    whims = np.array([context.chance.gauss(0, WHIM) for _ in cards])
    return _best(cards, own_fit(cards, view.storyline, context) + whims)


def _supposed_liking(cards: Sequence[Card], view: View, context: BotContext) -> Floats:
    """What a reader believes that the table likes. Readers that all knew would all vote alike, and never draw."""
    common, own, errors = (judge(cards, view.storyline, context) for judge in (plain_fit, own_fit, misreadings))
    liking: Floats = (1 - OWN_TASTE) * common + OWN_TASTE * own + MISREADING * errors
    return liking


def _thrift(view: View) -> Floats:
    """Late in the game, a bonus for each card by what the hand's expenses fall without it."""
    urgency = max(0, ENDGAME + 1 - min(view.hand_sizes)) / ENDGAME
    copies = Counter(film for films in view.films.values() for film in films)
    savings = [sum(view.bill[film] / copies[film] for film in view.films[card]) for card in view.hand]
    return THRIFT * urgency * np.array(savings) / (max(view.bill.values(), default=0) or 1)


def _expected_draws(view: View, context: BotContext) -> Floats:
    """For each strip, the mean draw over imagined tables whose players tend to like what fits the story."""
    assert view.seat is not None
    fits = _supposed_liking(view.shown, view, context)
    odds = [exp(fit / WHIM) for fit in fits - fits.max()]
    draws = np.zeros(len(view.shown))
    for _ in range(IMAGINED_TABLES):
        votes = context.chance.choices(view.shown, odds, k=len(view.hand_sizes))
        for index, card in enumerate(view.shown):
            votes[view.seat] = card
            winner, _tied = decide(votes, view.storyteller, view.storyteller_votes)
            draws[index] += DRAWS.get(reason_to_draw(view.played, card, winner), 0)
    return draws / IMAGINED_TABLES


def _best(cards: Sequence[Card], scores: Floats) -> Card:
    return cards[int(scores.argmax())]


BOTS: dict[str, Bot] = {"reader": reader, "taste": taste, "random": random}
