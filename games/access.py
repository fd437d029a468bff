"""Whoever may see a deck may watch its tables, and so has its pictures. Only a seat shows more.

Where the deck's organisers and the host allow guests, so may whoever has a table's link: that table, and no other.
"""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from decks import access as decks
from decks.models import Card, Deck, Edition, Visibility
from games import clocks
from games.identity import Person
from games.models import Deal, Seat, Status, Table, TableQuerySet
from members.models import User
from runtime.refusals import Refused


def watchable_tables(user: User | AnonymousUser) -> TableQuerySet:
    """Never list these as they are, for that would hand out the links."""
    return Table.objects.filter(edition__deck__in=decks.visible_decks(user)) | Table.objects.open_by_link()


def table(request: HttpRequest, table_id: UUID) -> Table:
    return get_object_or_404(watchable_tables(request.user).with_decks(), pk=table_id)


def may_watch(request: HttpRequest, table_id: UUID) -> bool:
    return watchable_tables(request.user).filter(pk=table_id).exists()


def sees_deck(user_id: int | None, deck: Deck) -> bool:
    return deck.visibility == Visibility.PUBLIC or decks.audience(deck.pk).filter(pk=user_id or 0).exists()


def dealt_card(request: HttpRequest, table_id: UUID, card_id: UUID) -> Card:
    """Those who know the deck's cards get any of them, or they could ask which were dealt."""
    found = table(request, table_id)
    card = get_object_or_404(found.edition.cards, pk=card_id)
    is_guest = not sees_deck(request.user.pk, found.edition.deck)
    if is_guest and card.number not in get_object_or_404(Deal, table=found).pictures.values():
        raise Http404
    return card


def finished_table(request: HttpRequest, table_id: UUID) -> Table:
    found = table(request, table_id)
    if found.status is not Status.FINISHED:
        raise Refused(_("This shows every hand, so it is there only for a game that was played to its end."))
    return found


def is_open_to_guests(edition: Edition) -> bool:
    return edition.deck.visibility == Visibility.PUBLIC or edition.deck.allows_guests


def require_may_open_rematch(table: Table, person: Person) -> None:
    """Or a guest could deal game after game, and so see the whole deck."""
    if not sees_deck(person.user_id, table.edition.deck):
        raise Refused(_("Guests cannot open a rematch with this deck. Join it once a member has."))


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
