"""Nobody's absence leaves the others at a dead end."""

import pytest

from games.actions import hosting, playing, seating
from games.actions.changes import changing
from games.models import Pace, Status
from games.people import Person
from tests.factories import make_user
from tests.games.tables import act, edition_without_pictures, finish, fresh, let_time_pass, started_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def users():
    return [make_user() for _ in range(3)]


def play_again(table, user):
    with changing(table.pk) as locked:
        return hosting.play_again(locked, Person(user.pk))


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
    table = finish(started_table(edition_without_pictures(), users))
    rematch = act(play_again(table, users[0]), hosting.start, users[0])
    assert play_again(table, users[1]) == rematch
    finish(rematch)
    assert play_again(table, users[1]).status is Status.WAITING
