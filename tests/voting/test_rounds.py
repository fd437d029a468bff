import re
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from html import unescape
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from curation.models import Call, Phase, Picture, Role
from runtime import jobs
from runtime.models import Job
from runtime.refusals import Refused
from tests.factories import make_call, make_member, make_picture, make_pictures
from tests.voting.club import ask, cast_vote, make_club, send_votes, set_status, words
from voting import actions, queries, tasks
from voting.models import Entry, Pool, Round, Vote
from voting.queries.rounds import fair_share, suggest_round, turnout
from voting.tally import policy
from voting.tally.needs import votes_needed


@pytest.mark.parametrize(
    ("pictures", "voters", "share"),
    [(254, 5, None), (300, 100, None), (2000, 60, 300), (2000, 20, 600), (500, 4, None), (20_000, 10, 900)],
)
def test_the_suggested_share_suits_the_calls_size(pictures, voters, share):
    assert fair_share(pictures, voters, votes_needed(pictures, voters, 100)) == share


def test_a_round_waits_for_the_deadline_and_needs_pictures_and_a_future(db):
    with pytest.raises(Refused, match="still takes pictures"):
        make_club(phase=Phase.SUBMISSIONS).open()
    with pytest.raises(Refused, match="no pictures"):
        make_club(pictures=0).open()
    with pytest.raises(Refused, match="has passed"):
        make_club().open(closes_at=timezone.now())
    assert not Round.objects.exists()


def test_a_refused_set_up_keeps_what_was_typed(club, client_of):
    setup = {
        "pictures": "all",
        "marks": "stars",
        "jury": "curators",
        "minimum_votes": 7,
        "closes_at": "2001-01-01 10:00",
    }
    response = client_of(club.curator).post(club.url("rounds"), setup)
    assert "has passed already" in response.text
    assert 'value="7"' in response.text


def test_who_votes(club):
    def voters(**setup):
        round = club.open(**setup)
        newcomer = make_member(club.call)
        people = [club.curator, club.photographers[0], club.voters[0], newcomer]
        found = [queries.progress(round, member) is not None for member in people]
        actions.cancel_round(club.curator, round)
        return found

    assert voters() == [True, True, True, True]
    assert voters(excludes_newcomers=True) == [True, True, True, False]
    assert voters(jury="photographers") == [False, True, False, False]
    assert voters(jury="curators") == [True, False, False, False]


def test_nobody_is_dealt_or_votes_on_their_own(db):
    club = make_club(pictures=6, photographers=2)
    round, author = club.open(), club.photographers[0]
    assert set(actions.deal(round, author)[0]) == {picture.pk for picture in club.pictures[1::2]}
    assert queries.progress(round, author).total == 3
    with pytest.raises(Refused, match="their own"):
        cast_vote(round, author, club.pictures[0], 1)


def test_the_least_seen_come_first_and_people_who_vote_at_once_get_different_ones(db):
    club = make_club(pictures=12)
    round = club.open()
    actions.cast_votes(round, club.curator, {picture.pk: 1 for picture in club.pictures[:3]})

    batches = [actions.deal(round, voter, how_many=3)[0] for voter in club.voters]

    assert {picture for batch in batches for picture in batch} == {picture.pk for picture in club.pictures[3:]}


def test_then_come_those_whose_place_is_most_in_doubt(db, monkeypatch):
    monkeypatch.setattr(policy, "VOTES_BETWEEN_AIMS", 24)
    club = make_club(pictures=4, voters=6)
    round = club.open(seats=2)
    club.vote(round, [6, 5, 3, 0])
    assert actions.deal(round, club.curator, how_many=1)[0] == [club.pictures[2].pk]  # aimed at 50% for a start

    jobs.run_all()

    assert actions.deal(round, club.curator)[0] == [club.pictures[index].pk for index in (1, 0, 2, 3)]


