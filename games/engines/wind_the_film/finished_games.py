"""Finished games, with nothing hidden."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, pstdev

from games.engines.contract import Collected, Json
from games.engines.wind_the_film import grids, hands, rules, scoring, views
from games.engines.wind_the_film.cards import Card
from games.engines.wind_the_film.dealing import begin, house_rules
from games.engines.wind_the_film.moves import Play
from games.engines.wind_the_film.state import Phase, State, Turn


@dataclass(frozen=True)
class Step:
    turn: Turn
    turns: range  # the table's, in which taking and playing count as one each
    phase: Phase
    grid: grids.Grid  # as the player found it
    taken: list[Card]
    wound: Card | None
    hands: tuple[hands.Hand, ...]  # these and the players, as the turn left them
    players: list[views.Player]


def story(state: State) -> list[Card]:
    """The winner's album."""
    return [card for album in albums(state)[:1] for card in album.cards]


def albums(state: State) -> list[Collected]:
    """Each player's face-up cards, set by set."""

    def album(seat: int) -> Collected:
        player = views.player(state, seat)
        cards = tuple(laid.card for each in player.sets for laid in each.cards if laid.is_face_up)
        return Collected(seat, cards, player.score)

    outcome = scoring.outcome(state)
    return [album(seat) for seat in outcome.ranking] if outcome else []


def own_story_cards(state: State, seat: int) -> list[Card]:
    """An album has no lines."""
    return []


def handed_in(state: State, seat: int) -> None:
    """Cards go straight to the albums."""


def laid_out(state: State) -> list[Card]:
    return []


def review(finished: State) -> list[Step]:
    state, steps = begin({"players": finished.players, "cards": finished.cards, **house_rules(finished)}), []
    for turn in finished.turns:
        found = state
        taken = grids.remove(state.grid, turn.take)[1] if turn.take else []
        if turn.take:
            state = rules.apply(state, turn.seat, turn.take)
        wound = state.hands[turn.seat][turn.wind[0]] if turn.wind else None
        state = rules.apply(state, turn.seat, Play(turn.wind))
        players = [views.player(state, seat) for seat in range(state.players)]
        turns = range(rules.turn(found), rules.turn(state))
        steps.append(Step(turn, turns, found.phase, found.grid, taken, wound, state.hands, players))
    return steps


def figures(states: Iterable[State]) -> Json:
    moves: list[int] = []
    scores: list[int] = []
    for state in states:
        moves.append(len(state.turns))
        scores += [scoring.score(state, seat) for seat in range(state.players)]
    return {
        "mean_moves": round(fmean(moves), 2),
        "sd_moves": round(pstdev(moves), 2),
        "mean_score": round(fmean(scores), 2),
        "sd_score": round(pstdev(scores), 2),
    }
