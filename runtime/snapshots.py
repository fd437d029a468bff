"""Copies of the database, as SQLite files whatever the site runs on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, NotSupportedError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

COPY = "snapshot"
BATCH = 1000
REMADE = {"auth", "contenttypes"}  # `migrate` fills these, and nothing of ours points at them


def take_snapshot(path: Path) -> None:
    """Write the database as it is at one moment, migrated no further than it is. The site carries on meanwhile."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        return
    with opened(path):
        tables = make_the_same_tables(DEFAULT_DB_ALIAS, COPY)
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_rows(DEFAULT_DB_ALIAS, COPY, tables)


def make_the_same_tables(source: str, target: str) -> Apps:
    """Migrate an empty database exactly as far as another, and return the models of that moment."""
    loader = MigrationLoader(connections[source])
    if is_from_a_newer_version(loader):
        raise NotSupportedError("a newer version of Photocracy has migrated the database")
    executor = MigrationExecutor(connections[target])
    everything = executor.migration_plan(loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in loader.applied_migrations]
    return executor.migrate([], plan).apps


def is_from_a_newer_version(loader: MigrationLoader) -> bool:
    return bool(set(loader.applied_migrations) - set(loader.disk_migrations or ()))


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


def copy_rows(source: str, target: str, tables: Apps = apps) -> None:
    """Replace the target's rows with the source's, all or none. Both have these tables."""
    models = [
        model
        for model in tables.get_models(include_auto_created=True)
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
