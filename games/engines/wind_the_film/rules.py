from dataclasses import replace
from typing import TypeVar

from games.engines.contract import IllegalMove
from games.engines.wind_the_film import grids, hands, sets
from games.engines.wind_the_film.moves import Move, Play, Take, Wind
from games.engines.wind_the_film.state import Phase, State, Turn
from translations import gettext_noop

Item = TypeVar("Item")


def turn(state: State) -> int:
    return 2 * len(state.turns) + (state.take is not None)


def to_move(state: State) -> tuple[int, ...]:
    return () if state.phase is Phase.OVER else (state.seat,)


def legal_moves(state: State, seat: int) -> list[Move]:
    if seat not in to_move(state):
        return []
    if state.phase is Phase.TAKE:
        return [*grids.takes(state.grid)]
    return [*plays(len(state.hands[seat]), state.must_wind)]


def plays(length: int, must_wind: bool) -> list[Play]:
    winding = [Play(wind) for wind in hands.winds(length)]
    return winding if must_wind else [Play(), *winding]


def apply(state: State, seat: int, move: Move) -> State:
    if state.phase is Phase.OVER:
        raise IllegalMove(gettext_noop("The game is over."))
    if seat != state.seat:
        raise IllegalMove(gettext_noop("It is another player’s turn."))
    if isinstance(move, Take):
        _check_take(state, move)
        return _take(state, move)
    _check_play(state, move.wind)
    return _move_on(_play(state, move.wind))


def _check_take(state: State, take: Take) -> None:
    if state.phase is Phase.WIND:
        raise IllegalMove(gettext_noop("Cards are taken once in a turn, and cannot be put back."))
    if state.phase is not Phase.TAKE:
        raise IllegalMove(gettext_noop("Nobody takes cards in the sunset and final moves."))
    if not 0 <= take.row < len(state.grid):
        raise IllegalMove(gettext_noop("Cards are taken from one of the grid’s rows, and there is no such row."))
    if not 1 <= take.count <= grids.MOST_TAKEN:
        raise IllegalMove(gettext_noop("A player takes one to three cards."))
    if take.count > len(grids.filled(state.grid[take.row])):
        raise IllegalMove(gettext_noop("A player cannot take more cards than the row has."))


def _check_play(state: State, wind: Wind | None) -> None:
    if state.phase is Phase.TAKE:
        raise IllegalMove(gettext_noop("A turn begins by taking one to three cards."))
    if wind is None:
        if state.must_wind:
            raise IllegalMove(gettext_noop("Winding is compulsory at this table."))
    elif not all(0 <= place < len(state.hands[state.seat]) for place in wind):
        raise IllegalMove(gettext_noop("Winding moves a card within the hand, which has no such place."))
    elif wind[1] >= wind[0]:
        raise IllegalMove(gettext_noop("Winding moves a card forward, by one place or more."))


def _take(state: State, take: Take) -> State:
    grid, taken = grids.remove(state.grid, take)
    hand = hands.load(state.hands[state.seat], taken)
    return replace(state, phase=Phase.WIND, take=take, grid=grid, hands=_with(state.hands, state.seat, hand))


def _play(state: State, wind: Wind | None) -> State:
    seat = state.seat
    hand = hands.wound(state.hands[seat], wind)
    album, laid = sets.lay(state.albums[seat], hands.rearmost(hand, state.due))
    reached = [colour for colour, numbers in album.items() if len(sets.face_up(numbers)) >= state.layout.big_shot_at]
    return replace(
        state,
        hands=_with(state.hands, seat, hand[: -state.due]),
        albums=_with(state.albums, seat, album),
        big_shots={**dict.fromkeys(reached, seat), **state.big_shots},  # whoever was first keeps it
        take=None,
        turns=(*state.turns, Turn(seat, state.take, wind, laid)),
    )


def _move_on(state: State) -> State:
    if state.phase is Phase.WIND:
        return _renew_grid(state) if grids.has_run_out(state.grid) else replace(state, phase=Phase.TAKE)
    if any(past.take for past in state.turns[-state.players :]):  # somebody has yet to play their two
        return state
    return replace(state, phase=Phase.TAKE if state.phase is Phase.SUNSET else Phase.OVER)


def _renew_grid(state: State) -> State:
    if state.has_sun_set:
        return replace(state, phase=Phase.FINAL)
    grid, pile = grids.refill(state.grid, state.pile)
    state = replace(state, grid=grid, pile=pile)
    return replace(state, phase=Phase.SUNSET if state.has_sun_set else Phase.TAKE)


def _with(by_seat: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*by_seat[:seat], item, *by_seat[seat + 1 :])
