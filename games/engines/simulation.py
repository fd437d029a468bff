"""Bots at play: one move for a table, or whole games among themselves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from darkroom import likeness
from games.engines import ENGINES
from games.engines.contract import BotContext, Deal, Deck, DeckCard, Engine, Json
from vision import vectors

MADE_UP_PRICES = {"A": 550, "B": 950, "C": 1100, "D": 1100, "E": 1900, "F": 2050}

ByCard = Mapping[str, bytes]


def context_for(in_view: Iterable[str], taste: int, likenesses: ByCard, subjects: ByCard, chance: Random) -> BotContext:
    """A bot learns nothing of the cards that its seat cannot see."""
    seen = {card: likenesses[card] for card in in_view}
    return BotContext(taste, seen, chance, {card: subjects[card] for card in seen if card in subjects})


def choose_moves(game: str, asked: Mapping[int, tuple[Any, BotContext]]) -> dict[int, Any]:
    """The table's bot's move for each seat, from that seat's view alone."""
    bot = next(iter(ENGINES[game].BOTS.values()))
    return {seat: bot(view, context) for seat, (view, context) in asked.items()}


def simulate(
    engine: Engine,
    deck: Deck,
    bots: Sequence[str],
    games: int,
    options: Mapping[str, bool],
    seed: int,
    sighted: bool = True,
) -> Json:
    """The engine's figures, and each kind of bot's share of the wins. Seats are drawn anew for every game.

    Bots that are not `sighted` know only how pictures look, but their stories are measured all the same.
    """
    chance = Random(seed)
    wins = dict.fromkeys(bots, 0.0)
    known_to_bots = deck if sighted else replace(deck, cards=[replace(card, subject=b"") for card in deck.cards])
    neighbours: list[float] = []

    def finished_games() -> Iterator[Any]:
        for _ in range(games):
            seated = chance.sample(bots, len(bots))
            deal = engine.deal(deck, len(bots), options, chance)
            state = _play_out(engine, known_to_bots, deal, seated, chance)
            neighbours.extend(_nearness_of_neighbours(engine.story(state), _pictures(deck, deal)[1]))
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
    if neighbours:
        figures["neighbour_nearness"] = round(fmean(neighbours), 4)
    return {**figures, "bots": shares}


def play(engine: Engine, deck: Deck, bots: Sequence[str], options: Mapping[str, bool], chance: Random) -> Any:
    return _play_out(engine, deck, engine.deal(deck, len(bots), options, chance), bots, chance)


def _play_out(engine: Engine, deck: Deck, deal: Deal, bots: Sequence[str], chance: Random) -> Any:
    likenesses, subjects = _pictures(deck, deal)
    tastes = [chance.getrandbits(32) for _ in bots]
    state = engine.begin(deal.setup)
    while seats := engine.to_move(state):
        for seat in seats:
            view = engine.view(state, seat)
            context = context_for(engine.cards_in(view), tastes[seat], likenesses, subjects, chance)
            state = engine.apply(state, seat, engine.BOTS[bots[seat]](view, context))
    return state


def made_up_deck(likenesses: Sequence[bytes] = (), subjects: Sequence[bytes] = ()) -> Deck:
    """A deck of these pictures, or of 100 blotches of colour, on six made-up films."""
    films = list(MADE_UP_PRICES)
    cards = [
        DeckCard(number, (films[number % len(films)],), picture, subjects[number - 1] if subjects else b"")
        for number, picture in enumerate(likenesses or map(_blotches, range(100)), 1)
    ]
    return Deck(cards, MADE_UP_PRICES)


def _pictures(deck: Deck, deal: Deal) -> tuple[ByCard, ByCard]:
    """The likenesses of a game's cards, and the vectors of those that are described."""
    by_number = {card.number: card for card in deck.cards}
    cards = [(name, by_number[number]) for name, number in deal.pictures.items()]
    return {name: card.likeness for name, card in cards}, {name: card.subject for name, card in cards if card.subject}


def _nearness_of_neighbours(story: Sequence[str], subjects: ByCard) -> Iterator[float]:
    """For each card of a story, the share of the other cards that are further from it in subject than the next."""
    places, all_vectors = {card: place for place, card in enumerate(subjects)}, vectors.unpack(list(subjects.values()))
    for card, following in pairwise(story):
        if card in places and following in places and len(places) > 2:
            agreements = all_vectors @ all_vectors[places[card]]
            yield int((agreements < agreements[places[following]]).sum()) / (len(places) - 2)


def _blotches(seed: int) -> bytes:
    chance = np.random.default_rng(seed)
    patches = chance.normal((50, 0, 5), (15, 8, 12)) + chance.normal(0, (15, 5, 7), (3, 3, 3))
    return likeness.describe(patches.repeat(likeness.GRID // 3, axis=0).repeat(likeness.GRID // 3, axis=1))
