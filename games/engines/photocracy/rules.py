"""Who may move, and what a move does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import TypeVar

from games.engines.contract import IllegalMove, Outcome
from games.engines.photocracy.moves import Choose, ChooseShapes, HandIn, Move, PickRoll
from games.engines.photocracy.state import SHAPES, Card, Phase, Reason, Round, State
from translations import gettext_noop

DRAWS = {Reason.OWN_CARD: 2, Reason.MISSED: 1, Reason.VOID: 1}
THE_END = gettext_noop("The game ends after the first round that leaves a hand empty.")

Item = TypeVar("Item")


def turn(state: State) -> int:
    if state.phase is Phase.SHAPES:
        return 0
    return 1 + 2 * len(state.rounds) + (state.phase is Phase.CHOOSE) + len(state.picks)


def choosing_turn(round_number: int) -> int:
    """The turn in which a round's strips are picked. The first round is 1."""
    return 2 * round_number


def to_move(state: State) -> tuple[int, ...]:
    match state.phase:
        case Phase.SHAPES:
            return (state.storyteller,)
        case Phase.HAND_IN:
            storyteller = state.storyteller
            return tuple([seat for seat, card in enumerate(state.played) if card is None and seat != storyteller])
        case Phase.CHOOSE:
            return tuple([seat for seat, card in enumerate(state.votes) if card is None])
        case Phase.PICK:
            return (state.ranking[len(state.picks)],)
        case Phase.OVER:
            return ()


def apply(state: State, seat: int, move: Move) -> State:
    _require(seat in range(state.players), gettext_noop("There is no such seat."))
    match state.phase, move:
        case Phase.SHAPES, ChooseShapes(shapes):
            return _choose_shapes(state, seat, shapes)
        case Phase.HAND_IN, HandIn(card):
            return _hand_in(state, seat, card)
        case Phase.CHOOSE, Choose(card):
            return _choose(state, seat, card)
        case Phase.PICK, PickRoll(investor):
            return _pick_roll(state, seat, investor)
        case ((Phase.PICK | Phase.OVER), _):
            raise IllegalMove(THE_END)
    raise IllegalMove(gettext_noop("It is not the time for that move."))


def outcome(state: State) -> Outcome | None:
    if state.phase is not Phase.OVER:
        return None
    return Outcome(state.ranking, state.ranking[:1], dict(zip(state.ranking, state.picks, strict=True)))


def bill(state: State, hand: Sequence[Card]) -> dict[str, int]:
    """The price of each distinct film in a hand."""
    return {film: state.prices[film] for card in hand for film in state.films[card]}


def expenses(state: State, seat: int) -> int:
    return sum(bill(state, state.hands[seat]).values())


def winning_cards(state: State, seat: int) -> list[Card]:
    return [round.winner for round in state.rounds if round.winner is not None and round.played[seat] == round.winner]


def own_story_cards(state: State, seat: int) -> list[Card]:
    """The opening card is the first storyteller's to tell, once it is turned up. It does not count in the ranking."""
    opening = state.storyline[:1] if seat == 0 and state.phase is not Phase.SHAPES else ()
    return [*opening, *winning_cards(state, seat)]


def handed_in(state: State, seat: int) -> Card | None:
    return state.played[seat]


def laid_out(state: State) -> tuple[Card, ...]:
    return state.shown


def decide(votes: Sequence[Card], storyteller: int, storyteller_votes: bool) -> tuple[Card | None, bool]:
    """The winning card, or None for a void round; and whether there was a tie."""
    strips = Counter(card for seat, card in enumerate(votes) if storyteller_votes or seat != storyteller)
    most = max(strips.values())
    leaders = [card for card, count in strips.items() if count == most]
    if len(leaders) == 1:
        return leaders[0], False
    return (votes[storyteller] if votes[storyteller] in leaders else None), True


def reason_to_draw(played: Card | None, vote: Card, winner: Card | None) -> Reason:
    if played is None:
        return Reason.STORYTELLER
    if winner is None:
        return Reason.VOID
    if played == winner:
        return Reason.OWNER
    if vote == winner:
        return Reason.AGREED
    return Reason.OWN_CARD if vote == played else Reason.MISSED


