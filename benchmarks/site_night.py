"""30 people upload while 50 vote, 10 tables play and the model describes pictures, on a throw-away site."""

import asyncio
import io
import os
import time
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import numpy as np
from django.db import transaction
from PIL import Image

from benchmarks.table_load import Driver, seat_table
from benchmarks.voting_site import store_grainy_renditions
from curation.models import Picture
from decks.models import Visibility
from games.models import Move
from runtime.database import prepare_database
from subjects.models import Depiction
from tests import programs
from tests.factories import image_bytes, make_call, make_edition, make_member
from tests.programs import wait_until
from tests.servers import Site, answers
from tests.visitor import Visitor
from tests.voting.club import make_club
from vision import model_files
from voting.models import Round, Vote

UPLOADERS, VOTERS, TABLES, SEATS = 30, 50, 10, 5
PICTURES = 400  # more than the model describes in the whole run
QUIET_SECONDS, SECONDS = 20, 40
SECONDS_A_VOTE = 4  # three times as quick as a real voter


def measure(folder: Path, web_processes: int) -> dict[str, Any]:
    """The same voters and tables are timed first with no uploads, as the peer."""
    if not model_files.is_in(programs.MODEL):
        raise SystemExit("Deadline night needs the model: run `make test-model` first.")
    os.environ["PHOTOCRACY_MODEL"] = str(programs.MODEL)
    prepare_database()
    sites = [Site(folder / "site.log") for _ in range(web_processes)]
    site, in_turn, scan, open_call = sites[0], cycle(sites), grainy_scan(), make_call()
    with transaction.atomic():
        club, edition = make_club(pictures=PICTURES, voters=VOTERS), make_edition(100, Visibility.CALL)
        round = club.open()
        voters = [Visitor(next(in_turn), voter) for voter in club.voters]
        uploaders = [Visitor(next(in_turn), make_member(open_call)) for _ in range(UPLOADERS)]
        quiet_tables, tables = ([seat_table(edition, SEATS, SEATS) for _ in range(TABLES)] for _ in range(2))
    store_grainy_renditions(club.pictures)
    try:
        for each in sites:
            each.worker = site.worker  # the first starts it, for all
            each.start()
        wait_until(lambda: answers(f"{site.url}/health/"))
        wait_until(Depiction.objects.exists)
        logged_at_the_start = site.log.count(" ERROR ")  # the health checks before the first heartbeat
        quiet = while_describing(load(sites, round, voters, quiet_tables, [], scan, QUIET_SECONDS))
        began = time.perf_counter()
        night = while_describing(load(sites, round, voters, tables, uploaders, scan, SECONDS))
        wait_until(lambda: open_call.pictures.count() == UPLOADERS, seconds=600)
        developed_after = time.perf_counter() - began
    finally:
        for each in sites:
            each.stop()
    stored = Vote.objects.filter(entry__round=round).count() + Move.objects.filter(table__edition=edition).count()
    return {
        "web_processes": web_processes,
        "scan_mb": len(scan) // 2**20,
        "quiet": quiet,
        "night": night,
        "all_developed_within_s": int(developed_after),
        "lost": quiet["sent"] + night["sent"] - stored + UPLOADERS - Picture.objects.filter(call=open_call).count(),
        "errors_logged": site.log.count(" ERROR ") - logged_at_the_start,
    }


def while_describing(load: Coroutine[Any, Any, dict[str, Any]]) -> dict[str, Any]:
    before = Depiction.objects.count()
    return asyncio.run(load) | {"described": Depiction.objects.count() - before}


def grainy_scan() -> bytes:
    smooth = np.asarray(Image.open(io.BytesIO(image_bytes(0, size=(6000, 4000)))), np.int16)
    grain = np.random.default_rng(0).integers(-12, 13, (4000, 6000, 1), np.int16)
    saved = io.BytesIO()
    Image.fromarray((smooth + grain).clip(0, 255).astype(np.uint8)).save(saved, "JPEG", quality=95)
    return saved.getvalue()


async def load(
    sites: list[Site],
    round: Round,
    voters: list[Visitor],
    tables: list[Driver],
    uploaders: list[Visitor],
    scan: bytes,
    seconds: int,
) -> dict[str, Any]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(VOTERS + UPLOADERS))
    for table in tables:
        await table.sit_down(*sites)
    holdings = [await asyncio.to_thread(deal, voter, round) for voter in voters]
    start, memory = time.perf_counter() + 0.5, [0]
    watching = asyncio.create_task(watch_memory(sites, memory))
    votes, *_ = await asyncio.gather(
        asyncio.gather(
            *(
                asyncio.to_thread(vote, voter, round, holding, start + SECONDS_A_VOTE * n / VOTERS, start + seconds)
                for n, (voter, holding) in enumerate(zip(voters, holdings, strict=True))
            )
        ),
        *(table.play(start + n / TABLES, start, start + seconds - 1e-6) for n, table in enumerate(tables)),
        # Bytes after a JPEG's end make each file its own, or all but one would be refused as doubles.
        *(asyncio.to_thread(uploader.upload, scan + bytes([n])) for n, uploader in enumerate(uploaders)),
    )
    await asyncio.sleep(2)  # the last moves are still on their way
    watching.cancel()
    delays = {"votes": [ms for own in votes for ms in own], "moves": [ms for table in tables for ms in table.latencies]}
    figures = {
        f"{name}_ms": {"p50": int(median(ms)), "p95": int(quantiles(ms, n=20)[-1])} for name, ms in delays.items()
    }
    return figures | {"sent": len(delays["votes"]) + sum(table.sent for table in tables), "peak_mb": max(memory)}


def deal(voter: Visitor, round: Round) -> list[str]:
    return [picture["id"] for picture in voter.ask(f"{round.get_absolute_url()}votes/", {"holding": []})[1]["next"]]


def vote(voter: Visitor, round: Round, holding: list[str], first_at: float, until: float) -> list[float]:
    """As the light table does: each vote tops up the pictures in hand, and the new one is fetched."""
    delays = []
    for due_at in np.arange(first_at, until, SECONDS_A_VOTE):
        time.sleep(max(due_at - time.perf_counter(), 0))
        status, reply = voter.ask(
            f"{round.get_absolute_url()}votes/", {"votes": {holding.pop(0): 1}, "holding": holding}
        )
        delays.append((time.perf_counter() - due_at) * 1000)
        if status != 200 or reply["refused"]:
            raise RuntimeError(f"A vote was answered with {status}: {reply}")
        for picture in reply["next"]:
            holding.append(picture["id"])
            if (status := voter.ask(picture["urls"]["large"])[0]) != 200:
                raise RuntimeError(f"A picture was answered with {status}")
    return delays


async def watch_memory(sites: list[Site], samples: list[int]) -> None:
    pids = {process.pid for site in sites for process in (site.web, site.worker) if process}
    while True:
        samples.append(sum(map(resident_kb, pids)) // 1024)
        await asyncio.sleep(0.5)


def resident_kb(pid: int) -> int:
    """Of a process and all its descendants."""
    with suppress(OSError):
        children = [
            int(pid) for path in Path(f"/proc/{pid}/task").glob("*/children") for pid in path.read_text().split()
        ]
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4 + sum(map(resident_kb, children))
    return 0
