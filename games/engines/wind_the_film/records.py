"""The public record of a game. Its format is in docs/reference/formats.md."""

from collections import Counter
from collections.abc import Sequence

from games.engines.contract import BadRecord, IllegalMove, Json
from games.engines.record_fields import checked, house_rule, list_of
from games.engines.wind_the_film import rules, scoring
from games.engines.wind_the_film.cards import LAYOUTS, SUNSET, Card
from games.engines.wind_the_film.dealing import HOUSE_RULES, begin, house_rules, sunset_places
from games.engines.wind_the_film.moves import Play, Side, Take, Wind, write_take
from games.engines.wind_the_film.state import State


def write_record(state: State, players: Sequence[str]) -> Json:
    return {
        "game": "wind-the-film",
        "version": 1,
        "options": house_rules(state),
        "players": list(players),
        "cards": list(state.cards),
        "moves": [
            {"take": turn.take and write_take(turn.take), "wind": turn.wind and list(turn.wind)} for turn in state.turns
        ],
    }


def replay(record: Json) -> Json:
    state = begin(_read_setup(record))
    for number, move in enumerate(checked(record.get("moves"), list, "moves"), 1):
        place = f"Move {number}, seat {state.seat}"
        state = _replay_move(state, checked(move, dict, place), place)
    outcome = scoring.outcome(state)
    return {
        "finished": outcome is not None,
        "hands": [list(hand) for hand in state.hands],
        "grid": [list(row) for row in state.grid],
        "sets": [{colour: list(numbers) for colour, numbers in album.items()} for album in state.albums],
        "scores": [scoring.score(state, seat) for seat in range(state.players)],
        "winners": outcome and list(outcome.winners),
    }


def _read_setup(record: Json) -> Json:
    players = len(checked(record.get("players"), list, "players"))
    if players not in LAYOUTS:
        raise BadRecord(f"players names {players}, and Wind the Film is for {min(LAYOUTS)} to {max(LAYOUTS)}.")
    chosen = {name: house_rule(record, name) for name in HOUSE_RULES}
    return {"players": players, "cards": _read_cards(record, players), **chosen}


def _read_cards(record: Json, players: int) -> list[Card]:
    cards = list_of(record.get("cards"), str, "cards")
    in_use = [*LAYOUTS[players].cards, SUNSET]
    for card, times in Counter(cards).items():
        if card not in in_use:
            raise BadRecord(f"cards has {card!r}, which is no card in a game of {players} players.")
        if times > 1:
            raise BadRecord(f"cards has {card!r} more than once.")
    if missing := [card for card in in_use if card not in cards]:
        raise BadRecord(f"cards lacks {', '.join(missing)}.")
    if (found := cards.index(SUNSET)) not in (places := sunset_places(players)):
        raise BadRecord(
            f"The sunset is cards[{found}]. It has 4/6 to 5/6 of the pile above it, "
            f"so it belongs between cards[{places[0]}] and cards[{places[-1]}]."
        )
    return cards


def _replay_move(state: State, move: Json, place: str) -> State:
    take, wind, seat = _read_take(move.get("take"), place), _read_wind(move.get("wind"), place), state.seat
    try:
        return rules.apply(rules.apply(state, seat, take) if take else state, seat, Play(wind))
    except IllegalMove as rule:
        raise BadRecord(f"{place}: {rule}") from None


def _read_take(written: object, place: str) -> Take | None:
    if written is None:
        return None
    take = checked(written, dict, f"{place}: take")
    if (side := take.get("side")) not in list(Side):
        raise BadRecord(f'{place}: take.side must be "left" or "right".')
    row, count = (checked(take.get(key), int, f"{place}: take.{key}") for key in ("row", "count"))
    return Take(row, Side(str(side)), count)


def _read_wind(written: object, place: str) -> Wind | None:
    if written is None:
        return None
    match list_of(written, int, f"{place}: wind"):
        case [origin, target]:
            return origin, target
    raise BadRecord(f"{place}: wind must be two places in the hand, [from, to], or null.")
