from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Full, LifoQueue
from sqlite3 import Connection, Cursor
from typing import Any, ClassVar
from weakref import WeakSet

from django.db.backends.sqlite3 import base

MOST_IDLE = 8


class DatabaseWrapper(base.DatabaseWrapper):
    """Under ASGI every request has a new thread, and a new connection would read the whole schema again."""

    idle: ClassVar[LifoQueue[Connection] | None] = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self.cursors = WeakSet[Cursor]()
        if self.idle:
            with suppress(Empty):
                return self.idle.get_nowait()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        self.cursors.add(cursor := super().create_cursor(name))
        return cursor

    def _close(self) -> None:
        if self.idle and not (self.errors_occurred or self.in_atomic_block or self.connection.in_transaction):
            for cursor in list(self.cursors):
                cursor.close()  # one that is half read would keep the next user in the past
            with suppress(Full):
                return self.idle.put_nowait(self.connection)
        return super()._close()  # type: ignore[misc, no-any-return]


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