def test_a_skipped_picture_comes_back_within_the_voters_share(db):
    club = make_club(pictures=20)
    round, voter = club.open(votes_each=4), club.voters[0]
    cast_vote(round, voter, club.pictures[0], "skip")

    batch, so_far = actions.deal(round, voter)

    assert (batch.index(club.pictures[0].pk), so_far.total) == (3, 4)


@pytest.mark.parametrize(("marks", "high", "low"), [("stars", {4, 5}, {1, 2}), ("yes-no", {1}, {0})])
@pytest.mark.parametrize("by_migration", [False, True])
def test_totals_always_equal_the_votes(club, marks, high, low, by_migration):
    round, rng = club.open(marks=marks), Random(0)
    for _ in range(80):
        verdict = rng.choice([*range(round.scale.lowest, round.scale.highest + 1), "skip", "undo"])
        cast_vote(round, rng.choice(club.voters), rng.choice(club.pictures), verdict)
    actions.drop_open_votes(club.voters[0])
    if by_migration:
        round.ballots.all().delete()
        round.entries.update(fans=0, critics=0)
        migration = import_module("voting.migrations.0006_count_earlier_votes")
        migration.count_earlier_votes(apps, SimpleNamespace(connection=connection))

    for entry in round.entries.all():
        values = [vote.value for vote in entry.votes.exclude(value=None)]
        assert entry.totals == (len(values), sum(values))
        assert [entry.fans, entry.critics] == [sum(value in camp for value in values) for camp in (high, low)]
    cast = Counter(Vote.objects.exclude(value=None).values_list("voter", flat=True))
    assert Counter(dict(round.ballots.values_list("voter", "votes"))) == cast != Counter()


@pytest.mark.parametrize("marks", ["stars", "yes-no"])
def test_the_database_ranks_to_the_last_bit_as_the_policy_does(db, marks):
    round, rng = make_club(pictures=40).open(marks=marks), Random(0)
    for entry in round.entries.all():
        values = [rng.randint(round.scale.lowest, round.scale.highest) for _ in range(rng.randrange(30))]
        round.entries.filter(pk=entry.pk).update(vote_count=len(values), points=sum(values))
    round.cut = 3 / 7
    tasks.rank_again(round)
    assert all(entry.rank == round.rank(entry.totals) for entry in round.entries.all())


@pytest.mark.parametrize("verdict", [2, -1, 0.5, "1", None, [1], {"a": 1}])
def test_a_verdict_off_the_scale_is_refused_and_the_others_are_kept(club, client_of, verdict):
    round, (bad, good) = club.open(), [str(picture.pk) for picture in club.pictures[:2]]
    reply = send_votes(client_of(club.voters[0]), club, round, votes={bad: verdict, good: 1}).json()
    assert reply["refused"] == {bad: "Vote yes or no."}
    assert (reply["progress"]["done"], reply["progress"]["yeses"]) == (1, 1)


@pytest.mark.parametrize(
    "body", ["", "[]", "{", '{"votes": [1]}', '{"votes": {"x": 1}}', '{"holding": [1]}', '{"holding": 5}']
)
def test_a_malformed_request_is_refused(club, client_of, body):
    url = club.url("vote", club.open())
    response = client_of(club.voters[0]).post(url, body, "application/json", headers={"Accept": "application/json"})
    assert response.status_code == 409
    assert response.json()["error"]


def test_a_picture_of_another_call_takes_no_vote(club):
    with pytest.raises(Refused, match="no longer in this round"):
        cast_vote(club.open(), club.voters[0], make_club().pictures[0], 1)


def test_curators_see_turnout_and_coverage(club, client_of):
    round = club.open()
    club.vote(round, [3, 1])
    actions.cast_votes(round, club.voters[0], {picture.pk: 1 for picture in club.pictures})

    figures = turnout(round)

    assert (figures.voters, figures.started, figures.finished, figures.votes) == (4, 3, 1, 9)
    assert "2 of 5 pictures have 3 votes or more" in words(client_of(club.curator).get(club.url("rounds")))
    assert "Turnout" not in words(client_of(club.voters[0]).get(club.url("rounds")))
    for picture in club.pictures[:2]:
        set_status(picture, Picture.Status.WITHDRAWN)
    assert (turnout(round).started, turnout(round).finished, queries.progress(round, club.voters[0]).done) == (1, 1, 3)


