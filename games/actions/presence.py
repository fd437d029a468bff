"""Signs of life, from which `games.clocks` knows who has left."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from games import access, clocks
from games.actions.changes import update_seat
from games.actions.playing import prompt_bots, restart_clock
from games.identity import Person
from games.models import UNFINISHED, Seat, Status, Table
from runtime.compiled import compiled_write


def come_back(table: Table, person: Person) -> None:
    """Take one's seat back from the bot: on opening the table, or on saying so."""
    seat = access.own_seat(table, person)
    if table.status is Status.PLAYING and (clocks.is_deserted(table) or not clocks.is_attended(table)):
        restart_clock(table)
    if clocks.is_deserted(table):
        # After an outage or a break, the first one back must not find bots playing for all the others.
        _mark_seen(other for other in table.seating if not other.is_bot)
    update_seat(seat, is_away=False, seen_at=timezone.now())
    prompt_bots(table)


def note_presence(table: Table, people: Iterable[Person]) -> None:
    """These people have the table open. It changes no version, and so needs no lock."""
    if table.status in UNFINISHED:
        _mark_seen(filter(None, map(table.seat_of, people)))
        prompt_bots(table)


def _mark_seen(seats: Iterable[Seat]) -> None:
    now, ids = timezone.now(), []
    for seat in seats:
        seat.seen_at = now
        ids.append(seat.pk)
    _store_seen(seats=ids, now=now)


@compiled_write
def _store_seen(*, seats: list[int], now: datetime) -> None:
    Seat._base_manager.filter(pk__in=seats).update(seen_at=now)
