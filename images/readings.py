"""What was read of a negative is kept for a while, since its roll will soon ask for it in another balance.

It only saves time: a process that has none reads the original again, as it does for any edit.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from uuid import UUID

from runtime import disk

KEPT_SECONDS = 30 * 60
MOST = 40  # a roll; each has about 36 MB
SPARE_ROOM = 4 * 2**30  # with less, uploads need the disk more

_kept: dict[UUID, tuple[TemporaryDirectory[str], Timer]] = {}


@contextmanager
def keeping(scan_id: UUID) -> Iterator[Path | None]:
    """A place for the darkroom to write to, if there is room."""
    room = disk.room_for_uploads()
    if len(_kept) >= MOST or (room is not None and room < SPARE_ROOM):
        yield None
        return
    folder = TemporaryDirectory(prefix="photocracy-")
    try:
        yield _path_in(folder)
    except BaseException:
        folder.cleanup()
        raise
    if not _path_in(folder).exists():
        folder.cleanup()
        return
    forget(scan_id)  # that of an earlier attempt
    timer = Timer(KEPT_SECONDS, forget, [scan_id])
    timer.daemon, _kept[scan_id] = True, (folder, timer)
    timer.start()


def of(scan_id: UUID) -> Path | None:
    kept = _kept.get(scan_id)
    return _path_in(kept[0]) if kept else None


def forget(scan_id: UUID) -> None:
    if kept := _kept.pop(scan_id, None):
        folder, timer = kept
        timer.cancel()
        folder.cleanup()


def _path_in(folder: TemporaryDirectory[str]) -> Path:
    return Path(folder.name, "reading")
