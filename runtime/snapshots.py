"""Copies of the database, as SQLite files whatever the site runs on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model
from django.db.utils import ConnectionHandler

COPY = "snapshot"
BATCH = 1000
REMADE = {"auth", "contenttypes"}  # `migrate` fills these, and nothing of ours points at them


def take_snapshot(path: Path) -> None:
    """Write the database as it is at one moment. The site carries on meanwhile."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        return
    with opened(path):
        migrate_copy()
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_rows(DEFAULT_DB_ALIAS, COPY)


@contextmanager
def opened(path: Path) -> Iterator[None]:
    """Make a snapshot the database named `COPY`."""
    config = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    connections[COPY] = ConnectionHandler({DEFAULT_DB_ALIAS: {}, COPY: config}).create_connection(COPY)
    try:
        yield
    finally:
        connections[COPY].close()
        del connections[COPY]


def migrate_copy() -> None:
    call_command("migrate", database=COPY, interactive=False, verbosity=0)


def copy_rows(source: str, target: str) -> None:
    """Replace the target's rows with the source's, all or none. Both have today's tables."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in REMADE and not model._meta.proxy
    ]
    database = connections[target]
    with transaction.atomic(using=target), database.cursor() as cursor:  # foreign keys are checked at the commit
        for model in models:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
            _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, since the ORM would stamp every `auto_now_add` field with today's date.
    database, fields = connections[target], model._meta.local_concrete_fields
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    values = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
    rows = values.iterator(BATCH)
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            prepared = [[f.get_db_prep_save(v, database) for f, v in zip(fields, row, strict=True)] for row in batch]
            cursor.executemany(insert, prepared)
