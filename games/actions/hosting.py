"""Starting a game, keeping it going, ending it, and playing again."""

from django.utils import timezone
from django.utils.translation import gettext as _

from decks.models import Edition
from games import access, clocks
from games.actions import seating
from games.actions.changes import changing, require_status, reread_seats, update_seat
from games.actions.playing import begin_turn, prompt_bots
from games.actions.seating import chance
from games.engines.contract import Deck, DeckCard
from games.models import UNFINISHED, Deal, Seat, Status, Table
from games.people import Person
from runtime.refusals import Refused


def start(table: Table, person: Person) -> None:
    """Give the empty seats to bots, draw the seats, and deal."""
    if not access.may_start(table, access.own_seat(table, person)):
        raise Refused(_("The host starts the game."))
    if table.status is not Status.PLAYING:  # starting twice is starting once
        require_status(table, Status.WAITING)
        _deal(table)


def replace_player(table: Table, person: Person, seat_id: int, offer: bool) -> None:
    """Take a seat from its player for good. A bot gets it, until somebody else comes if the host offers it."""
    access.require_host(table, person)
    seat = next((seat for seat in table.seating if seat.pk == seat_id and not seat.hosts), None)
    if seat is None:
        raise Refused(_("There is no such player to replace."))
    if not seat.is_bot:
        table.barred = [*table.barred, [seat.user_id, seat.guest]]
    if table.status is Status.WAITING:
        seat.delete()
    else:
        require_status(table, Status.PLAYING)
        bot = {} if seat.is_bot else seating.bot_fields(table)
        update_seat(seat, user_id=None, guest="", is_away=False, is_offered=offer, **bot)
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
    if table.rematch is None or table.rematch.status in {Status.CLOSED, Status.FINISHED}:
        table.rematch = _open_rematch(table, seat, person)
    elif table.rematch.status is Status.PLAYING:
        return table.rematch  # to play on or, if it began without them, to watch
    with changing(table.rematch.pk) as rematch:
        seating.sit(rematch, person, seat.roll, seat.given_name)
        if rematch.status is Status.WAITING and len(rematch.seating) == rematch.size:
            _deal(rematch)
    return rematch


def _open_rematch(table: Table, seat: Seat, person: Person) -> Table:
    kept = ["edition", "game_slug", "size", "pace", "house_rules", "allows_guests", "barred"]
    rematch = Table(**{name: getattr(table, name) for name in kept})
    seating.open_table(rematch, person, seat.roll, seat.given_name)
    for bot in table.seating:
        if bot.is_bot:
            rematch.seats.create(is_bot=True, given_name=bot.given_name, roll=bot.roll)
    table.rematch = rematch
    table.save(update_fields=["rematch"])  # the rematch may start at once, and looks back here for its seats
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
    previous = Table.objects.filter(rematch=table).first()
    before = [*previous.seating[1:], previous.seating[0]] if previous else []
    places: list[Seat | None] = [None] * table.size
    for number, earlier in enumerate(before[: table.size]):
        if same := next((seat for seat in unplaced if _is_same_player(seat, earlier)), None):
            places[number] = same
            unplaced.remove(same)
    return [seat or unplaced.pop() for seat in places]


def _is_same_player(one: Seat, other: Seat) -> bool:
    return one.name == other.name if one.is_bot and other.is_bot else one.holder.is_same_as(other.holder)


def _deck(edition: Edition) -> Deck:
    cards = [
        DeckCard(card.number, tuple(film.name for film in card.films.all()), bytes(card.likeness))
        for card in edition.cards.prefetch_related("films")
    ]
    return Deck(cards, {film.name: film.price for film in edition.films.all()})
