"""What a seat may know. Whatever is not listed here stays on the server."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from games.engines.wind_the_film import grids, hands, rules, scoring, sets
from games.engines.wind_the_film.cards import Card, Colour, card_of, colour_of, half_of
from games.engines.wind_the_film.scoring import Points
from games.engines.wind_the_film.sets import Laid, Set
from games.engines.wind_the_film.state import Phase, State


@dataclass(frozen=True)
class Place:
    """A card in the grid. A face-down one has no `card`."""

    colour: Colour
    card: Card | None = None
    half: tuple[int, int] | None = None


@dataclass(frozen=True)
class OpenSet:
    colour: Colour
    numbers: Set
    cards: tuple[Laid, ...]
    direction: int
    can_follow: tuple[int, ...]
    points: Points
    total: int


@dataclass(frozen=True)
class Player:
    sets: tuple[OpenSet, ...]
    score: int
    last_laid: tuple[Laid, ...]
    last_gain: Points  # what those cards brought


@dataclass(frozen=True)
class View:
    seat: int | None
    phase: Phase
    to_move: tuple[int, ...]
    must_wind: bool
    big_shot_at: int
    has_sun_set: bool
    pile_size: int
    grid: tuple[tuple[Place | None, ...], ...]
    players: tuple[Player, ...]
    due: int
    ranking: tuple[int, ...]
    winners: tuple[int, ...]
    # The viewer's own
    hand: tuple[Card, ...]
    forecasts: tuple[tuple[Laid, ...], ...]


def view(state: State, seat: int | None) -> View:
    outcome = scoring.outcome(state)
    return View(
        seat=seat,
        phase=state.phase,
        to_move=rules.to_move(state),
        must_wind=state.must_wind,
        big_shot_at=state.layout.big_shot_at,
        has_sun_set=state.has_sun_set,
        pile_size=len(state.pile),
        grid=tuple(tuple(_place(state, card, column) for column, card in enumerate(row)) for row in state.grid),
        players=tuple(player(state, number) for number in range(state.players)),
        due=state.due,
        ranking=outcome.ranking if outcome else (),
        winners=outcome.winners if outcome else (),
        hand=() if seat is None else state.hands[seat],
        forecasts=_forecasts(state) if seat in rules.to_move(state) else (),
    )


def cards_in(view: View) -> list[Card]:
    offered = [place.card for row in view.grid for place in row if place and place.card]
    played = [laid.card for player in view.players for each in player.sets for laid in each.cards]
    return [*offered, *played, *view.hand]


def player(state: State, seat: int) -> Player:
    album = tuple((colour, cards, state.big_shots.get(colour) == seat) for colour, cards in state.albums[seat].items())
    last_laid = next((past.laid for past in reversed(state.turns) if past.seat == seat), ())
    return _player(album, last_laid, state.layout.big_shot_at)


@lru_cache(maxsize=1024)  # a move changes one player, and every viewer's view holds them all
def _player(album: tuple[tuple[Colour, Set, bool], ...], last_laid: tuple[Laid, ...], big_shot_at: int) -> Player:
    open_sets = tuple(_open(*each) for each in album)
    grown = Counter(colour_of(laid.card) for laid in last_laid)
    last_gain = scoring.added(
        scoring.gain(each.numbers, grown[each.colour], big_shot_at if each.points.big_shot else None)
        for each in open_sets
        if each.colour in grown
    )
    return Player(open_sets, sum(each.total for each in open_sets), last_laid, last_gain)


def _place(state: State, card: Card | None, column: int) -> Place | None:
    if card is None:
        return None
    if column in grids.FACE_UP_COLUMNS:
        return Place(colour_of(card), card)
    return Place(colour_of(card), half=half_of(card) if state.backs_show_half else None)


@lru_cache(maxsize=4096)
def _open(colour: Colour, numbers: Set, has_big_shot: bool) -> OpenSet:
    points = scoring.points(numbers, has_big_shot)
    return OpenSet(
        colour=colour,
        numbers=numbers,
        cards=tuple(Laid(card_of(colour, abs(number)), is_face_up=number > 0) for number in numbers),
        direction=sets.direction(numbers),
        can_follow=tuple(number for number in sets.can_follow(numbers) if -number not in numbers),
        points=points,
        total=points.total,
    )


def _forecasts(state: State) -> tuple[tuple[Laid, ...], ...]:
    """How the cards would lie for every way that they can leave the hand, so that no browser needs the rules."""
    hand, album = state.hands[state.seat], state.albums[state.seat]
    if state.phase is Phase.TAKE:
        return (sets.lay(album, hands.rearmost(hand, grids.MOST_TAKEN))[1],)
    back = hand[-state.due - 1 :]  # one wind lets no card from further forward leave
    orders = dict.fromkeys(hands.wound(back, wind) for wind in [None, *hands.winds(len(back))])
    return tuple(sets.lay(album, hands.rearmost(order, state.due))[1] for order in orders)
