"""Finished games, in which nothing is secret any more."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, pstdev

from games.engines.contract import Collected, Json
from games.engines.photocracy.rules import choosing_turn
from games.engines.photocracy.state import Card, Round, State


@dataclass(frozen=True)
class LaidOut:
    card: Card
    shape: int
    owner: int
    voters: tuple[int, ...]


@dataclass(frozen=True)
class Step:
    round: Round
    turns: range
    storyline: tuple[Card, ...]  # as the round found it
    cards: tuple[LaidOut, ...]


def story(state: State) -> tuple[Card, ...]:
    return state.storyline


def albums(state: State) -> list[Collected]:
    """Everybody tells the one story."""
    return []


def review(state: State) -> list[Step]:
    steps, told = [], 1
    for number, round in enumerate(state.rounds, 1):
        cards = tuple(_laid_out(round, card, shape) for card, shape in zip(round.shown, state.shapes, strict=True))
        turns = range(choosing_turn(number) - 1, choosing_turn(number) + 1)
        steps.append(Step(round, turns, state.storyline[:told], cards))
        told += round.winner is not None
    return steps


def figures(states: Iterable[State]) -> Json:
    rounds, void, joint = [], 0, 0
    agreements: list[float] = []
    drawing: list[float] = []  # for each round, the share of the players who drew
    for state in states:
        rounds.append(len(state.rounds))
        void += sum(round.winner is None for round in state.rounds)
        joint += state.hands.count(()) > 1
        agreements += map(_agreement, state.rounds)
        drawing += [sum(map(bool, round.drawn)) / (state.players - 1) for round in state.rounds]
    return {
        "mean_rounds": round(fmean(rounds), 4),
        "rounds_sd": round(pstdev(rounds), 4),
        "void_share": round(void / sum(rounds), 4),
        "joint_finish_share": round(joint / len(rounds), 4),
        "agreement": round(fmean(agreements), 4),
        "draw_share": round(fmean(drawing), 4),
        "drawless_round_share": round(drawing.count(0) / len(drawing), 4),
    }


def _agreement(round: Round) -> float:
    """The share of the players' strips that the most popular card got."""
    strips = [vote for seat, vote in enumerate(round.votes) if seat != round.storyteller]
    return max(map(strips.count, strips)) / len(strips)


def _laid_out(round: Round, card: Card, shape: int) -> LaidOut:
    voters = tuple(seat for seat, vote in enumerate(round.votes) if vote == card)
    return LaidOut(card, shape, round.played.index(card), voters)
