"""Keeps what this version stores, for every later one to open: python -m tests.released.make NAME

Run it when a stored format changes, under a new name. Never make an existing folder again.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.voting import set_up_site

if __name__ == "__main__":
    with ExitStack() as cleanup:
        set_up_site(Path(cleanup.enter_context(TemporaryDirectory())), cleanup, on_services=False)
        from tests.released import sample  # it imports models

        sample.keep(Path(__file__).parent / sys.argv[1])
