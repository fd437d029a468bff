from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from runtime.database import release_connection

MOST_IDLE_THREADS = 8


class SynchronousHandler(ASGIHandler):
    """Hands each request to a thread once, with all its middleware.

    No view here is async. The stock handler still crosses between the loop and the thread for every middleware's
    hook, and under load each crossing waits its turn for the interpreter.
    """

    def __init__(self) -> None:
        super().__init__()
        self.idle = deque[ThreadPoolExecutor](maxlen=MOST_IDLE_THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The stock handler would start and end a thread for each request."""
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(1, thread_name_prefix="request")
        async with ThreadSensitiveContext(executor=thread):
            await super().__call__(scope, receive, send)
        self.idle.append(thread)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._answer)(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            release_connection()  # Django would keep it until the slowest reader has the last byte
