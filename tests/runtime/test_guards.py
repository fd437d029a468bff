import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from runtime import upload_throttle
from runtime.asgi_guards import capped_bodies, same_origin_only
from runtime.upload_throttle import UploadThrottle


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


def test_uploads_take_turns_and_a_slow_sender_holds_up_nobody():
    events = []

    async def application(scope, receive, send):
        events.append(f"{scope['name']} in")
        body = b"".join([(await receive())["body"] for _ in range(2)])
        await asyncio.sleep(0)
        events.append(f"{scope['name']} out with {body.decode()}")

    async def post(guard, name, second_half_sent):
        halves = [{"body": b"a", "more_body": True}, {"body": b"b"}]

        async def receive():
            if len(halves) == 1:
                await second_half_sent.wait()
            return halves.pop(0)

        await guard({"name": name, "path": "/uploads/", "headers": [(b"content-length", b"2")]}, receive, None)

    async def three_posts():
        guard, late, at_once = UploadThrottle(application, re.compile("uploads"), 2), asyncio.Event(), asyncio.Event()
        at_once.set()
        slow = asyncio.create_task(post(guard, "slow", late))
        await asyncio.gather(post(guard, "one", at_once), post(guard, "two", at_once))
        late.set()
        await slow

    with ThreadPoolExecutor(1) as own_thread:
        own_thread.submit(asyncio.run, three_posts()).result()
    assert events == [f"{name} {step}" for name in ("one", "two", "slow") for step in ("in", "out with ab")]


@pytest.mark.parametrize(
    ("longest_wait", "answers", "expected"),
    [(60, True, ["/vote/", "answer", "/uploads/"]), (0, False, ["/vote/", "/uploads/"])],
)
def test_an_upload_gives_way_until_others_are_answered_but_not_for_ever(monkeypatch, longest_wait, answers, expected):
    monkeypatch.setattr(upload_throttle, "LONGEST_WAIT", longest_wait)
    events = []

    async def application(scope, receive, send):
        events.append(scope["path"])
        if scope["path"] == "/vote/":
            await asyncio.sleep(0.02)
            if answers:
                await send("answer")
            await asyncio.Future()  # like a long download, it is not over yet

    async def receive():
        return {"body": b"ab"}

    async def send(message):
        events.append(message)

    async def both():
        guard, headers = UploadThrottle(application, re.compile("uploads"), 2), [(b"content-length", b"2")]
        vote, upload = (
            asyncio.create_task(guard({"path": path, "headers": headers}, receive, send))
            for path in ("/vote/", "/uploads/")
        )
        await asyncio.wait_for(upload, 30)
        vote.cancel()

    with ThreadPoolExecutor(1) as own_thread:
        own_thread.submit(asyncio.run, both()).result()
    assert events == expected
