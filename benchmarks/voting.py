"""Phragmén against abcvoting, a key press on the light table, and what a vote costs. See docs/performance.md.

Run it from the checkout: python -m benchmarks.voting
"""

import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the peer has one core too

import django
import numpy as np

from tests import programs
from voting.tally.phragmen import by_phragmen
from voting.tally.simulation import HARSHNESS, bar

PARTS = ["phragmen", "keys", "vote"]
PEER = "abcvoting==2.19.2"
PICTURES, VOTERS, SEATS, ELECTIONS = 2000, 300, 100, 5
PEER_SCRIPT = """
import json, sys, time
from abcvoting.abcrules import compute_seqphragmen
from abcvoting.preferences import Profile
pictures, seats, ballots = json.load(sys.stdin)
profile = Profile(pictures)
profile.add_voters(ballots)
start = time.process_time()
[deck] = compute_seqphragmen(profile, seats, algorithm="float-fractions", resolute=True)
print(json.dumps([time.process_time() - start, sorted(deck)]))
"""


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--peer", type=Path, help="a Python that has abcvoting (default: a throw-away one is made)")
    parser.add_argument("--services", action="store_true", help="on a throw-away PostgreSQL and Redis, not SQLite")
    options = parser.parse_args()
    parts, figures = options.only or PARTS, {}
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="photocracy-bench-")))
        if "phragmen" in parts:
            figures["phragmen"] = race_phragmen(options.peer or install_peer(folder / "peer"))
        set_up_site(folder, cleanup, options.services)
        from benchmarks import vote_cost, voting_site  # they import models

        if "keys" in parts:
            figures["keys"] = voting_site.time_keys(folder)
        if "vote" in parts:
            figures["vote"] = vote_cost.measure(folder)
    print(json.dumps(figures))


def install_peer(folder: Path) -> Path | None:
    print(f"Installing {PEER} in a temporary folder…", file=sys.stderr)
    python = folder / "bin" / "python"
    for command in ([sys.executable, "-m", "venv", folder], [python, "-m", "pip", "install", "--quiet", PEER]):
        if subprocess.run(command, stdout=sys.stderr).returncode:
            print("The peer could not be installed, so only our own count is timed.", file=sys.stderr)
            return None
    return python


def race_phragmen(peer: Path | None) -> dict[str, Any]:
    elections = [race_once(np.random.default_rng(seed), peer) for seed in range(ELECTIONS)]
    speed_ups = [election["speed_up"] for election in elections] if peer else []
    return {"speed_up": median(speed_ups) if peer else None, "elections": elections}


def race_once(rng: np.random.Generator, peer: Path | None) -> dict[str, Any]:
    """Both are timed in processor seconds, from ballots in memory to the winners."""
    opinions = rng.normal(size=PICTURES) + rng.normal(size=(VOTERS, PICTURES)) - rng.normal(0, HARSHNESS, (VOTERS, 1))
    approved = [np.flatnonzero(opinion > bar(HARSHNESS)).tolist() for opinion in opinions]
    ballots = [list(map(str, ballot)) for ballot in approved]
    start = time.process_time()
    chosen = by_phragmen(ballots, SEATS)
    seconds = time.process_time() - start
    figures = {"seconds": round(seconds, 3), "tied": len(chosen.tied), "is_exhaustive": chosen.is_exhaustive}
    if not peer:
        return figures
    election = json.dumps([PICTURES, SEATS, approved])
    peer_seconds, deck = json.loads(subprocess.check_output([peer, "-c", PEER_SCRIPT], input=election, text=True))
    agrees = chosen.winners <= set(map(str, deck)) <= chosen.contenders
    return figures | {
        "peer_seconds": round(peer_seconds, 2),
        "speed_up": round(peer_seconds / seconds),
        "agrees": agrees,
    }


def set_up_site(folder: Path, cleanup: ExitStack, on_services: bool) -> None:
    for name in [name for name in os.environ if name.startswith(("PHOTOCRACY_", "DATABASE_", "REDIS_", "EMAIL_"))]:
        del os.environ[name]
    os.environ |= {"PHOTOCRACY_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "benchmarks.settings"}
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in this thread
    if on_services:
        os.environ["DATABASE_URL"] = (
            cleanup.enter_context(programs.postgresql(as_in_use=True)).rpartition("/")[0] + "/postgres"
        )
        os.environ["REDIS_URL"] = cleanup.enter_context(programs.redis())
    django.setup()


if __name__ == "__main__":
    main()
