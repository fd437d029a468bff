"""Temporary folders that do not outlast a kill: whoever next needs one in that place removes the abandoned ones."""

import atexit
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

NAME = re.compile(r"\.photocracy-[0-9a-f]{32}")


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    for other in parent.iterdir():
        if NAME.fullmatch(other.name):
            with suppress(OSError), _claimed(other):  # it is in use, or another user's
                pass
    folder = parent / f".photocracy-{uuid4().hex}"
    with _claimed(folder):
        folder.mkdir(mode=0o700)
        yield folder


def keep_temporary_files_in(parent: Path) -> None:
    """Put every temporary file of this process, and of those that it starts, into one scratch folder."""
    held = ExitStack()
    tempfile.tempdir = os.environ["TMPDIR"] = str(held.enter_context(scratch_folder(parent)))
    atexit.register(held.close)  # no sooner, or a job that is finishing would find its scan gone


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Holds the folder's lock, which the system frees when its holder dies, and removes both afterwards."""
    lock_file = folder.with_name(f"{folder.name}.lock")
    held = FileLock(lock_file).acquire(blocking=False)
    try:
        with held:
            try:
                yield
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    finally:
        with suppress(OSError):  # on Windows, while somebody else tries it
            lock_file.unlink()
