"""How long a move takes to reach the last seat, at 100 tables of 7 sockets. The method is in docs/performance.md.

Run it from the checkout: python -m benchmarks.table
"""

import json
import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django

PEER = Path(__file__).resolve().parents[2] / "shared" / "peers" / "boardgame-io.js"


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100, choices=range(1, 501), metavar="1..500")
    parser.add_argument("--seconds", type=int, default=10, choices=range(1, 61), metavar="1..60")
    parser.add_argument("--busy", action="store_true", help="meanwhile export stories, and let bots think")
    parser.add_argument("--peer", type=Path, default=PEER, help="the boardgame.io script (default: %(default)s)")
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    ours = measure(options.tables, options.seconds, options.busy)
    peer = None if options.no_peer else measure_peer(options.peer, options.tables, options.seconds)
    print(json.dumps({**ours, "peer_p50_ms": peer}))


def measure(tables: int, seconds: int, busy: bool) -> dict[str, Any]:
    with TemporaryDirectory(prefix="photocracy-bench-") as folder:
        for name in [name for name in os.environ if name.startswith(("PHOTOCRACY_", "DATABASE_", "REDIS_", "EMAIL_"))]:
            del os.environ[name]
        os.environ |= {"PHOTOCRACY_DATA": folder, "DJANGO_SETTINGS_MODULE": "photocracy.settings"}
        django.setup()
        from benchmarks import table_load  # it imports models

        latencies, sent, lost = table_load.run(Path(folder), tables, seconds, busy)
    latencies.sort()
    quantiles = {
        f"p{share}_ms": latencies[ceil(len(latencies) * share / 100) - 1] for share in (50, 95, 99) if latencies
    }
    return {"tables": tables, "moves": sent, **{name: round(ms, 2) for name, ms in quantiles.items()}, "lost": lost}


def measure_peer(script: Path, tables: int, seconds: int) -> float | None:
    if not (script.is_file() and shutil.which("node") and shutil.which("npm")):
        print(f"No peer: it needs Node, npm and {script}.", file=sys.stderr)
        return None
    print("Running the peer…", file=sys.stderr)
    with TemporaryDirectory(prefix="photocracy-peer-") as folder:
        shutil.copy(script, Path(folder) / "bench.js")
        options: dict[str, Any] = {"cwd": folder, "check": True, "capture_output": True, "timeout": 300}
        try:
            subprocess.run(["npm", "install", "--prefix", ".", "--ignore-scripts", "boardgame.io@0.50.2"], **options)
            printed = subprocess.run(["node", "bench.js", str(tables), str(seconds), "1000"], **options).stdout
        except subprocess.SubprocessError as error:
            print(f"No peer: {error}", file=sys.stderr)
            return None
    return float(json.loads(printed.splitlines()[-1])["p50"])


if __name__ == "__main__":
    main()
