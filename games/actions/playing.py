"""Moves, by people and by the bots that play with them or for them."""

from contextlib import nullcontext
from functools import partial
from threading import RLock
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import access, clocks, positions
from games.actions.changes import changing, read, require_status, update_seat
from games.actions.chat_and_lines import attach_sentence, forget_sentences
from games.actions.reminders import remind_players
from games.bot_briefs import brief_bots
from games.engines.contract import IllegalMove
from games.engines.simulation import choose_moves
from games.identity import Person
from games.models import Move, Seat, Status, Table
from runtime import compiled
from runtime.isolation import isolated
from runtime.jobs import durable
from runtime.refusals import Refused

BOT_SECONDS = 30

# Embedded, these jobs share the interpreter with every socket, and several at once would leave moves little of it.
_one_table_at_a_time = RLock() if settings.EMBEDDED else nullcontext()


def make_move(table: Table, person: Person, turn: int, move: Any, key: str, sentence: str = "") -> None:
    """Store a move. One that was stored before, and is sent again with the same key, changes nothing."""
    seat = access.own_seat(table, person)
    try:
        _check_time(table, seat, turn)
        earlier = _handed_in(table, seat)
        _apply(table, seat, table.game.engine.read_move(move), key=key)
    except (Refused, IllegalMove) as refusal:
        if not table.moves.filter(seat=seat.number or 0, key=key).exists():
            raise Refused(_(str(refusal))) from None
    else:
        attach_sentence(table, seat, None if earlier else _handed_in(table, seat), sentence, key)
        table.closes_at = clocks.next_closing(table)
        if seat.is_away:
            update_seat(seat, is_away=False)


def begin_turn(table: Table) -> None:
    """Ask the next seats for their moves, or finish the game."""
    engine = table.game.engine
    table.to_move = list(engine.to_move(table.state))
    if engine.outcome(table.state):
        table.stage, table.deadline = Status.FINISHED, None
    else:
        restart_clock(table)
        remind_players(table)
        prompt_bots(table)


def restart_clock(table: Table) -> None:
    table.deadline = clocks.next_deadline(table)
    if table.deadline and table.is_by_post:  # a live game's clock is watched by its sockets
        move_bots.schedule(table.deadline, str(table.pk))
        if any(not (seat.is_bot or seat.is_away) for seat in table.seating if seat.number in table.to_move):
            # It is not abandoned while somebody has yet to have their time.
            table.closes_at = clocks.next_closing(table)


def prompt_bots(table: Table) -> None:
    if clocks.left_to_bots(table):
        move_bots.enqueue(str(table.pk))


@durable("games.move_bots")
def move_bots(table_id: str) -> None:
    with _one_table_at_a_time:
        _think_and_move(table_id)


def _think_and_move(table_id: str) -> None:
    """Bots think in another process, with the table unlocked, so their moves count only if they are still wanted."""
    try:
        table = read(table_id)
    except Table.DoesNotExist:
        return
    if not (seats := clocks.left_to_bots(table)):
        return
    engine = table.game.engine
    turn = engine.turn(positions.state_of(table))
    moves = isolated(choose_moves, table.game_slug, brief_bots(table, seats), seconds=BOT_SECONDS)
    with changing(table_id, known=table) as table:
        is_overdue = clocks.is_overdue(table)
        for seat in clocks.left_to_bots(table):
            if seat.number in moves and engine.turn(positions.state_of(table)) == turn:
                if is_overdue and not seat.is_bot:
                    update_seat(seat, is_away=True)
                _apply(table, seat, moves[seat.number], by_bot=True)


def _handed_in(table: Table, seat: Seat) -> str | None:
    return table.game.engine.handed_in(table.state, seat.number or 0)


def _check_time(table: Table, seat: Seat, turn: int) -> None:
    require_status(table, Status.PLAYING)
    if turn != table.game.engine.turn(positions.state_of(table)):
        raise Refused(_("The game has moved on since then."))
    if seat.number in table.to_move and not seat.is_away and table.deadline and table.deadline <= timezone.now():
        raise Refused(_("Your time ran out, so a bot makes this move."))


def _apply(table: Table, seat: Seat, move: Any, *, key: str = "", by_bot: bool = False) -> None:
    assert seat.number is not None
    engine, before = table.game.engine, positions.state_of(table)
    positions.advance(table, seat.number, move, by_bot)
    table.move_count += 1
    data = engine.write_move(move)
    compiled.insert(Move(table=table, number=table.move_count, seat=seat.number, data=data, by_bot=by_bot, key=key))
    transaction.on_commit(partial(positions.remember, table))
    if engine.turn(table.state) == engine.turn(before):
        table.to_move = list(engine.to_move(table.state))
    else:
        if decided := engine.laid_out(before):
            forget_sentences(table, set(decided).difference(engine.story(table.state)))
        begin_turn(table)
