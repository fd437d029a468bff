"""One open socket, as a relay knows it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.people import Person
from members.models import User

SHUT = 4403  # the code with which a socket closes on somebody who may not be there


@dataclass(eq=False)
class Viewer:
    person: Person
    is_screen: bool  # a room's television: whoever is signed in on it, it shows no hand
    session_key: str | None
    password: str | None  # the hash that the socket was opened under
    send: Callable[[dict[str, object]], Awaitable[None]]
    remark_count: int = -1
    outbox: dict[str, str | None] = field(default_factory=dict)
    sending: asyncio.Task[None] | None = None

    @property
    def player(self) -> Person:
        return Person() if self.is_screen else self.person

    def post(self, kind: str, frame: str | None) -> None:
        """Frames are whole, so a slow reader gets the newest of each kind and holds nobody up. None hangs up."""
        self.outbox[kind] = frame
        if self.sending is None or self.sending.done():
            self.sending = asyncio.create_task(self._empty_outbox())

    async def _empty_outbox(self) -> None:
        with suppress(OSError, RuntimeError):  # the socket has closed
            while self.outbox:
                if (frame := self.outbox.pop(next(iter(self.outbox)))) is None:
                    await self.send({"type": "websocket.close", "code": SHUT})
                else:
                    await self.send({"type": "websocket.send", "text": frame})


def signed_out(viewers: Collection[Viewer]) -> set[Viewer]:
    """Those whose session has ended since they connected, or whose password or account has gone."""
    if not (members := [viewer for viewer in viewers if viewer.person.user_id]):
        return set()
    sessions = Session.objects.filter(pk__in=[viewer.session_key for viewer in members], expire_date__gt=timezone.now())
    users = User.objects.filter(pk__in=[viewer.person.user_id for viewer in members], is_active=True)
    keys, passwords = set(sessions.values_list("pk", flat=True)), set(users.values_list("pk", "password"))
    return {
        viewer
        for viewer in members
        if viewer.session_key not in keys or (viewer.person.user_id, viewer.password) not in passwords
    }
