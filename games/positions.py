"""A table's position is its deal with its moves applied. Moves are only ever added, so a process may remember one."""

from collections import OrderedDict
from threading import Lock
from typing import Any
from uuid import UUID

from games.models import Table

REMEMBERED = 1000

_recent: OrderedDict[UUID, tuple[int, Any]] = OrderedDict()
_lock = Lock()


def state_of(table: Table) -> Any:
    """The engine's state after the moves that the table had when it was read."""
    if table.state is None:
        table.state = _work_out(table)
        remember(table)
    return table.state


def remember(table: Table) -> None:
    """Only for a position whose moves are committed."""
    with _lock:
        _recent[table.pk] = table.move_count, table.state
        _recent.move_to_end(table.pk)
        if len(_recent) > REMEMBERED:
            _recent.popitem(last=False)


def _work_out(table: Table) -> Any:
    engine = table.game.engine
    known, state = _recent.get(table.pk, (0, None))
    if state is None or known > table.move_count:
        known, state = 0, engine.begin(table.deal.setup)
    if known < table.move_count:
        moves = table.moves.filter(number__gt=known, number__lte=table.move_count).order_by("number")
        for seat, data in moves.values_list("seat", "data"):
            state = engine.apply(state, seat, engine.read_move(data))
    return state
