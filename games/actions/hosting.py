"""Starting a game, keeping it going, ending it, and playing again."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from decks.models import Edition
from games import access, clocks, queries
from games.actions import seating
from games.actions.changes import changing, require_status, reread_seats, update_seat
from games.actions.playing import begin_turn, prompt_bots
from games.actions.seating import chance
from games.engines.contract import Deck, DeckCard
from games.identity import Person
from games.models import UNFINISHED, Deal, Seat, Status, Table
from members.models import User
from runtime.refusals import Refused


@transaction.atomic
def open_once(table: Table, host: User, roll: str, against_bots: bool) -> Table:
    """Open a table, unless the host is still at the one that the same form opened."""
    User.objects.select_for_update(no_key=True).get(pk=host.pk)  # the second click of two waits here
    if opened := Table.objects.unfinished().filter(opening_key=table.opening_key, seats__user=host).first():
        return opened
    table.is_listed = table.is_listed and not against_bots
    seating.open_table(table, Person(host.pk), roll)
    if against_bots:
        with changing(table.pk) as table:
            _deal(table)
    return table


def start(table: Table, person: Person) -> None:
    """Give the empty seats to bots, draw the seats, and deal."""
    if not access.may_start(table, access.own_seat(table, person)):
        raise Refused(_("The host starts the game."))
    if table.status is not Status.PLAYING:  # starting twice is starting once
        require_status(table, Status.WAITING)
        _deal(table)


def replace_player(table: Table, person: Person, seat_id: int, offer: bool, handovers: int | None = None) -> None:
    """Take a seat from its player for good. A bot gets it, until somebody else comes if the host offers it.

    `handovers` is what the host's page showed, so that a late or repeated message unseats no newcomer.
    """
    access.require_host(table, person)
    host = access.own_seat(table, person)
    seat = next((seat for seat in table.seating if seat.pk == seat_id and seat != host), None)
    if seat is None:
        raise Refused(_("There is no such player to replace."))
    if not seat.is_bot:
        if handovers not in {None, seat.handovers}:
            raise Refused(_("%(name)s has taken that seat meanwhile, and keeps it.") % {"name": seat.name})
        table.barred = [*table.barred, [seat.user_id, seat.guest]]
    if table.status is Status.WAITING:
        seat.delete()
    else:
        require_status(table, Status.PLAYING)
        if seat.hosts:
            update_seat(host, hosts=True)
        if not seat.is_bot:
            seating.hand_over(seat, is_bot=True, user_id=None, guest="", given_name=seating.bot_name(table))
        update_seat(seat, hosts=False, is_offered=offer)
    reread_seats(table)
    prompt_bots(table)


def end(table: Table, person: Person) -> None:
    access.require_host(table, person)
    if table.stage in UNFINISHED:
        table.stage, table.to_move, table.deadline = Status.CLOSED, [], None


def play_again(table: Table, person: Person) -> Table:
    """Sit down at the rematch, with the same roll. The first to ask opens it, and the last one starts it."""
    seat = access.own_seat(table, person)
    require_status(table, Status.FINISHED)
    rematch = queries.running_rematch(table) or _open_rematch(table, seat, person)
    if rematch.status is Status.PLAYING:
        return rematch  # to play on or, if it began without them, to watch
    with changing(rematch.pk) as rematch:
        seating.sit(rematch, person, seat.roll, seat.given_name)
        if rematch.status is Status.WAITING and len(rematch.seating) == rematch.size:
            _deal(rematch)
    return rematch


def _open_rematch(table: Table, seat: Seat, person: Person) -> Table:
    """It follows the last of the rematches so far, so that every page and TV along the way leads to it."""
    access.require_may_open_rematch(table, person)
    with changing(queries.last_rematch(table).pk) as last:
        if running := queries.running_rematch(table):
            return running  # opened from another of those tables just now
        kept = ["edition", "game_slug", "size", "pace", "house_rules", "allows_guests", "shows_sentences", "barred"]
        rematch = Table(**{name: getattr(table, name) for name in kept})
        seating.open_table(rematch, person, seat.roll, seat.given_name)
        for bot in table.seating:
            if bot.is_bot:
                rematch.seats.create(is_bot=True, given_name=bot.given_name, roll=bot.roll)
        last.rematch = rematch
    return rematch


def _deal(table: Table) -> None:
    seating.seat_bots(table)
    for number, seat in enumerate(_draw_seats(table)):
        update_seat(seat, number=number, seen_at=timezone.now())
    deal = table.game.engine.deal(_deck(table.edition), table.size, table.house_rules, chance)
    Deal.objects.create(table=table, setup=deal.setup, pictures=deal.pictures)
    table.stage, table.closes_at = Status.PLAYING, clocks.next_closing(table)
    table.state = table.game.engine.begin(deal.setup)
    reread_seats(table)
    begin_turn(table)


def _draw_seats(table: Table) -> list[Seat]:
    """At random. In a rematch everybody keeps their neighbours, and the second seat becomes the first."""
    unplaced = chance.sample(table.seating, table.size)
    previous = _game_before(table)
    before = [*previous.seating[1:], previous.seating[0]] if previous else []
    places: list[Seat | None] = [None] * table.size
    for number, earlier in enumerate(before[: table.size]):
        if same := next((seat for seat in unplaced if _is_same_player(seat, earlier)), None):
            places[number] = same
            unplaced.remove(same)
    return [seat or unplaced.pop() for seat in places]


def _game_before(table: Table) -> Table | None:
    """A rematch that was called off does not count."""
    previous = Table.objects.filter(rematch=table).first()
    return _game_before(previous) if previous and previous.status is Status.CLOSED else previous


def _is_same_player(one: Seat, other: Seat) -> bool:
    return one.name == other.name if one.is_bot and other.is_bot else one.holder.is_same_as(other.holder)


def _deck(edition: Edition) -> Deck:
    cards = [
        DeckCard(card.number, tuple(film.name for film in card.films.all()), bytes(card.image.likeness))
        for card in edition.cards.prefetch_related("films")
    ]
    return Deck(cards, {film.name: film.price for film in edition.films.all()})
