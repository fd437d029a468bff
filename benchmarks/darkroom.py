"""Time the site's way from an upload to its renditions beside Pillow and libvips, and measure its memory.

Run it from the checkout: python -m benchmarks.darkroom. A roll of 36 takes 6 GB in a temporary folder.
The method is in docs/performance.md.
"""

import os
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.voting import set_up_site
from runtime.scratch import keep_temporary_files_in

PARTS = ["roll", "scans", "memory"]  # the roll first, so that its first frame finds no process started


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--frames", type=int, default=36, help="of the roll")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}. By the clock, and in brackets on all processors.")
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="photocracy-bench-")))
        set_up_site(folder, cleanup, on_services=False)
        keep_temporary_files_in(folder)  # as the server does
        from benchmarks import darkroom_site  # it imports models

        parts = {
            "roll": lambda: darkroom_site.time_roll(folder, options.frames),
            "scans": lambda: darkroom_site.time_scans(folder, options.repeats),
            "memory": lambda: darkroom_site.weigh(folder),
        }
        for name in [options.only] if options.only else PARTS:
            print("", *parts[name](), sep="\n", flush=True)


if __name__ == "__main__":
    main()
