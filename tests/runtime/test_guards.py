import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from runtime.guards import capped_bodies, same_origin_only


def call(guard, headers, bodies=(b"",)):
    """What the application read, and what the guard sent in its place."""
    read, sent, coming = [], [], list(bodies)

    async def application(scope, receive, send):
        while coming and (message := await receive())["type"] == "http.request":
            read.append(message["body"])

    async def receive():
        return {"type": "http.request", "body": coming.pop(0)}

    async def send(message):
        sent.append(message)

    scope = {"headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    with ThreadPoolExecutor(1) as own_thread:
        own_thread.submit(asyncio.run, guard(application)(scope, receive, send)).result()
    return read, sent


def ten_bytes(application):
    return capped_bodies(application, 10)


def test_a_body_within_the_limit_passes():
    assert call(ten_bytes, {"content-length": "10"}, [b"x" * 10]) == ([b"x" * 10], [])


def test_a_body_announced_as_too_large_is_never_read():
    read, sent = call(ten_bytes, {"content-length": "11"}, [b"x" * 11])
    assert (read, sent[0]["status"]) == ([], 413)


def test_an_unannounced_body_is_cut_off_at_the_limit():
    read, sent = call(ten_bytes, {}, [b"x" * 6] * 5)
    assert (read, sent[0]["status"]) == ([b"x" * 6], 413)


@pytest.mark.parametrize(
    ("origin", "is_let_in"),
    [
        ("http://localhost:8000", True),
        ("http://localhost:8001", False),
        ("https://example.org", False),
        ("null", False),
    ],
)
def test_a_socket_opens_from_the_sites_own_pages_only(origin, is_let_in):
    _, sent = call(same_origin_only, {"host": "localhost:8000", "origin": origin})
    assert sent == ([] if is_let_in else [{"type": "websocket.close"}])
