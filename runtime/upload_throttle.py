"""Keeps a crowd's uploads from slowing everybody else."""

import asyncio
import re
import time
from collections import deque
from contextlib import suppress
from typing import Any

from runtime.asgi_guards import Application, header

LONGEST_WAIT = 0.15  # seconds; however busy the site, uploads get some three turns a second


class UploadThrottle:
    """Lets uploads into Django one at a time, in the gaps between other requests.

    Threads share the interpreter evenly. Thirty that store chunks would leave a vote or a move a thirtieth of it.
    An upload joins the line once its body is here, so that a slow sender holds up nobody.
    """

    def __init__(self, application: Application, paths: re.Pattern[str], largest: int) -> None:
        self.application, self.paths, self.largest = application, paths, largest
        self.turn = asyncio.Lock()
        self.unanswered: set[object] = set()
        self.last_other_at = 0.0
        self.gap = asyncio.Event()
        self.gap.set()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        length = int(header(scope, b"content-length") or 0)
        is_upload = 0 < length <= self.largest and self.paths.search(scope["path"])
        await (self._wait_in_line if is_upload else self._go_first)(scope, receive, send)

    async def _wait_in_line(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        arrived = deque([await receive()])
        while arrived[-1].get("more_body"):
            arrived.append(await receive())

        async def replay() -> Any:
            return arrived.popleft() if arrived else await receive()

        async with self.turn:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.gap.wait(), LONGEST_WAIT)
            began = time.monotonic()
            await self.application(scope, replay, send)
            if self.last_other_at > began - LONGEST_WAIT:  # on a busy site, uploads take half the time at most
                await asyncio.sleep(min(time.monotonic() - began, LONGEST_WAIT))

    async def _go_first(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        request = object()

        def note_answered() -> None:
            self.unanswered.discard(request)
            if not self.unanswered:
                self.gap.set()

        async def noting_send(message: dict[str, Any]) -> None:
            note_answered()  # at its first word, or a long download would leave no gap
            await send(message)

        self.unanswered.add(request)
        self.last_other_at = time.monotonic()
        self.gap.clear()
        try:
            await self.application(scope, receive, noting_send)
        finally:
            note_answered()