@pytest.mark.parametrize("marks", ["stars", "yes-no"])
def test_a_curators_pages_need_no_vote_to_be_read(club, client_of, marks):
    round, curator = club.open(marks=marks), client_of(club.curator)
    for voter, mark in zip([*club.voters, make_member(club.call)], [0, 0, 1, 1], strict=True):
        cast_vote(round, voter, club.pictures[0], [round.scale.lowest, round.scale.highest][mark])
    actions.close_round(club.curator, round)
    Vote.objects.all().delete()
    assert "4 of 5 voters" in words(curator.get(club.url("rounds")))
    terms = {"rule": "score", "threshold": round.scale.shown_as[1]}
    assert curator.get(club.url("preview", round), terms).context["entries"][0].reason == "disputed"


def test_a_round_can_be_reopened_until_its_totals_have_been_seen(club, client_of, set_clock):
    round, curator = club.open(), client_of(club.curator)
    club.vote(round, [3, 2])
    curator.post(club.url("close-round", round), follow=True)
    curator.get(round.get_absolute_url(), follow=True)  # as from a notification
    club.call.memberships.filter(pk=club.voters[0].pk).update(standing="banned")

    assert actions.reopen_round(club.curator, round).closes_at == round.closes_at
    assert round.entries.get(picture=club.pictures[0]).totals == (2, 2)

    set_clock(round.closes_at)
    assert actions.reopen_round(club.curator, round).closes_at == round.closes_at + timedelta(days=1)
    actions.close_round(club.curator, round)
    curator.get(club.url("preview", round))
    assert "Reopen the round" not in curator.get(club.url("rounds")).text
    with pytest.raises(Refused, match="stays closed"):
        actions.reopen_round(club.curator, round)


def test_a_round_that_release_0_1_closed_stays_closed(db):
    closed, still_open = make_club(), make_club().open()
    actions.close_round(closed.curator, closed.open())
    migration = import_module("voting.migrations.0003_undo_closing_and_nominating")
    migration.keep_closed_rounds_closed(apps, SimpleNamespace(connection=connection))
    assert list(Round.objects.filter(is_counted=False)) == [still_open]


def test_a_stale_form_keeps_a_newer_change_to_the_round(club, client_of):
    round, curator = club.open(), client_of(club.curator)
    url = club.url("change-round", round)
    inputs = re.findall(r'<input[^>]* name="(\w+)"[^>]* value="([^"]*)"', curator.get(url).text)
    stale = {name: unescape(value) for name, value in inputs}
    curator.post(url, stale | {"closes_at": "2091-01-01T12:00"})
    curator.post(url, stale | {"minimum_votes": 5})
    round.refresh_from_db()
    assert (round.closes_at.year, round.minimum_votes) == (2091, 5)


def test_a_round_on_the_best_follows_what_the_board_has_decided(club):
    club.decide([3, 3, 0, 0, 0])
    dropped, kept, taken_in, nominated, _left_out = club.pictures
    actions.take_out_of_deck(club.curator, [dropped])
    actions.put_in_deck(club.curator, [taken_in])
    actions.nominate(club.voters[0], nominated)
    second = club.open()
    assert (second.pool, {entry.picture for entry in second.entries.all()}) == ("best", {kept, taken_in, nominated})


def test_a_closed_round_is_not_opened_by_changing_it(club):
    round = club.open()
    actions.close_round(club.curator, round)
    later = timezone.now() + timedelta(days=1)
    with pytest.raises(Refused, match="has closed"):
        actions.change_round(
            club.curator, round, closes_at=later, votes_each=None, minimum_votes=3, excludes_newcomers=False
        )


