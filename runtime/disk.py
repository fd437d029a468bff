"""Scans share a disk with the database, which must never find it full."""

from runtime import files

RESERVE_BYTES = 2**29  # for the database, its journal and the logs


def room_for_uploads() -> int | None:
    """What is free above the reserve. None where the files are not on this machine's disk."""
    free = files.free_bytes()
    return None if free is None else max(free - RESERVE_BYTES, 0)
