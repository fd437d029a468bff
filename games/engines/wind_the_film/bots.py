from collections.abc import Iterator
from random import Random
from statistics import fmean

from games.engines.contract import Bot, BotContext
from games.engines.wind_the_film import grids, hands, rules
from games.engines.wind_the_film.bot_planning import Outlook, look_ahead
from games.engines.wind_the_film.cards import NUMBERS, Card, card_of, half_of
from games.engines.wind_the_film.hands import Hand
from games.engines.wind_the_film.moves import Move, Play, Side, Take
from games.engines.wind_the_film.state import Phase
from games.engines.wind_the_film.views import Place, View, cards_in

GUESSES = 4  # at the face-down cards
RANDOM_WINDS = 0.7


def planner(view: View, context: BotContext) -> Move:
    """Makes the move after which its whole hand, played from the back, is worth most."""
    outlook = look_ahead(view)
    if view.phase is not Phase.TAKE:
        plays = rules.plays(len(view.hand), view.must_wind)
        return max(plays, key=lambda play: outlook.worth(hands.wound(view.hand, play.wind), view.due))
    guesses = [_guess_grid(view, context.chance) for _ in range(GUESSES)]
    return max(grids.takes(view.grid), key=lambda take: _promise(view, outlook, take, guesses))


def random(view: View, context: BotContext) -> Move:
    """The player of the rules' figures: each part of a move is drawn uniformly, one after another."""
    chance = context.chance
    if view.phase is Phase.TAKE:
        row = chance.choice([number for number, places in enumerate(view.grid) if any(places)])
        most = min(grids.MOST_TAKEN, len(grids.filled(view.grid[row])))
        return Take(row, chance.choice(list(Side)), chance.randint(1, most))
    if view.must_wind or chance.random() < RANDOM_WINDS:
        origin = chance.randrange(1, len(view.hand))
        return Play((origin, chance.randrange(origin)))
    return Play()


def _promise(view: View, outlook: Outlook, take: Take, guesses: list[grids.Grid]) -> float:
    loaded = [hands.load(view.hand, grids.remove(grid, take)[1]) for grid in guesses]
    best = {hand: max(outlook.worth(order, take.count) for order in _likely_orders(view, hand)) for hand in set(loaded)}
    return fmean(best[hand] for hand in loaded)


def _likely_orders(view: View, hand: Hand) -> Iterator[Hand]:
    """Enough winds to judge a take by: those to the very front. All are tried once the cards are seen."""
    if not view.must_wind:
        yield hand
    for origin in range(1, len(hand)):
        yield hands.wound(hand, (origin, 0))


def _guess_grid(view: View, chance: Random) -> grids.Grid:
    seen = set(cards_in(view))

    def guess(place: Place) -> Card:
        cards = [card_of(place.colour, number) for number in NUMBERS]
        card = chance.choice([card for card in cards if card not in seen and place.half in {None, half_of(card)}])
        seen.add(card)
        return card

    return tuple(tuple((place.card or guess(place)) if place else None for place in row) for row in view.grid)


BOTS: dict[str, Bot] = {"planner": planner, "random": random}
