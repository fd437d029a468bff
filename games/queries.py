from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, QuerySet, Value

from decks.access import visible_decks
from decks.models import Card, Edition
from games import access, positions
from games.catalogue import PHOTOCRACY
from games.engines.photocracy.dealing import card_of
from games.identity import Person
from games.models import TITLE, UNFINISHED, GuestsCard, Move, Seat, Status, Table, prefetch_seats
from members.models import User

LISTED = 24  # of open tables, and of finished games


@dataclass(frozen=True)
class ListedTable:
    """A table as a list shows it."""

    table: Table
    players: list[str]
    is_your_move: bool


@dataclass(frozen=True)
class Pick:
    """Where an invested roll went."""

    picker: str
    investor: str
    roll: str
    is_debt: bool


@dataclass(frozen=True)
class StoryWords:
    title: str  # empty until the winner gives one
    lines: dict[str, str]  # by card, in the story's order; the first card's is the storyteller's opening line


@dataclass(frozen=True)
class CardFigures:
    played: int  # times that a person handed it in
    chosen: int  # strips that people picked for it


def own_tables(user: User) -> list[ListedTable]:
    """A member's running and waiting tables, those that wait for their move first."""
    tables = _listed(Table.objects.unfinished().filter(seats__user=user), user)
    return sorted(tables, key=lambda listed: not listed.is_your_move)


def open_tables(user: User) -> list[ListedTable]:
    """Other people's tables that their hosts have listed, those with free seats first."""
    others = Table.objects.unfinished().filter(is_listed=True, edition__deck__in=visible_decks(user))
    tables = _listed(others.exclude(seats__user=user), user, LISTED)
    return sorted(tables, key=lambda listed: listed.table.stage != Status.WAITING)


def finished_tables(user: User) -> list[ListedTable]:
    return _listed(Table.objects.filter(stage=Status.FINISHED, seats__user=user), user, LISTED)


def guest_seats(guest: str) -> QuerySet[Seat]:
    return Seat.objects.filter(guest=guest).exclude(guest="")


def guest_name(guest: str) -> str | None:
    """The last that they gave. None if they hold no seat."""
    return guest_seats(guest).order_by("pk").values_list("given_name", flat=True).last()


def guest_tables(guest: str) -> tuple[list[ListedTable], list[ListedTable]]:
    """Those that are running or waiting, and those that are finished."""
    tables, nobody = Table.objects.filter(pk__in=guest_seats(guest).values("table")), AnonymousUser()
    finished = tables.filter(stage=Status.FINISHED)
    return _listed(tables.unfinished(), nobody, guest=guest), _listed(finished, nobody, LISTED, guest)


def last_rematch(table: Table) -> Table:
    """The end of a line of rematches as it is now, which may be the table itself."""
    while table.rematch_id:
        table = Table.objects.get(pk=table.rematch_id)
    return table


def running_rematch(table: Table) -> Table | None:
    last = last_rematch(table)
    return last if last != table and last.status in UNFINISHED else None


def names(table: Table) -> dict[int, str]:
    """By seat id. Players of one name are numbered in the order in which they came."""
    seen: Counter[str] = Counter()
    told_apart = {}
    for seat in sorted(table.seating, key=lambda seat: seat.pk):
        seen[seat.name] += 1
        told_apart[seat.pk] = seat.name if seen[seat.name] == 1 else f"{seat.name} ({seen[seat.name]})"
    return told_apart


def players(table: Table) -> list[str]:
    named = names(table)
    return [named[seat.pk] for seat in table.seating]


def stood_in_for(table: Table, turns: range) -> list[str]:
    """The people for whom a bot moved in any of these turns."""
    positions.state_of(table)
    return [
        name
        for number, (seat, name) in enumerate(zip(table.seating, players(table), strict=True))
        if not seat.is_bot and any(move.by_bot and move.turn in turns for move in table.past_moves.get(number, ()))
    ]


def picks(table: Table) -> list[Pick]:
    """In picking order, once the game is over. Only a roll that passes between two people is owed."""
    if table.status is not Status.FINISHED or not (outcome := table.game.engine.outcome(positions.state_of(table))):
        return []
    seats, named = table.seating, players(table)
    return [
        Pick(named[picker], named[investor], seats[investor].roll, _are_two_people(seats[picker], seats[investor]))
        for picker, investor in outcome.rolls.items()
    ]


def cards(table: Table, only: Collection[str] | None = None) -> dict[str, Card]:
    """The edition's card for each of the game's."""
    pictures = {name: number for name, number in table.deal.pictures.items() if only is None or name in only}
    dealt: QuerySet[Card] = table.edition.cards.all()
    if table.allows_guests:
        dealt = GuestsCard.not_taken_out.filter(edition=table.edition_id).annotate(table_id=Value(table.pk))
    dealt = dealt.filter(number__in=pictures.values())
    by_number = {card.number: card for card in dealt.prefetch_related("films")}
    return {name: by_number[number] for name, number in pictures.items()}


def story_words(table: Table) -> StoryWords:
    """What the players have written for the story of a game that has begun. No secret sentence is among it."""
    story = table.game.engine.story(positions.state_of(table))
    written = dict(table.remarks.filter(card__in=[TITLE, *story]).values_list("card", "text"))
    return StoryWords(written.get(TITLE, ""), {card: written[card] for card in story if card in written})


def card_figures(edition: Edition) -> dict[UUID, CardFigures]:
    """How people, not bots, used each of an edition's cards in finished games of Photocracy. All have an entry."""
    tables = edition.tables.filter(stage=Status.FINISHED, game_slug=PHOTOCRACY.slug)
    moves = Move.objects.filter(table__in=tables, by_bot=False).values_list("data__kind", "data__card")
    times = Counter({(kind, card): count for kind, card, count in moves.annotate(count=Count("pk"))})
    return {
        pk: CardFigures(played=times["hand_in", card_of(number)], chosen=times["choose", card_of(number)])
        for pk, number in edition.cards.values_list("pk", "number")
    }


def _are_two_people(one: Seat, other: Seat) -> bool:
    return one != other and not one.is_bot and not other.is_bot


def _listed(
    tables: QuerySet[Table], user: User | AnonymousUser, most: int | None = None, guest: str = ""
) -> list[ListedTable]:
    tables = (tables & access.watchable_tables(user)).select_related("edition__deck")
    listed = []
    for table in tables.prefetch_related(prefetch_seats()).order_by("-opened_at")[:most]:
        seat = table.seat_of(Person(user.pk, guest))
        listed.append(ListedTable(table, players(table), seat is not None and seat.number in table.to_move))
    return listed
