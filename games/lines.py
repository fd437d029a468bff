"""Who may write and read the story's lines. Each is a `Remark`, stored under its card or under `TITLE`."""

from collections.abc import Collection

from games import positions
from games.models import TITLE, Seat, Status, Table


def writable_by(table: Table, seat: Seat) -> list[str]:
    if table.status not in {Status.PLAYING, Status.FINISHED} or seat.number is None:
        return []
    cards = table.game.engine.own_story_cards(positions.state_of(table), seat.number)
    return [*cards, TITLE] if seat == title_giver(table) else list(cards)


def title_giver(table: Table) -> Seat | None:
    """The winner or, as bots have no words, the best-placed person."""
    if table.status is not Status.FINISHED or not table.game.tells_a_story:
        return None
    outcome = table.game.engine.outcome(positions.state_of(table))
    ranked = [table.seating[number] for number in outcome.ranking] if outcome else []
    return next((seat for seat in ranked if not seat.is_bot), None)


def readable_by(table: Table, seat: Seat | None) -> Collection[str]:
    """The story's lines, the seat's own sentence, and those of the candidates if the table shows them."""
    engine, state = table.game.engine, positions.state_of(table)
    readable = {TITLE, *engine.story(state), *(engine.laid_out(state) if _shows_sentences_now(table) else ())}
    if seat and seat.number is not None and (own := engine.handed_in(state, seat.number)):
        readable.add(own)
    return readable


def _shows_sentences_now(table: Table) -> bool:
    """Not if a bot has handed in a card, which would be known by its silence."""
    handing_in = table.game.engine.turn(table.state) - 1
    return table.shows_sentences and not any(
        move.by_bot and move.turn == handing_in for moves in table.past_moves.values() for move in moves[-2:]
    )
