"""Whoever may see a deck may watch its tables, and so has its pictures. Only a seat shows more."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from decks import access as decks
from decks.models import Edition, Visibility
from games import clocks
from games.identity import Person
from games.models import Seat, Status, Table
from runtime.refusals import Refused


def table(request: HttpRequest, table_id: UUID) -> Table:
    tables = Table.objects.with_decks().filter(edition__deck__in=decks.visible_decks(request.user))
    return get_object_or_404(tables, pk=table_id)


def may_watch(request: HttpRequest, table_id: UUID) -> bool:
    return Table.objects.filter(pk=table_id, edition__deck__in=decks.visible_decks(request.user)).exists()


def finished_table(request: HttpRequest, table_id: UUID) -> Table:
    found = table(request, table_id)
    if found.status is not Status.FINISHED:
        raise Refused(_("This shows every hand, so it is there only for a game that was played to its end."))
    return found


def is_open_to_guests(edition: Edition) -> bool:
    return edition.deck.visibility == Visibility.PUBLIC


def own_seat(table: Table, person: Person) -> Seat:
    if (seat := table.seat_of(person)) is None:
        raise Refused(_("You have no seat at this table."))
    return seat


def in_charge(table: Table) -> Seat | None:
    """The host or, while they are missing from a game, the player who came first of those who are there."""
    host = next((seat for seat in table.seating if seat.hosts), None)
    if host and table.status is Status.PLAYING and clocks.is_missing(table, host):
        present = [seat for seat in table.seating if not seat.is_bot and not clocks.is_missing(table, seat)]
        return min(present, key=lambda seat: seat.pk, default=host)
    return host


def require_host(table: Table, person: Person) -> None:
    if own_seat(table, person) != in_charge(table):
        raise Refused(_("Only the host can do this."))


def may_start(table: Table, seat: Seat) -> bool:
    """The host, or any player once the host has gone."""
    return seat.hosts or all(clocks.is_missing(table, host) for host in table.seating if host.hosts)


def why_no_seat(table: Table, person: Person) -> str | None:
    """The reason that somebody who is watching cannot sit down, if there is one."""
    if any(Person(*barred).is_same_as(person) for barred in table.barred):
        return _("The host has given your seat away.")
    if table.status is Status.WAITING and len(table.seating) >= table.size:
        return _("Every seat is taken.")
    if table.status is Status.PLAYING and not any(seat.is_offered for seat in table.seating):
        return _("This game has begun.")
    if table.status in {Status.FINISHED, Status.CLOSED}:
        return _("This game is over.")
    if not person.user_id and not table.allows_guests:
        return _("This table is for members. Sign in to take a seat.")
    return None
