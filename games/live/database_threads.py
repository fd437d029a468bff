"""Runs the tables' queries off the event loop, on threads of their own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django import db
from django.conf import settings
from django.utils import translation

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# SQLite has one writer at a time, and a second thread would only sleep on its lock.
_threads = ThreadPoolExecutor(1 if settings.EMBEDDED else 4, thread_name_prefix="tables")


async def on_database(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """In the caller's language. `sync_to_async` would carry that over too, at a tenth of a move's whole cost."""
    language = translation.get_language() or settings.LANGUAGE_CODE

    def run() -> Result:
        translation.activate(language)
        keep = settings.EMBEDDED  # SQLite's one connection here, with its pages and statements
        try:
            return function(*arguments)
        except db.Error:
            keep = False
            raise
        finally:
            if not keep:
                db.connection.close()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
