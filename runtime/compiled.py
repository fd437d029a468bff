"""For the few statements that run at every vote or move, which the ORM takes far longer to build than to run.

They are still written with the ORM, and built once for each value of their function's positional arguments. Keyword
arguments may change from call to call: the function is given placeholders for them, to hand on to the ORM as they are.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import DateTimeField, Field, Model, QuerySet, UUIDField
from django.db.models.expressions import RawSQL
from django.db.models.query import ValuesListIterable

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Lengths = tuple[tuple[str, int | None], ...]  # of each keyword argument, if it is a list

KEPT = 500  # statements of each function
CONVERTED: dict[type, Field[Any, Any]] = {UUID: UUIDField(), datetime: DateTimeField()}


def compiled_query(function: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Calling it gives the rows of the queryset that the function returns."""

    @lru_cache(KEPT)
    def build(fixed: tuple[Hashable, ...], lengths: Lengths) -> _Query:
        return _Query(function(*fixed, **_placeholders(lengths)))  # type: ignore[arg-type]

    @wraps(function)
    def fetch(*fixed: Any, **values: Any) -> list[Row]:
        return build(fixed, _lengths(values)).fetch(values)

    return fetch


def compiled_write(function: Callable[Arguments, object]) -> Callable[Arguments, None]:
    """The function runs an `update` or a `bulk_create`. What it sends to the database is noted, and sent again."""

    @lru_cache(KEPT)
    def noted(fixed: tuple[Hashable, ...], lengths: Lengths) -> list[tuple[str, Sequence[Any]]]:
        return []

    @wraps(function)
    def write(*fixed: Any, **values: Any) -> None:
        lengths, connection, sent = _lengths(values), connections[DEFAULT_DB_ALIAS], []

        def note(execute: Callable[..., Any], sql: str, parameters: Sequence[Any], *rest: Any) -> Any:
            sent.append((sql, parameters))
            return execute(sql, _filled(parameters, values, connection), *rest)

        if statements := noted(fixed, lengths):
            with connection.cursor() as cursor:
                for sql, parameters in statements:
                    cursor.execute(sql, _filled(parameters, values, connection))
        else:
            with connection.execute_wrapper(note):
                function(*fixed, **_placeholders(lengths))
            statements[:] = sent

    return write


def insert(row: Model) -> None:
    """Store a new row, whose automatic key nobody needs."""
    _insert(type(row), **_prepared(row, [field for field in row._meta.concrete_fields if not field.primary_key]))


def update(row: Model, fields: Iterable[Field[Any, Any]]) -> None:
    _update(type(row), pk=row.pk, **_prepared(row, fields))


@compiled_write
def _insert(model: type[Model], **columns: Any) -> None:
    model._base_manager.bulk_create([model(**columns)])


@compiled_write
def _update(model: type[Model], *, pk: Any, **columns: Any) -> None:
    model._base_manager.filter(pk=pk).update(**columns)


def _prepared(row: Model, fields: Iterable[Field[Any, Any]]) -> dict[str, Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return {field.attname: field.get_db_prep_save(field.value_from_object(row), connection) for field in fields}


class _Query:
    def __init__(self, queryset: Any) -> None:
        self.queryset, self.compiler = queryset, queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, self.parameters = self.compiler.as_sql()
        except EmptyResultSet:
            self.sql = ""
        else:
            converters = self.compiler.get_converters([column for column, _sql, _alias in self.compiler.select])
            self.compiler.get_converters = lambda _columns: converters

    def fetch(self, values: Mapping[str, Any]) -> list[Any]:
        if not self.sql:
            return []
        compiler = copy(self.compiler)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, _filled(self.parameters, values, connection))
            rows = cursor.fetchall()
        if self.queryset._iterable_class is ValuesListIterable:
            return list(compiler.results_iter([rows], tuple_expected=True))
        # A copy of the queryset makes models of them, with a compiler that has its answer ready.
        queryset, compiler.execute_sql = self.queryset.all(), lambda *_kind, **_options: [rows]
        queryset.query.get_compiler = lambda *_using, **_options: compiler
        return list(queryset)


class _Slot(str):
    """The name of a keyword argument, where its value belongs."""


def _lengths(values: Mapping[str, Any]) -> Lengths:
    return tuple((name, len(value) if isinstance(value, list) else None) for name, value in values.items())


def _placeholders(lengths: Lengths) -> dict[str, Any]:
    def placeholder(name: str, length: int | None) -> RawSQL | Collection[Any]:
        slots = [_Slot(name)] if length is None else [_Slot(f"{name} {index}") for index in range(length)]
        return RawSQL(", ".join(["%s"] * len(slots)), slots) if slots else []

    return {name: placeholder(name, length) for name, length in lengths}


def _filled(parameters: Sequence[Any], values: Mapping[str, Any], connection: BaseDatabaseWrapper) -> list[Any]:
    def value_of(slot: _Slot) -> Any:
        name, _space, index = slot.partition(" ")
        value = values[name][int(index)] if index else values[name]
        return field.get_db_prep_value(value, connection) if (field := CONVERTED.get(type(value))) else value

    return [value_of(each) if isinstance(each, _Slot) else each for each in parameters]
