from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Full, LifoQueue
from sqlite3 import Connection, Cursor
from threading import Lock
from typing import Any, ClassVar
from weakref import WeakSet

from django.db import OperationalError
from django.db.backends.sqlite3 import base

MOST_IDLE = 8
WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    """Under ASGI every request has a new thread, and a new connection would read the whole schema again."""

    idle: ClassVar[LifoQueue[Connection] | None] = None
    turn_to_write: ClassVar[Lock] = Lock()
    has_turn = False

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.execute_wrappers.append(self._queue_writers)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self.cursors = WeakSet[Cursor]()
        if self.idle:
            with suppress(Empty):
                return self.idle.get_nowait()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        self.cursors.add(cursor := super().create_cursor(name))
        return cursor

    def _queue_writers(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """SQLite's own writers poll, up to 0.1 s apart, and so sleep on long after the database is free."""
        if not self.idle or self.has_turn or not sql.startswith(WRITES):
            return execute(sql, *rest)
        self.has_turn = self.turn_to_write.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        if not self.has_turn:
            raise OperationalError("database is locked")
        try:
            return execute(sql, *rest)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            self.turn_to_write.release()

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]  # if it fails, Django rolls back
        self._end_turn()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]  # if it fails, Django closes
        self._end_turn()

    def _close(self) -> None:
        try:
            self._keep_or_close()
        finally:
            self._end_turn()

    def _keep_or_close(self) -> None:
        for cursor in list(self.cursors):
            cursor.close()  # one that is half read would keep its transaction alive
        if self.idle and not (self.errors_occurred or self.in_atomic_block or self.connection.in_transaction):
            with suppress(Full):
                self.idle.put_nowait(self.connection)
                return
        super()._close()  # type: ignore[misc]


@contextmanager
def pooled_connections() -> Iterator[None]:
    """For a server only: a command that closes the database may be about to move its file."""
    DatabaseWrapper.idle = idle = LifoQueue[Connection](MOST_IDLE)
    try:
        yield
    finally:
        DatabaseWrapper.idle = None
        while not idle.empty():
            idle.get().close()
