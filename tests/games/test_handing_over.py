"""Nobody's absence leaves the others at a dead end."""

import pytest
from django.urls import reverse

from games import access, queries
from games.actions import hosting, playing, presence, seating
from games.identity import Person
from games.models import Pace, Status
from runtime.refusals import Refused
from tests.factories import make_user
from tests.games.tables import (
    act,
    edition_without_pictures,
    finish,
    fresh,
    let_time_pass,
    move,
    play_again,
    started_table,
    vanish,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def users():
    return [make_user() for _ in range(3)]


def test_a_host_who_leaves_mid_game_hands_over(users):
    table = act(started_table(edition_without_pictures(), users), seating.leave, users[0])
    [host] = [seat.user for seat in table.seating if seat.hosts]
    assert host != users[0]
    assert act(table, hosting.end, host).status is Status.CLOSED


def test_a_table_by_post_stays_open_while_somebody_has_yet_to_have_their_time(users):
    table = let_time_pass(started_table(edition_without_pictures(), users, pace=Pace.WEEKLY), days=7, minutes=1)
    playing.move_bots.run(str(table.pk))
    assert let_time_pass(fresh(table), days=7).status is Status.PLAYING


def test_a_rematch_that_began_without_one_can_be_watched_and_a_finished_one_is_followed_by_another(users):
    edition = edition_without_pictures()
    edition.deck.invited.add(*users)
    table = finish(started_table(edition, users))
    rematch = act(play_again(table, users[0]), hosting.start, users[0])
    assert play_again(table, users[1]) == rematch
    finish(rematch)
    assert play_again(table, users[1]).status is Status.WAITING


def test_the_next_player_is_in_charge_for_as_long_as_the_host_has_vanished(edition, members, game):
    ada, bo, cy = members[:3]
    table = vanish(started_table(edition, [ada, bo, cy], game=game), ada)
    with pytest.raises(Refused, match="Only the host"):
        act(table, hosting.end, cy)
    table = act(table, hosting.replace_player, bo, table.seat_of(Person(cy.pk)).pk, offer=False)
    assert table.seat_of(Person(cy.pk)) is None

    table = act(table, presence.come_back, ada)

    with pytest.raises(Refused, match="Only the host"):
        act(table, hosting.end, bo)
    assert act(vanish(table, ada), hosting.end, bo).status is Status.CLOSED


def test_whoever_gives_away_a_vanished_hosts_seat_hosts_from_then_on(edition, members):
    table = vanish(started_table(edition, members[:3]), members[0])
    table = act(table, hosting.replace_player, members[1], table.seat_of(Person(members[0].pk)).pk, offer=True)
    table = act(table, seating.sit, members[3], "")
    assert [seat.name for seat in table.seating if seat.hosts] == ["Bo"]


def test_by_post_a_host_has_vanished_once_their_time_has_run_out(edition, members, game):
    table = started_table(edition, members[:3], game=game, pace=Pace.DAILY)
    host = table.seat_of(Person(members[0].pk))
    while table.to_move != [host.number]:
        table = move(table, next(number for number in table.to_move if number != host.number))
    assert access.in_charge(let_time_pass(table, hours=23)) == host
    let_time_pass(table, hours=2)
    playing.move_bots.run(str(table.pk))
    assert act(table, hosting.end, members[1]).status is Status.CLOSED


def test_every_earlier_table_leads_to_the_one_rematch_that_is_running(client_of, edition, members, game):
    ada, bo = members[:2]
    first = finish(started_table(edition, [ada, bo], size=3, game=game))

    def offer():
        page = client_of(bo).get(reverse("games:story", args=[first.pk])).text
        return [words for words in ["Play again", "Join the rematch", "Go to the rematch"] if words in page]

    called_off = play_again(first, ada)
    assert offer() == ["Join the rematch"]
    act(called_off, seating.leave, ada)
    assert offer() == ["Play again"]
    second = play_again(first, ada)
    assert queries.running_rematch(fresh(called_off)) == play_again(first, bo) == second
    assert offer() == ["Go to the rematch"]
    players = queries.players(first)
    assert queries.players(fresh(second)) == [*players[1:], players[0]]
    finish(second)
    assert offer() == ["Play again"]
    assert play_again(second, ada) == play_again(first, bo)
