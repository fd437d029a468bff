"""Tells players by post that it is their move."""

from datetime import timedelta

from django.utils import timezone

from games import access, clocks, events, positions
from games.models import Seat, Status, Table
from members.notifications import notify
from runtime.jobs import durable

TIME_TO_ACT = timedelta(minutes=1)  # somebody who has the table open needs no mail, unless they then do not move


def remind_players(table: Table) -> None:
    if not table.is_by_post:
        return
    for seat in table.seating:
        if seat.number in table.to_move and seat.user_id and not seat.is_away:
            due_at = timezone.now() + (TIME_TO_ACT if clocks.is_watching(seat) else timedelta())
            remind.schedule(due_at, seat.pk, table.game.engine.turn(table.state))


@durable("games.remind")
def remind(seat_id: int, turn: int) -> None:
    seat = Seat.objects.select_related("table__edition__deck", "user").filter(pk=seat_id).first()
    if seat is None or seat.user is None or seat.table.deadline is None or not _is_still_to_move(seat, turn):
        return
    table = seat.table
    words = {"game": table.game.title, "deck": table.edition.deck, "deadline": table.deadline}
    news = events.YOUR_MOVE_DUE(**words)
    notify([seat.user], news, table.get_absolute_url())


def _is_still_to_move(seat: Seat, turn: int) -> bool:
    table = seat.table
    return (
        table.status is Status.PLAYING
        and seat.number in table.to_move
        and table.game.engine.turn(positions.state_of(table)) == turn
        and (table.is_open_by_link or access.sees_deck(seat.user_id, table.edition.deck))
        and seat.holder.user_id is not None
    )
