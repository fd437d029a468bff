"""Opening a table, sitting down and standing up."""

from random import SystemRandom

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from films.catalogue import stocks
from games import access, clocks, queries
from games.actions.changes import changing, require_status, reread_seats, update_seat
from games.actions.playing import prompt_bots
from games.identity import Person
from games.models import Seat, Status, Table
from runtime.refusals import Refused

BOT_NAMES = ("Bellows", "Bromide", "Dodger", "Grain", "Halide", "Loupe", "Sepia", "Sprocket", "Vignette")
COMMON_FILMS = 20  # the catalogue lists the most used first

chance = SystemRandom()


@transaction.atomic
def open_table(table: Table, host: Person, roll: str, name: str = "") -> Table:
    """Save a new table, with its host in the first seat."""
    require_playable_size(table, table.size)
    table.closes_at = clocks.next_closing(table)
    table.save()
    table.seats.create(hosts=True, roll=roll, **_holder_fields(host, name))
    return table


def sit(table: Table, person: Person, roll: str, name: str = "") -> None:
    """Take a free seat or, once the game has begun, one that the host has offered, with the roll that it invested."""
    if table.seat_of(person):
        return
    if reason := access.why_no_seat(table, person):
        raise Refused(reason)
    if table.status is Status.WAITING:
        table.seats.create(roll=roll, **_holder_fields(person, name))
    else:
        offered = next(seat for seat in table.seating if seat.is_offered)
        hand_over(offered, is_bot=False, is_offered=False, seen_at=timezone.now(), **_holder_fields(person, name))
    table.closes_at = clocks.next_closing(table)
    reread_seats(table)


def hand_over(seat: Seat, **holder: object) -> None:
    update_seat(seat, handovers=seat.handovers + 1, is_away=False, **holder)


def move_guest_seats(guest: str, person: Person) -> None:
    """Give a guest's seats, in running and finished games, to who they are now. Nobody gets two at one table."""
    for table_id in list(queries.guest_seats(guest).values_list("table", flat=True)):
        with changing(table_id) as table:
            seat = table.seat_of(Person(guest=guest))
            if seat and not table.seat_of(person):
                update_seat(seat, **_holder_fields(person, seat.given_name))


def leave(table: Table, person: Person) -> None:
    """Before the game, give up the seat. During it, let a bot stand in."""
    if (seat := table.seat_of(person)) is None:
        return  # leaving twice is leaving once
    if table.status is Status.PLAYING:
        update_seat(seat, is_away=True)
        if seat.hosts and (heir := next((s for s in table.seating if not (s.is_bot or s.is_away)), None)):
            update_seat(seat, hosts=False)
            update_seat(heir, hosts=True)
        prompt_bots(table)
    elif table.status is Status.WAITING:
        seat.delete()
        reread_seats(table)
        if not (people := [other for other in table.seating if not other.is_bot]):
            table.stage = Status.CLOSED
        elif seat.hosts:
            update_seat(people[0], hosts=True)


def seat_bots(table: Table) -> None:
    for _free in range(table.size - len(table.seating)):
        roll = chance.choice(stocks()[:COMMON_FILMS]).name if table.game.invests_rolls else ""
        table.seats.create(is_bot=True, given_name=bot_name(table), roll=roll)
        reread_seats(table)


def bot_name(table: Table) -> str:
    return chance.choice([name for name in BOT_NAMES if name not in {seat.name for seat in table.seating}])


def resize(table: Table, person: Person, size: int) -> None:
    access.require_host(table, person)
    require_status(table, Status.WAITING)
    require_playable_size(table, size)
    if size < len(table.seating):
        raise Refused(_("More seats than that are taken."))
    table.size = size


def require_playable_size(table: Table, size: int) -> None:
    if size not in table.game.engine.player_counts(table.edition.cards.count()):
        raise Refused(_("This deck cannot seat that many at %(game)s.") % {"game": table.game.title})


def _holder_fields(person: Person, name: str) -> dict[str, object]:
    if person.user_id:
        return {"user_id": person.user_id, "guest": "", "given_name": ""}
    return {"guest": person.guest, "given_name": name}
