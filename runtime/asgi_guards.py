"""ASGI wrappers for what has to be refused before Django sees it."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

Application = Callable[..., Any]


def capped_bodies(application: Application, limit: int) -> Application:
    """Django spools a whole body before any middleware runs, even for a request that it will refuse."""

    async def refuse(send: Any) -> None:
        headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": f"A request may hold {limit // 2**20} MB at most.".encode()})

    async def guard(scope: dict[str, Any], receive: Any, send: Any) -> None:
        received = 0

        async def counted_receive() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await refuse(send)
            return {"type": "http.disconnect"}

        if int(header(scope, b"content-length") or 0) > limit:
            await refuse(send)
        else:
            await application(scope, counted_receive, send)

    return guard


def same_origin_only(application: Application) -> Application:
    """Channels' own check would let in a page from another port of the same host."""

    async def guard(scope: dict[str, Any], receive: Any, send: Any) -> None:
        origin = header(scope, b"origin")
        # Browsers always send an origin; a program that sends none carries nobody else's cookies.
        if not origin or origin == settings.SITE_URL or urlsplit(origin).netloc == header(scope, b"host"):
            await application(scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    return guard


def header(scope: dict[str, Any], name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b""), "latin-1")
