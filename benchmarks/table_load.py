"""The load for `benchmarks.table`: signed-in members of a private call, on a throw-away server on loopback."""

import asyncio
import gc
import json
import sys
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any
from urllib.request import ProxyHandler, build_opener

import orjson
import uvloop
from django.db import transaction
from websockets.asyncio.client import ClientConnection, connect

from decks.models import Edition, Visibility
from games.models import Move, Table
from members.models import User
from runtime.database import prepare_database
from tests.factories import make_edition, make_member
from tests.games.sockets import cookie_of, first_move
from tests.games.tables import finish, started_table
from tests.servers import Site

SEATS = 7
WARM_UP_SECONDS = 2
PATIENCE_SECONDS = 10
TABLES_WITH_BOTS = 5

_numbers = count()


@dataclass
class Flight:
    """A move on its way to the seats."""

    sent_at: float
    is_measured: bool
    seats_reached: int = 0


@dataclass
class Driver:
    """The browsers at one table."""

    table: Table
    cookies: list[str]
    sockets: list[ClientConnection] = field(default_factory=list)
    snapshots: dict[int, dict[str, Any]] = field(default_factory=dict)
    flights: dict[int, Flight] = field(default_factory=dict)  # by the version that each makes
    latencies: list[float] = field(default_factory=list)
    readers: list[asyncio.Task[None]] = field(default_factory=list)
    news: asyncio.Event = field(default_factory=asyncio.Event)
    sent: int = 0
    acknowledged: int = 0

    async def sit_down(self, *sites: Site) -> None:
        for seat, cookie in enumerate(self.cookies):
            address = f"ws://127.0.0.1:{sites[seat % len(sites)].port}{self.table.get_absolute_url()}socket/"
            socket = await connect(address, additional_headers={"Cookie": cookie}, proxy=None, ping_interval=None)
            self.sockets.append(socket)
            while (frame := json.loads(await socket.recv()))["type"] != "table":
                pass
            self.snapshots[seat] = frame
            self.readers.append(asyncio.create_task(self._read(seat)))

    async def play(self, first_at: float, measure_from: float, until: float) -> None:
        """A move a second, by the clock: if the server is behind, the wait for it counts."""
        version = max(snapshot["version"] for snapshot in self.snapshots.values())
        for second in range(int(until - first_at) + 1):
            await asyncio.sleep(first_at + second - perf_counter())
            flight = Flight(min(perf_counter(), first_at + second + 0.002), first_at + second >= measure_from)
            self.sent += 1
            while any(snapshot["version"] < version for snapshot in self.snapshots.values()):
                self.news.clear()
                await self.news.wait()
            version += 1
            self.flights[version] = flight
            await self._move(self.snapshots[0]["to_move"][0])

    async def play_with_bots(self) -> None:
        while True:
            await asyncio.sleep(1)
            if self.snapshots[0]["view"]["seat"] in self.snapshots[0]["to_move"]:
                await self._move(0)

    async def _move(self, seat: int) -> None:
        snapshot = self.snapshots[seat]
        message = {"type": "move", "id": f"m{next(_numbers)}", "turn": snapshot["turn"], "move": first_move(snapshot)}
        await self.sockets[seat].send(json.dumps(message))

    async def _read(self, seat: int) -> None:
        async for text in self.sockets[seat]:
            frame = orjson.loads(text)
            self.acknowledged += frame["type"] == "done"
            if frame["type"] == "table":
                is_new, self.snapshots[seat] = frame["version"] > self.snapshots[seat]["version"], frame
                if is_new and (flight := self.flights.get(frame["version"])):
                    self._arrive(frame["version"], flight)
                self.news.set()

    def _arrive(self, version: int, flight: Flight) -> None:
        flight.seats_reached += 1
        if flight.seats_reached == len(self.sockets):
            del self.flights[version]
            if flight.is_measured:
                self.latencies.append((perf_counter() - flight.sent_at) * 1000)


def run(folder: Path, tables: int, seconds: int, busy: bool) -> tuple[list[float], int, int]:
    """Latencies in milliseconds, the moves sent, and how many of them were not delivered, acknowledged and stored."""
    prepare_database()
    print(f"Seating {tables} tables…", file=sys.stderr)
    with transaction.atomic():
        edition = make_edition(100, Visibility.CALL)
        drivers = [seat_table(edition, SEATS) for _ in range(tables)]
        extras = [seat_table(edition, 1) for _ in range(TABLES_WITH_BOTS + 1)] if busy else []
    if extras:
        finish(extras[0].table)
    site = Site(folder / "server.log")
    try:
        site.start()
        uvloop.run(_load(site, drivers, extras, seconds))  # the loop under the peer's driver too
    finally:
        site.stop()  # by SIGKILL, so what is counted below had really been stored
        if "Traceback" in site.log:
            print(site.log, file=sys.stderr)
    arrived = sum(
        min(driver.acknowledged, driver.sent - len(driver.flights), Move.objects.filter(table=driver.table).count())
        for driver in drivers
    )
    sent = sum(driver.sent for driver in drivers)
    return [latency for driver in drivers for latency in driver.latencies], sent, sent - arrived


def seat_table(edition: Edition, people: int, size: int = SEATS) -> Driver:
    users = [User.objects.create_user(f"p{next(_numbers)}@example.org", display_name=f"P{n}") for n in range(people)]
    for user in users:
        make_member(edition.call, user=user)
    table = started_table(edition, users, size=size)
    return Driver(table, [cookie_of(seat.user) for seat in table.seating if seat.user])


async def _load(site: Site, drivers: list[Driver], extras: list[Driver], seconds: int) -> None:
    for driver in drivers + extras[1:]:
        await driver.sit_down(site)
    print(f"Playing for {WARM_UP_SECONDS} + {seconds} seconds…", file=sys.stderr)
    gc.freeze()  # the driver's own pauses are not the server's
    background = [asyncio.create_task(driver.play_with_bots()) for driver in extras[1:]]
    background += [asyncio.create_task(_export_stories(site, driver)) for driver in extras[:1]]
    start = perf_counter() + 0.1
    measure_from, until = start + WARM_UP_SECONDS, start + WARM_UP_SECONDS + seconds - 1e-6
    playing = [
        asyncio.create_task(driver.play(start + index / len(drivers), measure_from, until))
        for index, driver in enumerate(drivers)
    ]
    await asyncio.wait(playing, timeout=until - start + PATIENCE_SECONDS)
    while perf_counter() < until + PATIENCE_SECONDS and any(d.flights or d.acknowledged < d.sent for d in drivers):
        await asyncio.sleep(0.05)
    for task in background:
        if task.done():
            task.result()  # load that failed is no load
        task.cancel()


async def _export_stories(site: Site, driver: Driver) -> None:
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [("Cookie", driver.cookies[0])]
    while True:
        await asyncio.to_thread(lambda: opener.open(f"{site.url}{driver.table.get_absolute_url()}story.jpg").read())
