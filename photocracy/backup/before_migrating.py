"""No migration begins until there is a way back to the version that it leaves."""

import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError
from django.utils import timezone

from photocracy.backup.writing import write_database, write_database_backup
from runtime.database import applied_migrations, make_data_folder


def keep_way_back(using: str, plan: list[Any], **signal: Any) -> None:
    """Receives `pre_migrate`. The copy is a file to put in the database's place, or one for `restore`."""
    if using != DEFAULT_DB_ALIAS or not plan or not (step := len(applied_migrations())):
        return
    write, suffix = (write_database, "sqlite3") if settings.EMBEDDED else (write_database_backup, "zip")
    copy = settings.DATA_FOLDER / f"before-upgrade-{timezone.now():%Y-%m-%d-%H%M%S}-step-{step}.{suffix}"
    make_data_folder()
    try:
        write(copy)
    except (OSError, DatabaseError) as error:
        raise CommandError(f"Nothing was migrated, since no copy could be kept as {copy}: {error}") from None
    print(f"Kept a copy of the database as {copy}.", file=sys.stderr)
    # A service manager starts a failing migration again and again. Its first and its latest copy are enough.
    for repeat in sorted(settings.DATA_FOLDER.glob(f"before-upgrade-*-step-{step}.{suffix}"))[1:-1]:
        repeat.unlink()
