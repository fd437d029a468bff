"""Tells open sockets that something changed. Each then sends its own viewer a whole, fresh snapshot."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import transaction
from redis import RedisError

RENEW_SECONDS = 60

logger = logging.getLogger(__name__)


def announce(group: str, **details: Any) -> None:
    """After the commit, call `changed` on every consumer in the group. Works from any thread or process."""
    transaction.on_commit(partial(_send, group, {"type": "changed", **details}))


async def announce_now(group: str, **details: Any) -> None:
    """From the server's loop, of a change that is committed."""
    await _group_send(group, {"type": "changed", **details})


async def listen(group: str, hear: Callable[[dict[str, Any]], Awaitable[None]], ready: asyncio.Event) -> None:
    """Hear a group's announcements without being a consumer, until cancelled. It outlives a restart of Redis."""
    layer = get_channel_layer()
    assert layer is not None
    channel = await layer.new_channel()
    try:
        while True:
            try:
                await layer.group_add(group, channel)  # again and again, since groups expire and Redis may forget
                ready.set()
                await _hear_for_a_while(layer, channel, hear)
            except (RedisError, OSError) as error:
                logger.warning("Could not listen to %s: %s", group, error)
                ready.set()
                await asyncio.sleep(1)
    finally:
        with suppress(RedisError, OSError):
            await layer.group_discard(group, channel)


async def _hear_for_a_while(layer: Any, channel: str, hear: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
    renew_at = asyncio.get_running_loop().time() + RENEW_SECONDS
    while True:
        try:
            async with asyncio.timeout_at(renew_at):
                message = await layer.receive(channel)
        except TimeoutError:
            return
        await hear(message)


def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    if isinstance(layer, LocalLayer):
        layer.hand_over(group, message)
    else:
        _outside_any_loop(lambda: async_to_sync(_group_send)(group, message))


async def _group_send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group, message)
    except (RedisError, OSError) as error:  # the change is stored, and sockets fetch afresh on reconnecting
        logger.warning("Could not announce a change to %s: %s", group, error)


def _outside_any_loop(call: Callable[[], None]) -> None:
    """`async_to_sync` refuses a thread whose own loop is running, as in a notebook or beside Playwright."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as other_thread:
            return other_thread.submit(call).result()
    return call()


class LocalLayer(InMemoryChannelLayer):
    """The embedded size's layer: the stock one, made safe for threads and quick with many sockets."""

    loop: asyncio.AbstractEventLoop | None = None
    cleaned_at = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    def hand_over(self, group: str, message: dict[str, Any]) -> None:
        if self.loop and not self.loop.is_closed():
            asyncio.run_coroutine_threadsafe(self.group_send(group, message), self.loop)

    def _clean_expired(self) -> None:
        # The stock layer scans every channel at every message.
        if time.monotonic() - self.cleaned_at > 1:
            self.cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
