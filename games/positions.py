"""A table's position is its deal with its moves applied. Moves are only ever added, so a process may remember one."""

from collections import OrderedDict
from collections.abc import Mapping
from threading import Lock
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games.models import Move, PastMove, Table
from runtime.compiled import compiled_query

REMEMBERED = 1000

_recent: OrderedDict[UUID, tuple[int, Any, Mapping[int, tuple[PastMove, ...]]]] = OrderedDict()
_lock = Lock()


def state_of(table: Table) -> Any:
    """The engine's state after the moves that the table had when it was read."""
    if table.state is None:
        _work_out(table)
        remember(table)
    return table.state


def advance(table: Table, seat: int, move: Any, by_bot: bool) -> None:
    engine = table.game.engine
    made = PastMove(engine.turn(table.state), by_bot)
    table.state = engine.apply(table.state, seat, move)
    table.past_moves = {**table.past_moves, seat: (*table.past_moves.get(seat, ()), made)}


def remember(table: Table) -> None:
    """Only for a position whose moves are committed."""
    with _lock:
        _recent[table.pk] = table.move_count, table.state, table.past_moves
        _recent.move_to_end(table.pk)
        if len(_recent) > REMEMBERED:
            _recent.popitem(last=False)


def _work_out(table: Table) -> None:
    engine = table.game.engine
    known, state, past_moves = _recent.get(table.pk, (0, None, {}))
    if state is None or known > table.move_count:
        known, state, past_moves = 0, engine.begin(table.deal.setup), {}
    moves = _moves(table=table.pk, after=known, last=table.move_count) if known < table.move_count else []
    table.state, table.past_moves = state, past_moves  # only now, since a table outlives a failed query
    for seat, data, by_bot in moves:
        advance(table, seat, engine.read_move(data), by_bot)


@compiled_query
def _moves(*, table: UUID, after: int, last: int) -> QuerySet[Move, tuple[int, Any, bool]]:
    moves = Move.objects.filter(table=table, number__gt=after, number__lte=last)
    return moves.order_by("number").values_list("seat", "data", "by_bot")
