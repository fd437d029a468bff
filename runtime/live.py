"""Tells open sockets that something changed. Each then sends its own viewer a whole, fresh snapshot."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)


def announce(group: str, **details: Any) -> None:
    """After the commit, call `changed` on every consumer in the group. Works from any thread or process."""
    transaction.on_commit(partial(_send, group, {"type": "changed", **details}))


def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    if isinstance(layer, LocalLayer):
        layer.hand_over(group, message)
    elif layer is not None:
        try:
            async_to_sync(layer.group_send)(group, message)
        except (RedisError, OSError) as error:  # the change is stored, and sockets fetch afresh on reconnecting
            logger.warning("Could not announce a change to %s: %s", group, error)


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
