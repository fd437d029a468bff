"""Makes the database ready for a command that needs it, and shares out its connections."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

MIGRATION_LOCK = 0x50484F54  # any number that all of a site's processes agree on


def make_data_folder() -> None:
    try:
        settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"PHOTOCRACY_DATA: cannot use {settings.DATA_FOLDER}: {error.strerror}.") from None


def prepare_database() -> None:
    """Create or migrate it. Processes that start together take turns."""
    with migration_lock():
        if _is_behind():
            print("Preparing the database…", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)


def applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def release_connection() -> None:
    """Call it before a long wait, so that the wait holds none of PostgreSQL's pool. A later query takes another."""
    if not settings.EMBEDDED and not connection.in_atomic_block:
        connection.close()


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def connect() -> None:
    make_data_folder()
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError as error:
        setting = "PHOTOCRACY_DATA" if settings.EMBEDDED else "DATABASE_URL"
        raise ImproperlyConfigured(f"{setting}: cannot open the database: {error}") from None


@contextmanager
def migration_lock() -> Iterator[None]:
    """Nobody else migrates meanwhile."""
    connect()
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
