"""Keeps all of one process's sockets for one table up to date, with one trip to the database for each change.

Announcements carry only a version number, or none for news of the rematch. A pulse reads the table afresh anyway, so a
lost one only delays a screen.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django import db
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games import clocks
from games.actions import presence
from games.actions.changes import changing, read, reread_seats
from games.engines.contract import Json
from games.live import snapshots
from games.live.database_threads import on_database
from games.live.messages import Action
from games.live.talk import Talk
from games.live.viewers import Viewer, admit
from games.models import UNFINISHED, Status, Table
from runtime.live import announce_now, listen
from runtime.refusals import Refused

JUST_AFTER = timedelta(milliseconds=20)

logger = logging.getLogger(__name__)

_relays: dict[UUID, "Relay"] = {}


@dataclass
class Delivery:
    """What one trip brings back: frames by kind, for each viewer who may still have them."""

    version: int = 0
    deadline: datetime | None = None
    frames: dict[Viewer, dict[str, str]] = field(default_factory=dict)
    is_own_change: bool = False


class Relay:
    def __init__(self, table_id: UUID) -> None:
        self.table_id, self.group = table_id, Table(pk=table_id).group
        self.viewers: set[Viewer] = set()
        self.version = -1
        self.deadline: datetime | None = None
        self.table: Table | None = None  # as the last trip left it
        self.faces: dict[str, Json] = {}
        self.talk = Talk()
        self.in_order = asyncio.Lock()
        self.listening = asyncio.Event()
        self.tasks = [
            asyncio.create_task(listen(self.group, self._hear, self.listening)),
            asyncio.create_task(self._keep_pulse()),
        ]

    @classmethod
    def of(cls, table_id: UUID) -> "Relay":
        if table_id not in _relays:
            _relays[table_id] = cls(table_id)
        return _relays[table_id]

    async def add(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        await self.listening.wait()
        await self._deliver(partial(self._greet, viewer))

    def remove(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        if not self.viewers and _relays.get(self.table_id) is self:
            del _relays[self.table_id]
            for task in self.tasks:
                task.cancel()

    async def act(self, viewer: Viewer, action: Action) -> None:
        """Do what a viewer asks, and show everybody here the result. It is stored when this returns."""
        try:
            await self._deliver(partial(self._act, viewer, action))
        except Refused:
            await self._deliver(self._look)  # their screen may be behind, or no longer theirs to see
            raise

    async def _hear(self, announcement: Json) -> None:
        async with self.in_order:  # a trip that is under way may bring this version
            is_news = announcement["version"] is None or announcement["version"] > self.version
        if is_news:
            await self._try_to_deliver(self._look)

    async def _keep_pulse(self) -> None:
        while True:
            await asyncio.sleep(self._until_next_pulse().total_seconds())
            await self._try_to_deliver(self._pulse)

    def _until_next_pulse(self) -> timedelta:
        """Sooner than usual if time is about to run out, so that a bot steps in at once."""
        left = self.deadline - timezone.now() if self.deadline else clocks.PULSE
        return left + JUST_AFTER if timedelta() < left < clocks.PULSE else clocks.PULSE

    async def _try_to_deliver(self, trip: Callable[[list[Viewer]], Delivery]) -> None:
        try:
            await self._deliver(trip)
        except db.Error as error:
            logger.warning("Could not read table %s, and will try again: %s", self.table_id, error)
        except Exception:  # the pulse has to go on
            logger.exception("Could not show table %s", self.table_id)

    async def _deliver(self, trip: Callable[[list[Viewer]], Delivery]) -> None:
        async with self.in_order:
            viewers = list(self.viewers)
            try:
                delivery = await on_database(trip, viewers)
            except Table.DoesNotExist:
                delivery = Delivery()
            self.version, self.deadline = delivery.version, delivery.deadline
            for viewer in viewers:
                for kind, frame in delivery.frames.get(viewer, {}).items():
                    viewer.queue(kind, frame)
                if viewer not in delivery.frames:
                    self.viewers.discard(viewer)
                    viewer.queue("shut", None)
        if delivery.is_own_change and not settings.EMBEDDED:  # other processes may have sockets at this table
            await announce_now(self.group, version=delivery.version)

    # The trips, which run on a database thread

    def _act(self, actor: Viewer, action: Action, viewers: list[Viewer]) -> Delivery:
        known, self.table = self.table, None  # an action that fails may leave the copy half changed
        with changing(self.table_id, known, announces=False) as table:
            viewers = admit(table, viewers)
            if actor not in viewers:
                raise Refused(_("You can no longer see this table."))
            action(table, actor.player)
        return replace(self._make_delivery(table, viewers), is_own_change=True)

    def _greet(self, newcomer: Viewer, viewers: list[Viewer]) -> Delivery:
        self.table = table = self._read_with_presence()
        self.talk = Talk()  # a deleted account's words go without a new version
        if table.status in UNFINISHED and table.seat_of(newcomer.player):
            with suppress(Refused):
                return self._act(newcomer, presence.come_back, viewers)
        return self._look(viewers)

    def _look(self, viewers: list[Viewer]) -> Delivery:
        table = read(self.table_id, self.table)
        return self._make_delivery(table, admit(table, viewers))

    def _pulse(self, viewers: list[Viewer]) -> Delivery:
        table = self._read_with_presence()
        viewers = admit(table, viewers)
        presence.note_presence(table, [viewer.player for viewer in viewers])
        return self._make_delivery(table, viewers)

    def _read_with_presence(self) -> Table:
        table = read(self.table_id, self.table)
        reread_seats(table)  # signs of life, and members' names, change without a new version
        return table

    def _make_delivery(self, table: Table, viewers: list[Viewer]) -> Delivery:
        self.table = table
        if viewers and not self.faces and table.status in {Status.PLAYING, Status.FINISHED}:
            self.faces = snapshots.faces(table)
        self.talk = self.talk.caught_up(table)
        frames = snapshots.Frames(table, self.faces, self.talk)
        return Delivery(table.version, table.deadline, {viewer: frames.for_viewer(viewer) for viewer in viewers})
