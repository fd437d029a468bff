"""Runs the tables' queries off the event loop, on threads of their own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import DatabaseError, connection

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
        except DatabaseError:
            keep = False
            raise
        finally:
            if not keep:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
