from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from runtime.database import release_connection


class SynchronousHandler(ASGIHandler):
    """Hands each request to a thread once, with all its middleware.

    No view here is async. The stock handler still crosses between the loop and the thread for every middleware's
    hook, and under load each crossing waits its turn for the interpreter.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._answer)(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            release_connection()  # Django would keep it until the slowest reader has the last byte
