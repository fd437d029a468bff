"""The statements that run at every move. Building one with the ORM takes several times as long as running it."""

from collections.abc import Collection
from typing import Any

from django.db import connection, connections
from django.db.models import Field, Model, QuerySet


class PrebuiltQuery:
    """A `values_list` of plain columns, built once."""

    def __init__(self, query: QuerySet[Any, Any]) -> None:
        self.sql, self.parameters = query.query.sql_with_params()

    def rows(self) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self.parameters)
            return list(cursor.fetchall())


def insert(row: Model) -> None:
    """Store a new row, whose automatic key nobody needs."""
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    _execute(f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({places})', row, fields)


def update(row: Model, fields: Collection[Field[Any, Any]]) -> None:
    changes, key = ", ".join(f'"{field.column}" = %s' for field in fields), row._meta.pk
    _execute(f'UPDATE "{row._meta.db_table}" SET {changes} WHERE "{key.column}" = %s', row, [*fields, key])


def _execute(sql: str, row: Model, fields: Collection[Field[Any, Any]]) -> None:
    database = connections["default"]
    with database.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(field.value_from_object(row), database) for field in fields])