def test_a_second_round_votes_on_the_firsts_best_with_stars(club):
    first = club.decide([3, 3, 1, 0, 0])
    assert club.call.phase == Phase.DISCUSSION
    actions.comment(club.voters[0], club.pictures[0], "Kept.")

    second = club.open(marks="stars")

    assert (second.source, second.threshold, club.call.phase) == (first, Decimal(3), Phase.VOTING)
    assert {entry.picture for entry in second.entries.all()} == set(club.pictures[:3])
    for voter in club.voters:
        actions.cast_votes(second, voter, dict(zip([p.pk for p in club.pictures], [1, 4, 5], strict=False)))
    club.publish(second)
    assert club.places() == ["out", "in", "in", "out", "out"]
    assert club.pictures[0].comments.count() == 1


def test_cancelling_a_later_round_brings_the_board_back(club):
    club.decide([3, 0, 0, 0, 0])
    actions.cancel_round(club.curator, club.open())
    assert (Call.objects.get().phase, club.places()[0]) == (Phase.DISCUSSION, "in")


def test_too_few_pictures_are_named_and_reopening_loses_nothing(club, client_of):
    page = words(client_of(club.curator).get(club.url("rounds")))
    assert "has 5 usable pictures, and the deck needs 100: at least 95 more. Reopen submissions" in page
    club.decide([3, 3, 0, 0, 0])
    actions.comment(club.voters[0], club.pictures[0], "Kept.")

    Call.objects.update(deadline=timezone.now() + timedelta(days=1))
    club.pictures.append(make_picture(club.photographers[0]))
    assert "Kept." in client_of(club.voters[1]).get(club.url("picture", club.pictures[0])).text
    Call.objects.update(deadline=timezone.now())

    assert suggest_round(club.call).pool == Pool.REST
    second = club.open()
    assert (second.entries.count(), second.seats) == (4, 98)
    cast_vote(second, club.voters[0], club.pictures[5], 1)
    club.publish(second)
    assert set(queries.pictures_in(club.call)) == {*club.pictures[:2], club.pictures[5]}
    assert Vote.objects.count() == 16


def test_a_picture_that_arrives_after_the_closing_is_left_to_the_board(club):
    round = club.open()
    actions.close_round(club.curator, round)
    late = make_picture(club.photographers[0])
    actions.publish(club.curator, round)
    assert not Entry.objects.filter(picture=late).exists()
    assert actions.put_in_deck(club.curator, [late]) == 1


def test_a_restored_picture_joins_the_round(club):
    set_status(club.pictures[0], Picture.Status.WITHDRAWN)
    round = club.open()
    set_status(club.pictures[0], Picture.Status.SUBMITTED)
    cast_vote(round, club.voters[0], club.pictures[0], 1)
    assert queries.progress(round, club.voters[0]).total == round.entries.count() == 5


@pytest.mark.parametrize("holds_a_vote", [True, False])
def test_a_lone_organiser_reaches_a_deck(db, client_of, holds_a_vote):
    organiser = make_member(make_call(Phase.VOTING), Role.ORGANISER)
    pictures, client, home = make_pictures(organiser, 4), client_of(organiser), f"/calls/{organiser.call.slug}"
    if holds_a_vote:
        round = actions.open_round(organiser)
        assert "nothing for you to vote on" in words(client.get(f"{home}/rounds/"))
        assert "Preview the outcome" in words(client.post(f"{round.get_absolute_url()}close/", follow=True))
        client.post(f"{round.get_absolute_url()}publish/", {"rule": "score", "threshold": 50})
    else:
        client.post(f"{home}/board/open/")

    assert all(picture.code in client.get(f"{home}/board/").text for picture in pictures)
    ask(client, f"{home}/board/move/", place="in", pictures=[picture.pk for picture in pictures])
    assert queries.pictures_in(organiser.call).count() == 4


