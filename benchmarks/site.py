"""Deadline night, and every page of a huge call, in both sizes. The method is in docs/performance.md.

Run it from the checkout: python -m benchmarks.site
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.voting import set_up_site

SIZES = ["embedded", "services"]
PARTS = ["night", "pages"]


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", choices=SIZES, help="default: both, one after the other")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--web-processes", type=int, default=2, help="in the services size; default: 2, as deployed")
    options = parser.parse_args()
    if not options.size:
        for size in SIZES:
            subprocess.run([sys.executable, "-m", "benchmarks.site", "--size", size, *sys.argv[1:]], check=True)
        return
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="photocracy-bench-")))
        set_up_site(folder, cleanup, options.size == "services")
        from benchmarks import site_night, site_pages  # they import models

        web_processes = options.web_processes if options.size == "services" else 1
        parts = {
            "night": lambda: site_night.measure(folder, web_processes),
            "pages": lambda: site_pages.measure(folder),
        }
        for name in [options.only] if options.only else PARTS:
            print(json.dumps({"size": options.size, "part": name, **parts[name]()}), flush=True)


if __name__ == "__main__":
    main()
