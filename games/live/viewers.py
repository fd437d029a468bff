"""One open socket, as a relay knows it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now

from decks.access import audience
from decks.models import Visibility
from games.engines.contract import Json
from games.identity import Person
from games.models import Table
from members.models import User
from runtime.compiled import compiled_query

SHUT = 4403  # the code with which a socket closes on somebody who may not be there


@dataclass(eq=False)
class Viewer:
    person: Person
    is_screen: bool  # a room's television: whoever is signed in on it, it shows no hand
    session_key: str
    password: str  # the hash that the socket was opened under
    language: str
    send: Callable[[dict[str, object]], Awaitable[None]]
    sees_deck: bool = False  # and not only this table; `admit` keeps it up to date
    heard: Json | None = None  # the talk that was sent last
    known_cards: set[str] = field(default_factory=set)
    outbox: dict[str, str | None] = field(default_factory=dict)
    sending: asyncio.Task[None] | None = None

    @property
    def player(self) -> Person:
        return Person() if self.is_screen else self.person

    def queue(self, kind: str, frame: str | None) -> None:
        """Frames are whole, so a slow reader gets the newest of each kind and holds nobody up. None hangs up."""
        self.outbox.pop(kind, None)  # it takes its place at the back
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


def admit(table: Table, viewers: Collection[Viewer]) -> list[Viewer]:
    """Those who may still see the table: it is open to them, and their session and password stand."""
    standing = [viewer for viewer in viewers if not viewer.person.user_id]
    for guest in standing:
        guest.sees_deck = table.edition.deck.visibility == Visibility.PUBLIC
    if members := [viewer for viewer in viewers if viewer.person.user_id]:
        users = _users(table.edition.deck_id, pks=[pk for viewer in members if (pk := viewer.person.user_id)])
        sessions = _sessions(keys=[viewer.session_key for viewer in members])
        sees_deck = {(user_id, password): bool(sees) for user_id, password, sees in users}
        for member in members:
            if (login := (member.person.user_id, member.password)) in sees_deck and (member.session_key,) in sessions:
                member.sees_deck = sees_deck[login]
                standing.append(member)
    return [viewer for viewer in standing if viewer.sees_deck or table.is_open_by_link]


@compiled_query
def _users(deck_id: int, *, pks: list[int]) -> QuerySet[User, tuple[int, str, bool]]:
    users = User.objects.filter(pk__in=pks, is_active=True)
    return users.values_list("pk", "password", Exists(audience(deck_id).filter(pk=OuterRef("pk"))))


@compiled_query
def _sessions(*, keys: list[str]) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=Now()).values_list("pk")
