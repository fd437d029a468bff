from collections.abc import Mapping
from random import Random

from games.engines.contract import Deal, Deck, Json
from games.engines.photocracy.state import CARDS, HAND, PLAYERS, Card, Phase, State

HOUSE_RULES = ("storyteller_votes",)


def player_counts(cards: int) -> range:
    return PLAYERS if cards >= CARDS else range(0)


def card_of(number: int) -> Card:
    """A card is named by its number in the deck, which says nothing of its place in the pile."""
    return f"c{number:02}"


def deal(deck: Deck, players: int, options: Mapping[str, bool], chance: Random) -> Deal:
    cards = chance.sample(deck.cards, CARDS)
    setup = {
        "version": 1,
        "players": players,
        "storyteller_votes": options.get("storyteller_votes", False),
        "secret": f"{chance.getrandbits(128):032x}",
        "prices": {film: deck.prices[film] for card in cards for film in card.films},
        "cards": [[card_of(card.number), list(card.films)] for card in cards],  # a list: PostgreSQL reorders keys
    }
    return Deal(setup, {card_of(card.number): card.number for card in cards})


def begin(setup: Json) -> State:
    films = {card: tuple(names) for card, names in setup["cards"]}
    cards, players = tuple(films), setup["players"]
    dealt = players * HAND
    return State(
        films=films,
        prices=setup["prices"],
        storyteller_votes=setup["storyteller_votes"],
        secret=setup["secret"],
        phase=Phase.SHAPES,
        hands=tuple(cards[first : first + HAND] for first in range(0, dealt, HAND)),
        storyline=(cards[dealt],),
        pile=cards[dealt + 1 :],
        played=(None,) * players,
        votes=(None,) * players,
    )
