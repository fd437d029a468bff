"""The one way in which a table changes: lock it, act, number the new version, and tell its sockets after the commit.

The other actions take the table that `changing` yields.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Seat, Status, Table
from runtime.live import announce
from runtime.refusals import Refused


@contextmanager
def changing(table_id: UUID | str) -> Iterator[Table]:
    with transaction.atomic():
        table = Table.objects.with_decks().select_for_update(of=["self"]).get(pk=table_id)
        before = _columns(table)
        yield table
        table.version += 1
        Table.objects.filter(pk=table.pk).update(**{k: v for k, v in _columns(table).items() if v != before[k]})
        announce(table.group, version=table.version)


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


def _columns(table: Table) -> dict[str, Any]:
    return {field.attname: getattr(table, field.attname) for field in Table._meta.concrete_fields}
