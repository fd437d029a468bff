"""The public record of a game. Its format is in docs/reference/formats.md."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from games.engines.contract import BadRecord, IllegalMove, Json
from games.engines.photocracy import rules
from games.engines.photocracy.dealing import begin
from games.engines.photocracy.moves import Choose, ChooseShapes, HandIn
from games.engines.photocracy.state import CARDS, PLAYERS, Card, State
from games.engines.record_fields import checked, house_rule, list_of


def write_record(state: State, players: Sequence[str]) -> Json:
    return {
        "game": "photocracy",
        "version": 1,
        "options": {"storyteller_votes": state.storyteller_votes},
        "players": list(players),
        "prices": dict(state.prices),
        "cards": [{"id": card, "films": list(films)} for card, films in state.films.items()],
        "rounds": [
            {"played": list(round.played), "shown": list(round.shown), "votes": list(round.votes)}
            for round in state.rounds
        ],
    }


def replay(record: Json) -> Json:
    state = begin(_read_setup(record))
    state = rules.apply(state, 0, ChooseShapes(tuple(range(state.players - 1))))  # which ones changes nothing
    for number, round in enumerate(checked(record.get("rounds"), list, "rounds"), 1):
        state = _replay_round(state, checked(round, dict, f"Round {number}"), f"Round {number}")
    return {
        "finished": bool(state.ranking),
        "storyline": list(state.storyline),
        "hands": [list(hand) for hand in state.hands],
        "pile": list(state.pile),
        "expenses": [rules.expenses(state, seat) for seat in range(state.players)],
        "ranking": list(state.ranking) or None,
    }


def _read_setup(record: Json) -> Json:
    players = len(checked(record.get("players"), list, "players"))
    if players not in PLAYERS:
        raise BadRecord(f"players names {players}, and Photocracy is for {PLAYERS[0]} to {PLAYERS[-1]}.")
    cards = _read_cards(record)
    return {
        "players": players,
        "storyteller_votes": house_rule(record, "storyteller_votes"),
        "secret": "",
        "prices": {film: _read_price(record, film) for _, films in cards for film in films},
        "cards": cards,
    }


def _read_cards(record: Json) -> list[tuple[Card, list[str]]]:
    cards = [
        (checked(card.get("id"), str, f"cards[{index}].id"), list_of(card.get("films"), str, f"cards[{index}].films"))
        for index, card in enumerate(list_of(record.get("cards"), dict, "cards"))
    ]
    if len(cards) != CARDS:
        raise BadRecord(f"cards has {len(cards)} cards, and a game has {CARDS}.")
    [(commonest, times)] = Counter(card for card, _ in cards).most_common(1)
    if times > 1:
        raise BadRecord(f"cards has {commonest!r} more than once.")
    return cards


def _read_price(record: Json, film: str) -> int:
    place = f"The price of {film!r}"
    price = checked(checked(record.get("prices"), dict, "prices").get(film), int, place)
    if price < 0:
        raise BadRecord(f"{place} is negative.")
    return price


def _replay_round(state: State, round: Json, place: str) -> State:
    storyteller = state.storyteller
    if state.ranking:
        raise BadRecord(f"{place}, seat {storyteller} (the storyteller): {rules.THE_END}")
    for seat, card in enumerate(_by_seat(state, round, "played", place)):
        if card is not None:
            state = _apply(state, seat, HandIn(card), place)
        elif seat != storyteller:
            raise BadRecord(f"{place}, seat {seat}: Everybody but the storyteller hands in a card.")
    state = replace(state, shown=_read_shown(state, round, place))
    for seat, card in enumerate(_by_seat(state, round, "votes", place)):
        if card is None:
            raise BadRecord(f"{place}, seat {seat}: Everybody votes, the storyteller too.")
        state = _apply(state, seat, Choose(card), place)
    return state


def _by_seat(state: State, round: Json, key: str, place: str) -> list[Card | None]:
    cards = checked(round.get(key), list, f"{place}: {key}")
    if len(cards) != state.players:
        raise BadRecord(f"{place}: {key} has {len(cards)} entries, and needs one for each of {state.players} seats.")
    return [
        card if card is None else checked(card, str, f"{place}, seat {seat}: {key}") for seat, card in enumerate(cards)
    ]


def _read_shown(state: State, round: Json, place: str) -> tuple[Card, ...]:
    shown = list_of(round.get("shown"), str, f"{place}: shown")
    rule = "The cards that are shown are those handed in, each once."
    for seat, card in enumerate(state.played):
        if card is not None and shown.count(card) != 1:
            raise BadRecord(f"{place}, seat {seat}, card {card!r}: {rule}")
    if len(shown) != len(state.shown):
        raise BadRecord(f"{place}, seat {state.storyteller} (the storyteller): {rule}")
    return tuple(shown)


def _apply(state: State, seat: int, move: HandIn | Choose, place: str) -> State:
    try:
        return rules.apply(state, seat, move)
    except IllegalMove as rule:
        raise BadRecord(f"{place}, seat {seat}, card {move.card!r}: {rule}") from None
