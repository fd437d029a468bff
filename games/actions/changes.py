"""The one way in which a table changes: lock it, act, number the new version, and tell its sockets after the commit.

The other actions take the table that `changing` yields.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Field, QuerySet
from django.utils.translation import gettext as _

from games.models import Seat, Status, Table
from runtime import compiled
from runtime.live import announce
from runtime.refusals import Refused


@contextmanager
def changing(table_id: UUID | str, known: Table | None = None, *, announces: bool = True) -> Iterator[Table]:
    with transaction.atomic():
        table = read(table_id, known, lock=True)
        before, stage = _columns(table), table.stage
        yield table
        table.version += 1
        compiled.update(table, [field for field, value in _columns(table).items() if value != before[field]])
        if announces:
            announce(table.group, version=table.version)
        if table.stage != stage:  # the table before this one says how its rematch stands
            for previous in Table.objects.filter(rematch=table).only("pk"):
                announce(previous.group, version=None)


def read(table_id: UUID | str, known: Table | None = None, *, lock: bool = False) -> Table:
    """`known` is a recent copy of the table, which saves reading it and its seats if nothing has changed since."""
    if known or lock:
        stamp = _stamps(lock, pk=UUID(str(table_id)))
        if known and stamp == [(known.version, known.edition.deck.visibility, known.edition.deck.allows_guests)]:
            return known
    for table in _tables(pk=UUID(str(table_id))):
        return table
    raise Table.DoesNotExist


def update_seat(seat: Seat, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(seat, name, value)
    seat.save(update_fields=fields)


def reread_seats(table: Table) -> None:
    vars(table).pop("seating", None)


def require_status(table: Table, status: Status) -> None:
    if table.status is not status:
        reasons = {
            Status.WAITING: _("The game has not begun yet."),
            Status.PLAYING: _("This game has begun."),
            Status.FINISHED: _("This game is over."),
            Status.CLOSED: _("This table is closed."),
        }
        raise Refused(reasons[table.status])


@compiled.compiled_query
def _stamps(lock: bool, *, pk: UUID) -> QuerySet[Table, tuple[int, str, bool]]:
    tables = Table.objects.select_for_update(of=["self"]) if lock else Table.objects.all()
    return tables.filter(pk=pk).values_list("version", "edition__deck__visibility", "edition__deck__allows_guests")


@compiled.compiled_query
def _tables(*, pk: UUID) -> QuerySet[Table]:
    return Table.objects.with_decks().filter(pk=pk)


def _columns(table: Table) -> dict[Field[Any, Any], Any]:
    return {field: field.value_from_object(table) for field in Table._meta.concrete_fields}
