"""Makes the database ready for a command that needs it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock

from runtime.snapshots import take_snapshot

MIGRATION_LOCK = 0x50484F54  # any number that all of a site's processes agree on


def make_data_folder() -> None:
    try:
        settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"PHOTOCRACY_DATA: cannot use {settings.DATA_FOLDER}: {error.strerror}.") from None


def prepare_database() -> None:
    """Create or migrate it. Processes that start together take turns."""
    make_data_folder()
    _connect()
    with _migration_lock():
        if _is_behind():
            keep_copy_before_upgrade()
            print("Preparing the database…", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)


def keep_copy_before_upgrade() -> None:
    if settings.EMBEDDED and MigrationRecorder(connection).applied_migrations() and _is_behind():
        copy = settings.DATA_FOLDER / f"before-upgrade-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
        take_snapshot(copy)
        print(f"Kept a copy of the database as {copy}.", file=sys.stderr)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _connect() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError as error:
        setting = "PHOTOCRACY_DATA" if settings.EMBEDDED else "DATABASE_URL"
        raise ImproperlyConfigured(f"{setting}: cannot open the database: {error}") from None


@contextmanager
def _migration_lock() -> Iterator[None]:
    if settings.EMBEDDED:
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
