"""Runs the tables' queries off the event loop, on threads of their own."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from asgiref.sync import sync_to_async
from django import db
from django.conf import settings

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# SQLite has one writer at a time, and a second thread would only sleep on its lock.
_threads = ThreadPoolExecutor(1 if settings.EMBEDDED else 4, thread_name_prefix="tables")


async def on_database(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    def run() -> Result:
        # Opening SQLite costs more than a move does, so its connection is kept. PostgreSQL's goes back to the pool.
        keep = settings.EMBEDDED
        try:
            return function(*arguments)
        except db.Error:
            keep = False
            raise
        finally:
            if not keep:
                db.connection.close()

    # Through asgiref, so that announcements go out on the server's loop, with its open connection to Redis.
    return await sync_to_async(run, thread_sensitive=False, executor=_threads)()
