"""Things that happen at the same moment, on PostgreSQL, where locks are real."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier, Event

import pytest
from django.db import connection, transaction

from curation.actions import people
from curation.actions.bookkeeping import lock
from curation.models import Call, Membership, Phase, Role, Standing
from runtime.refusals import Refused
from tests.factories import make_member
from tests.voting.club import cast_vote, make_club
from voting import actions, tasks
from voting.actions.locks import lock_round
from voting.models import Entry, Move, Round, Vote
from voting.queries import pictures_in
from voting.queries.board import last_move

pytestmark = [pytest.mark.services, pytest.mark.django_db(transaction=True)]


def together(*works):
    """Each one's result, or its refusal."""
    start = Barrier(len(works))

    def run(work):
        try:
            connection.ensure_connection()
            start.wait(30)
            return work()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(works)) as threads:
        return list(threads.map(run, works))


def refused(outcomes):
    return sum(isinstance(outcome, Refused) for outcome in outcomes)


def assert_totals_equal_votes():
    for entry in Entry.objects.all():
        values = [vote.value for vote in entry.votes.exclude(value=None)]
        assert entry.totals == (len(values), sum(values))


def vote_until_refused(round, voter, pictures, acknowledged):
    for picture in pictures:
        cast_vote(round, voter, picture, 1)
        acknowledged.append(picture)


def test_one_voters_tabs_leave_one_vote():
    club = make_club()
    round = club.open()
    for picture in club.pictures:
        together(*(partial(cast_vote, round, club.voters[0], picture, verdict) for verdict in (1, 0, 1, 0)))
    assert Vote.objects.count() == 5
    assert_totals_equal_votes()


def test_many_voters_at_once_all_count_while_the_queue_is_aimed_and_dealt():
    club = make_club(pictures=10, voters=4)
    round = club.open()
    orders = [club.pictures, club.pictures[::-1]] * 2
    voting = [partial(vote_until_refused, round, *pair, []) for pair in zip(club.voters, orders, strict=True)]
    outcomes = together(*voting, partial(tasks.aim_queue.run, round.pk), partial(actions.deal, round, club.curator))
    assert not refused(outcomes)
    assert {entry.totals for entry in Entry.objects.all()} == {(4, 4)}


def test_two_curators_open_one_round():
    club = make_club(pictures=20)
    assert refused(together(club.open, club.open, club.open)) == 2
    assert (Round.objects.count(), Entry.objects.count()) == (1, 20)


def test_a_vote_that_races_the_closing_is_counted_or_refused():
    club, acknowledged = make_club(pictures=30), []
    round = club.open()
    voting = [partial(vote_until_refused, round, voter, club.pictures, acknowledged) for voter in club.voters]

    def close():
        actions.close_round(club.curator, Round.objects.get())
        return Vote.objects.count()

    *_votes, at_closing = together(*voting, close)

    assert at_closing == Vote.objects.count() == len(acknowledged)
    assert_totals_equal_votes()


def test_a_voter_who_is_removed_while_voting_leaves_no_vote():
    club = make_club(pictures=30)
    round, voter = club.open(), club.voters[0]
    club.vote(round, [3, 3])

    @transaction.atomic
    def remove():
        lock(club.call)
        Membership.objects.filter(pk=voter.pk).update(standing=Standing.REMOVED)
        actions.drop_open_votes(voter)

    together(partial(vote_until_refused, round, voter, club.pictures, []), remove)

    assert not voter.votes.exists()
    assert_totals_equal_votes()


def test_an_organiser_can_vote_while_somebody_is_removed():
    club, holds_the_round, is_removed = make_club(), Event(), Event()
    round = club.open()

    @transaction.atomic
    def vote():
        lock_round(round)
        holds_the_round.set()
        assert is_removed.wait(30)
        cast_vote(round, club.curator, club.pictures[0], 1)

    @transaction.atomic
    def remove():
        assert holds_the_round.wait(30)
        people.remove(club.curator, club.voters[0], ban=False)
        is_removed.set()
        actions.drop_open_votes(club.voters[0])

    assert not refused(together(vote, remove))
    assert Vote.objects.get().voter == club.curator


def test_of_two_organisers_who_leave_at_once_one_stays():
    club = make_club()
    organisers = [club.curator, make_member(club.call, Role.ORGANISER)]
    assert refused(together(*(partial(people.leave, organiser) for organiser in organisers))) == 1
    assert club.call.memberships.active().filter(role=Role.ORGANISER).count() == 1


def test_a_result_is_published_once():
    club = make_club()
    round = club.open()
    club.vote(round, [3, 2])
    actions.close_round(club.curator, round)
    outcomes = together(*(partial(actions.publish, club.curator, Round.objects.get(), seats=seats) for seats in (1, 2)))
    assert refused(outcomes) == 1
    assert pictures_in(club.call).count() == Round.objects.get().seats
    assert club.voters[0].user.notifications.count() == 2


def test_two_curators_move_once_and_undo_once():
    club = make_club(phase=Phase.DISCUSSION)
    assert sorted(together(*[partial(actions.put_in_deck, club.curator, club.pictures)] * 2)) == [0, 5]
    assert refused(together(*[partial(actions.undo_move, club.curator, last_move(club.call).pk)] * 2)) == 1
    assert not Move.objects.exists()


def test_a_move_that_races_finalising_is_in_the_deck_or_refused():
    club = make_club(phase=Phase.DISCUSSION)

    @transaction.atomic
    def finalise():
        deck = set(pictures_in(lock(club.call)))
        Call.objects.update(stage=Phase.FINAL)
        return deck

    deck, *_moves = together(finalise, *(partial(actions.put_in_deck, club.curator, [each]) for each in club.pictures))

    assert deck == set(pictures_in(club.call))


def test_a_vote_does_not_wait_for_the_calls_lock():
    club = make_club()
    round = club.open()
    with transaction.atomic():
        lock(club.call)

        def vote():
            connection.cursor().execute("SET lock_timeout = '10s'")
            cast_vote(round, club.voters[0], club.pictures[0], 1)

        together(vote)
    assert Vote.objects.count() == 1
