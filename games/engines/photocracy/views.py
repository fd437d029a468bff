"""What a seat may know. Whatever is not listed here stays on the server."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from games.engines.photocracy import rules
from games.engines.photocracy.moves import Choose, ChooseShapes, HandIn, Move, PickRoll
from games.engines.photocracy.state import SHAPES, Card, Phase, Reason, Round, State


@dataclass(frozen=True)
class Reveal:
    """The last round, as the table saw it end."""

    turn: int  # in which the strips were picked
    storyteller: int
    shown: tuple[Card, ...]
    strips: tuple[Card | None, ...]  # by seat
    tied: bool
    winner: Card | None
    owner: int | None
    drawn: tuple[int, ...]
    played: Card | None  # the viewer's own
    reason: Reason | None


@dataclass(frozen=True)
class Standing:
    """A seat at the end, when hands are laid open."""

    seat: int
    hand: tuple[Card, ...]
    bill: Mapping[str, int]
    story_cards: int
    picked: int | None


@dataclass(frozen=True)
class View:
    seat: int | None
    phase: Phase
    rounds: int
    storyteller: int
    storyteller_votes: bool
    to_move: tuple[int, ...]
    shapes: tuple[int, ...]
    storyline: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    shown: tuple[Card, ...]
    reveal: Reveal | None
    standings: tuple[Standing, ...]
    # The viewer's own
    hand: tuple[Card, ...]
    films: Mapping[Card, tuple[str, ...]]
    bill: Mapping[str, int]
    played: Card | None
    vote: Card | None
    story_cards: tuple[Card, ...]


def view(state: State, seat: int | None) -> View:
    is_dealt = state.phase is not Phase.SHAPES
    # The first storyteller's cards stay face down until their round is over.
    hand = state.hands[seat] if seat is not None and is_dealt and (seat or state.rounds) else ()
    return View(
        seat=seat,
        phase=state.phase,
        rounds=len(state.rounds),
        storyteller=state.storyteller,
        storyteller_votes=state.storyteller_votes,
        to_move=rules.to_move(state),
        shapes=state.shapes,
        storyline=state.storyline if is_dealt else (),
        hand_sizes=tuple(map(len, state.hands)),
        pile_size=len(state.pile),
        shown=state.shown,
        reveal=_reveal(state, state.rounds[-1], seat) if state.rounds else None,
        standings=_standings(state),
        hand=hand,
        films={card: state.films[card] for card in hand},
        bill=rules.bill(state, hand),
        played=None if seat is None else state.played[seat],
        vote=None if seat is None else state.votes[seat],
        story_cards=() if seat is None else tuple(rules.own_story_cards(state, seat)),
    )


def cards_in(view: View) -> list[Card]:
    cards = [*view.storyline, *view.shown, *view.hand, *(view.reveal.shown if view.reveal else ())]
    cards += [card for standing in view.standings for card in standing.hand]
    return cards if view.played is None else [*cards, view.played]


def legal_moves(state: State, seat: int) -> list[Move]:
    return moves_in(view(state, seat))


def moves_in(view: View) -> list[Move]:
    if view.seat not in view.to_move:
        return []
    players = len(view.hand_sizes)
    match view.phase:
        case Phase.SHAPES:
            return [ChooseShapes(shapes) for shapes in combinations(range(SHAPES), players - 1)]
        case Phase.HAND_IN:
            return [HandIn(card) for card in view.hand]
        case Phase.CHOOSE:
            return [Choose(card) for card in view.shown]
        case _:
            gone = {standing.picked for standing in view.standings}
            return [PickRoll(investor) for investor in range(players) if investor not in gone]


def _reveal(state: State, round: Round, seat: int | None) -> Reveal:
    strips: list[Card | None] = list(round.votes)
    if not (round.tied or state.storyteller_votes):
        strips[round.storyteller] = None
    return Reveal(
        turn=rules.choosing_turn(len(state.rounds)),
        storyteller=round.storyteller,
        shown=round.shown,
        strips=tuple(strips),
        tied=round.tied,
        winner=round.winner,
        owner=round.owner,
        drawn=round.drawn,
        played=None if seat is None else round.played[seat],
        reason=None if seat is None else round.reasons[seat],
    )


def _standings(state: State) -> tuple[Standing, ...]:
    picks = dict(zip(state.ranking, state.picks, strict=False))
    return tuple(
        Standing(
            seat=seat,
            hand=state.hands[seat],
            bill=rules.bill(state, state.hands[seat]),
            story_cards=len(rules.winning_cards(state, seat)),
            picked=picks.get(seat),
        )
        for seat in state.ranking
    )
