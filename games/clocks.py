"""Who is there, whose time is up, and whom a bot plays for. All of it follows from stored times and the clock."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Seat, Status, Table

PULSE = timedelta(seconds=10)  # how often an open page counts as a sign of life
GRACE = timedelta(seconds=40)  # for a reload, a tunnel or a restart of the server
TIME_TO_LOOK = timedelta(seconds=12)  # added to each move's time: the longest reveal
ABANDONED_AFTER = timedelta(days=7)


def next_deadline(table: Table) -> datetime | None:
    return timezone.now() + table.time_for_a_move + TIME_TO_LOOK if table.pace else None


def next_closing(table: Table) -> datetime:
    return timezone.now() + ABANDONED_AFTER + table.time_for_a_move


def is_overdue(table: Table) -> bool:
    return table.deadline is not None and table.deadline <= timezone.now() and not is_deserted(table)


def is_deserted(table: Table) -> bool:
    """Nobody has a live game open, perhaps because the server was down. That must cost nobody a move."""
    return not table.is_by_post and not any(map(is_watching, table.seating))


def is_watching(seat: Seat) -> bool:
    return not seat.is_bot and timezone.now() - seat.seen_at < 1.5 * PULSE


def is_missing(table: Table, seat: Seat) -> bool:
    """Whether a person has left. By post, nobody is expected to keep the page open."""
    return not seat.is_bot and (seat.is_away or (not table.is_by_post and timezone.now() - seat.seen_at > GRACE))


def is_attended(table: Table) -> bool:
    return any(not seat.is_bot and not is_missing(table, seat) for seat in table.seating)


def left_to_bots(table: Table) -> list[Seat]:
    """The seats that a bot should move for now. When everybody has left, the game waits for them as it is."""
    if table.status is not Status.PLAYING:
        return []
    asked = [table.seating[number] for number in table.to_move]
    return [
        seat
        for seat in asked
        if seat.is_bot or (is_overdue(table) and not seat.is_away) or (is_missing(table, seat) and is_attended(table))
    ]