def test_removing_a_voter_from_a_closed_round_would_show_their_ballot_so_it_stays(club):
    round = club.open()
    club.vote(round, [3])
    actions.close_round(club.curator, round)
    actions.drop_open_votes(club.voters[0])
    assert round.entries.get(picture=club.pictures[0]).vote_count == 3


def test_a_round_cannot_close_at_the_end_of_time(club):
    with pytest.raises(Refused, match="a century"):
        club.open(closes_at=timezone.now().replace(year=9999, month=12))


def test_a_round_that_dealt_shares_never_counts_heads(club):
    round = club.open(votes_each=2)
    club.vote(round, [3])
    terms = {"closes_at": round.closes_at, "minimum_votes": 3, "excludes_newcomers": False}
    actions.change_round(club.curator, round, votes_each=None, **terms)
    round.refresh_from_db()
    assert (round.votes_each, round.counts_heads) == (len(club.pictures), False)


def test_a_visit_to_the_light_table_has_latecomers_entered_in_the_background(club, client_of):
    round = club.open()
    late = make_picture(club.photographers[0])
    assert client_of(club.voters[0]).get(club.url("light-table", round)).status_code == 200
    Job.objects.filter(task="voting.look_for_latecomers").update(due_at=timezone.now())
    jobs.run_all()
    assert round.entries.filter(picture=late).exists()


def test_a_vote_saved_in_the_rounds_last_moment_is_reported_as_saved(club, client_of, set_clock, monkeypatch):
    round, voter, cast_votes = club.open(), client_of(club.voters[0]), actions.cast_votes

    def cast_and_run_out_of_time(*arguments):
        refusals = cast_votes(*arguments)
        set_clock(round.closes_at)
        return refusals

    monkeypatch.setattr(actions, "cast_votes", cast_and_run_out_of_time)
    reply = send_votes(voter, club, round, votes={str(club.pictures[0].pk): 1}, holding=[]).json()
    assert (reply["refused"], reply["next"], reply["progress"]["done"]) == ({}, [], 1)
    assert send_votes(voter, club, round, holding=[]).json() == {"error": "This round has closed."}


def test_links_to_pass_on_go_by_the_sites_public_address(club, client_of, settings):
    settings.SITE_URL = "https://club.example.org"
    round, curator = club.open(), client_of(club.curator)
    assert f'value="{settings.SITE_URL}{round.get_absolute_url()}"' in curator.get(club.url("rounds")).text
    club.publish(round)
    assert settings.SITE_URL + club.url("meeting") in words(curator.get(club.url("meeting")))


def test_a_new_picture_is_noticed_though_another_has_left(club):
    club.decide([3, 2, 1, 0, 0])
    set_status(club.pictures[0], Picture.Status.WITHDRAWN)
    assert suggest_round(club.call).pool == Pool.BEST
    make_picture(club.photographers[0])
    assert suggest_round(club.call).pool == Pool.REST


def test_a_reserve_repeats_nothing_and_takes_no_pictures_turn(db, client_of):
    club = make_club(pictures=30)
    round, client = club.open(), client_of(club.voters[0])
    first = send_votes(client, club, round, holding=[], wanted_reserve=8).json()
    hand, reserve = ([picture["id"] for picture in first[name]] for name in ("next", "reserve"))
    assert (len(hand), len(reserve), len({*hand, *reserve})) == (10, 8, 18)
    assert round.entries.filter(dealt_at__gt=1).count() == 10
    set_status(Picture.objects.get(pk=reserve[0]), Picture.Status.WITHDRAWN)
    again = send_votes(client, club, round, holding=hand, reserve=reserve, wanted_reserve=10).json()
    assert (again["gone"], again["next"], len(again["reserve"])) == ([reserve[0]], [], 2)
    assert not {picture["id"] for picture in again["reserve"]} & {*hand, *reserve}
    assert send_votes(client, club, round, wanted_reserve=61).status_code == 409
