"""What a vote costs a running server, in a large call and in a huge one, beside a bare Django view."""

import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from django.db import connection

from benchmarks.voting_site import fill_round
from runtime.database import prepare_database
from tests.servers import Site
from tests.visitor import Visitor
from voting.models import Round

TURNS, REQUESTS_A_TURN, VOTERS = 5, 100, 40


class BareDjango(Site):
    module = "benchmarks.bare_django"


def measure(folder: Path) -> dict[str, Any]:
    """The three take turns, so that whatever else the machine is doing slows them alike."""
    prepare_database()
    large, huge = fill_round(2_000, 50_000), fill_round(20_000, 500_000)
    site, bare = Site(folder / "site.log"), BareDjango(folder / "bare.log")
    try:
        site.start()
        bare.worker = site.worker
        bare.start()
        sides = {
            "large": (site, votes(site, large)),
            "huge": (site, votes(site, huge)),
            "bare": (bare, rows(Visitor(bare, large.call.memberships.first()))),
        }
        turns = [{name: take_turn(*side) for name, side in sides.items()} for _ in range(1 + TURNS)][1:]
    finally:
        site.stop()
        bare.stop()
    figures = {
        name: {kind: round(median(turn[name][kind] for turn in turns), 1) for kind in turns[0][name]} for name in sides
    }
    return {"database": connection.vendor, **figures}


def take_turn(server: Site, requests: Iterator[None]) -> dict[str, float]:
    """A request's share of all that the web process did meanwhile, and its time by the clock."""
    process = psutil.Process(server.web.pid)
    used, start = sum(process.cpu_times()[:2]), time.perf_counter()
    done = len(list(islice(requests, REQUESTS_A_TURN)))
    seconds = {"processor_ms": sum(process.cpu_times()[:2]) - used, "clock_ms": time.perf_counter() - start}
    return {name: 1000 * total / done for name, total in seconds.items()}


def votes(site: Site, round: Round) -> Iterator[None]:
    """Each request stores one vote, and deals a whole batch of ten. A page mostly asks for one."""
    url = f"{round.get_absolute_url()}votes/"
    voters = [Visitor(site, member) for member in round.call.memberships.order_by("pk")[:VOTERS]]
    dealt = {voter: voter.ask(url, {"holding": []})[1]["next"] for voter in voters}
    for voter in cycle(voters):
        status, reply = voter.vote(round, dealt[voter][0]["id"])
        if status != 200 or reply["refused"] or len(reply["next"]) != 10:
            raise RuntimeError(f"A vote was answered with {status}: {reply}")
        dealt[voter] = reply["next"]
        yield


def rows(visitor: Visitor) -> Iterator[None]:
    while True:
        if (status := visitor.ask("/", {})[0]) != 200:
            raise RuntimeError(f"The bare view answered with {status}")
        yield