def _choose_shapes(state: State, seat: int, shapes: tuple[int, ...]) -> State:
    _require(seat == state.storyteller, gettext_noop("The first storyteller chooses the shapes."))
    is_a_set = len(shapes) == len(set(shapes) & set(range(SHAPES))) == state.players - 1
    _require(is_a_set, gettext_noop("The storyteller chooses a different shape for each other player."))
    return replace(state, phase=Phase.HAND_IN, shapes=tuple(sorted(shapes)))


def _hand_in(state: State, seat: int, card: Card) -> State:
    _require(seat != state.storyteller, gettext_noop("The storyteller hands in no card."))
    _require(state.played[seat] is None, gettext_noop("A player hands in one card a round."))
    _require(card in state.hands[seat], gettext_noop("A player hands in a card from their own hand."))
    rest = tuple([held for held in state.hands[seat] if held != card])
    state = replace(state, hands=_with(state.hands, seat, rest), played=_with(state.played, seat, card))
    return state if to_move(state) else _lay_out(state)


def _lay_out(state: State) -> State:
    # A hash, unlike `random.shuffle`, gives a stored game the same order in every version of Python.
    def place(card: Card) -> bytes:
        return sha256(f"{state.secret} {len(state.rounds)} {card}".encode(errors="replace")).digest()

    cards = [card for card in state.played if card is not None]
    return replace(state, phase=Phase.CHOOSE, shown=tuple(sorted(cards, key=place)))


def _choose(state: State, seat: int, card: Card) -> State:
    _require(state.votes[seat] is None, gettext_noop("A player picks one strip a round."))
    _require(card in state.shown, gettext_noop("A vote is for one of the cards that are laid out."))
    state = replace(state, votes=_with(state.votes, seat, card))
    return state if to_move(state) else _end_round(state)


def _end_round(state: State) -> State:
    votes = tuple([card for card in state.votes if card is not None])
    winner, tied = decide(votes, state.storyteller, state.storyteller_votes)
    reasons = tuple(reason_to_draw(played, vote, winner) for played, vote in zip(state.played, votes, strict=True))
    hands, pile = _draw(state, state.pile + tuple(card for card in state.shown if card != winner), reasons)
    drawn = tuple(len(after) - len(before) for before, after in zip(state.hands, hands, strict=True))
    round = Round(state.storyteller, state.hands, state.played, state.shown, votes, tied, winner, reasons, drawn)
    state = replace(
        state,
        phase=Phase.HAND_IN,
        hands=hands,
        pile=pile,
        storyline=state.storyline if winner is None else (*state.storyline, winner),
        played=(None,) * state.players,
        votes=(None,) * state.players,
        shown=(),
        rounds=(*state.rounds, round),
    )
    return state if all(hands) else replace(state, phase=Phase.PICK, ranking=_rank(state))


def _draw(
    state: State, pile: tuple[Card, ...], reasons: Sequence[Reason]
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...]]:
    clockwise = _clockwise(state.storyteller, state.players)
    queue = [seat for nth in (1, 2) for seat in clockwise if DRAWS.get(reasons[seat], 0) >= nth]
    hands = list(state.hands)
    for seat, card in zip(queue, pile, strict=False):  # a draw from an empty pile is forgiven
        hands[seat] += (card,)
    return tuple(hands), pile[len(queue) :]


def _rank(state: State) -> tuple[int, ...]:
    def standing(seat: int) -> tuple[bool, int, int, int]:
        hand = state.hands[seat]
        return bool(hand), expenses(state, seat), len(hand), -len(winning_cards(state, seat))

    return tuple(sorted(_clockwise(state.rounds[-1].storyteller, state.players), key=standing))


def _pick_roll(state: State, seat: int, investor: int) -> State:
    _require(seat in to_move(state), gettext_noop("Rolls are picked in the order of the ranking."))
    left = set(range(state.players)) - set(state.picks)
    _require(investor in left, gettext_noop("A player picks one of the rolls that are left."))
    left.remove(investor)
    if len(left) > 1:
        return replace(state, picks=(*state.picks, investor))
    return replace(state, phase=Phase.OVER, picks=(*state.picks, investor, *left))


def _clockwise(storyteller: int, players: int) -> list[int]:
    """From the storyteller's left, and the storyteller last."""
    return [(storyteller + step) % players for step in range(1, players + 1)]


def _with(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _require(condition: bool, rule: str) -> None:
    if not condition:
        raise IllegalMove(rule)
