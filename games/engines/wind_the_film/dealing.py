from collections.abc import Mapping
from random import Random

from games.engines.contract import Deal, Deck, Json
from games.engines.wind_the_film import grids
from games.engines.wind_the_film.cards import LAYOUTS, NUMBERS, SUNSET, card_of
from games.engines.wind_the_film.colour_series import sort_into_series
from games.engines.wind_the_film.hands import HAND
from games.engines.wind_the_film.state import State

HOUSE_RULES = ("backs_show_half", "must_wind")


def player_counts(cards: int) -> range:
    counts = [players for players, layout in LAYOUTS.items() if len(layout.cards) <= cards]
    return range(min(counts), max(counts) + 1) if counts else range(0)


def sunset_places(players: int) -> range:
    """Where among all the shuffled cards the sunset may lie."""
    layout = LAYOUTS[players]
    dealt = players * HAND + layout.rows * grids.COLUMNS
    rest = len(layout.cards) - dealt
    return range(dealt + rest * 4 // 6, dealt + rest * 5 // 6 + 1)


def deal(deck: Deck, players: int, options: Mapping[str, bool], chance: Random) -> Deal:
    layout, series = LAYOUTS[players], sort_into_series(tuple(deck.cards))
    cards = chance.sample(layout.cards, len(layout.cards))
    cards.insert(chance.choice(sunset_places(players)), SUNSET)
    chosen = {name: options.get(name, False) for name in HOUSE_RULES}
    pictures = {
        card_of(colour, number): picture
        for colour in layout.colours
        for number, picture in zip(NUMBERS, series[colour], strict=True)
    }
    return Deal({"version": 1, "players": players, "cards": cards, **chosen}, pictures)


def begin(setup: Json) -> State:
    cards, players = tuple(setup["cards"]), setup["players"]
    layout, dealt = LAYOUTS[players], players * HAND
    grid, pile = grids.refill(grids.empty(layout.rows), cards[dealt:])
    return State(
        cards=cards,
        backs_show_half=setup["backs_show_half"],
        must_wind=setup["must_wind"],
        hands=tuple(cards[first : first + HAND] for first in range(0, dealt, HAND)),
        grid=grid,
        pile=pile,
        albums=(dict.fromkeys(layout.colours, ()),) * players,
        big_shots={},
    )


def house_rules(state: State) -> dict[str, bool]:
    return {"backs_show_half": state.backs_show_half, "must_wind": state.must_wind}
