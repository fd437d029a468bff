"""Faults that users of other jury tools have met, each as its scenario. The races are in `test_races`, and voting on a
picture that has not loaded is in `test_light_table`."""

import io
import json
import re
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core import mail
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from curation.models import Call, Picture, Role, Standing
from runtime import files, jobs
from runtime.refusals import Refused
from tests.factories import layer_of, make_member, make_picture
from tests.voting.club import cast_vote, make_club, send_votes, set_status, words
from voting import actions, queries
from voting.models import Round, Vote

SETUP = {"pictures": "all", "marks": "yes-no", "jury": "members", "minimum_votes": 3}


def open_in_london(club, client_of, closes_at):
    club.curator.user.time_zone = "Europe/London"
    club.curator.user.save()
    return client_of(club.curator).post(club.url("rounds"), SETUP | {"closes_at": closes_at})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2091-07-14T23:59", datetime(2091, 7, 14, 22, 59, tzinfo=UTC)),
        ("2091-10-28T00:30", datetime(2091, 10, 27, 23, 30, tzinfo=UTC)),  # the clocks go back at 02:00
        ("2091-10-28T02:30", datetime(2091, 10, 28, 2, 30, tzinfo=UTC)),
    ],
)
def test_a_time_zone_is_applied_once(club, client_of, set_clock, typed, meant):
    open_in_london(club, client_of, typed)
    round, voter = Round.objects.get(), club.voters[0]
    voter.user.time_zone = "Asia/Tokyo"
    voter.user.save()
    assert round.closes_at == meant

    set_clock(meant - timedelta(seconds=1))
    assert send_votes(client_of(voter), club, round, votes={str(club.pictures[0].pk): 1}).status_code == 200
    set_clock(meant + timedelta(seconds=1))
    assert send_votes(client_of(voter), club, round, votes={str(club.pictures[1].pk): 1}).status_code == 409
    assert Vote.objects.count() == 1


@pytest.mark.parametrize("typed", ["2091-10-28T01:30", "2091-03-25T01:30"])
def test_a_time_that_comes_twice_or_never_is_refused(club, client_of, typed):
    assert "ambiguous or it may not exist" in words(open_in_london(club, client_of, typed))
    assert not Round.objects.exists()


def test_a_round_closes_by_the_clock_with_no_worker_running(club, client_of, set_clock):
    round = club.open()
    club.vote(round, [3])
    set_clock(round.closes_at)
    voter, curator = client_of(club.voters[0]), client_of(club.curator)

    assert queries.open_round(club.call) is None
    assert "Round 1 has closed" in words(voter.get(club.url("light-table", round), follow=True))
    late = send_votes(voter, club, round, votes={str(club.pictures[1].pk): 1})
    assert late.json() == {"error": "This round has closed."}
    assert "Preview the outcome" in words(curator.get(round.get_absolute_url(), follow=True))
    assert "Publish the result" in words(curator.get(club.url("preview", round)))
    curator.post(club.url("publish", round), {"rule": "score", "threshold": "50"})
    assert club.places()[0] == "in"


def test_skipped_pictures_come_back_after_signing_in_again(club, client_of):
    round, ids = club.open(), [str(picture.pk) for picture in club.pictures]
    verdicts = dict(zip(ids, ["skip", "skip", 1, 0, 1], strict=True))
    send_votes(client_of(club.voters[0]), club, round, votes=verdicts)

    again = client_of(club.voters[0])

    assert {picture["id"] for picture in send_votes(again, club, round, holding=[]).json()["next"]} == set(ids[:2])
    assert "3 of 5" in words(again.get(club.url("rounds")))


def test_an_absent_voter_blocks_nothing(club, client_of):
    round = club.open()
    club.voters.pop()
    club.vote(round, [2, 2, 0, 0, 0])
    cast_vote(round, club.curator, club.pictures[0], 1)
    club.publish(round)

    seldom = words(client_of(club.voters[0]).get(club.url("result", round), {"show": "seldom"}))

    assert club.places()[:2] == ["in", "in"]
    assert "4 pictures had fewer than the 3 votes wanted" in seldom
    assert [picture.code in seldom for picture in club.pictures] == [False, True, True, True, True]


def test_the_jury_changes_in_mid_round(db):
    club = make_club(pictures=10, voters=2)
    published = club.decide([2] * 10)
    round = club.open()
    club.vote(round, [1] * 10)
    leaver = club.voters[0]

    leaver.standing = Standing.REMOVED
    leaver.save()
    actions.drop_open_votes(leaver)

    assert {entry.totals for entry in round.entries.all()} == {(1, 0)}
    assert {entry.totals for entry in published.entries.all()} == {(2, 2)}
    assert leaver.votes.count() == 10
    assert len(actions.deal(round, make_member(club.call))[0]) == 10
    with pytest.raises(Refused, match="not among"):
        cast_vote(round, leaver, club.pictures[0], 1)


def test_opening_twice_cancelling_and_opening_again_doubles_nothing(db):
    club = make_club(pictures=20)
    first = club.open()
    with pytest.raises(Refused, match="Round 1 is under way"):
        club.open()
    actions.cancel_round(club.curator, first)

    again = club.open()

    assert (again.number, again.entries.count(), queries.progress(again, club.voters[0]).total) == (1, 20, 20)


def test_a_picture_that_is_withdrawn_from_under_a_voter_cannot_win(club, client_of):
    round, gone = club.open(), str(club.pictures[0].pk)
    club.vote(round, [3])
    set_status(club.pictures[0], Picture.Status.WITHDRAWN)

    reply = send_votes(client_of(club.curator), club, round, votes={gone: 1}, holding=[]).json()
    club.publish(round)

    assert "no longer in this round" in reply["refused"][gone]
    assert {picture["id"] for picture in reply["next"]} == {str(picture.pk) for picture in club.pictures[1:]}
    assert not queries.pictures_in(club.call).exists()


def test_all_197_shortlisted_are_in_every_gallery_and_export(db, client_of):
    club = make_club(pictures=200, voters=1)
    round = club.open(is_open_to_audit=True)
    club.vote(round, [1] * 197 + [0] * 3)
    club.publish(round, seats=None)
    client, shortlist = client_of(club.voters[0]), [str(picture.pk) for picture in club.pictures[:197]]

    galleries = [club.url("board") + "?show=in", club.url("deck"), club.url("result", round) + "?show=in"]
    for url in [*galleries, club.url("totals", round), club.url("ballots", round)]:
        text = client.get(url).text
        assert all(picture in text for picture in shortlist), url


def test_a_vote_that_is_changed_from_two_tabs_counts_once(club, client_of):
    round, tabs = club.open(), [client_of(club.voters[0]), client_of(club.voters[0])]
    for tab, verdict in [(0, 1), (1, 0), (0, 1), (0, 1), (1, "skip")]:
        send_votes(tabs[tab], club, round, votes={str(club.pictures[0].pk): verdict})

    assert Vote.objects.get().value == 1
    assert round.entries.get(picture=club.pictures[0]).totals == (1, 1)


def test_editing_a_round_and_its_pictures_leaves_the_other_votes(club, client_of):
    round = club.open()
    club.vote(round, [3, 3, 2, 1, 0])
    votes = set(Vote.objects.values_list("pk", "value"))

    changes = {"closes_at": "2091-01-01T12:00", "minimum_votes": 5, "votes_each": 4}
    assert client_of(club.curator).post(club.url("change-round", round), changes).status_code == 302
    Call.objects.update(deadline=timezone.now() + timedelta(days=1))
    late = make_picture(club.photographers[0])
    set_status(club.pictures[0], Picture.Status.DISQUALIFIED)

    assert actions.deal(round, club.voters[0])[0] == [late.pk]
    assert set(Vote.objects.values_list("pk", "value")) == votes
    set_status(club.pictures[0], Picture.Status.SUBMITTED)
    club.publish(round)
    assert club.places()[:3] == ["in"] * 3


def test_no_side_view_gives_an_author_away(db, client_of, settings):
    settings.SENDS_MAIL = True
    club = make_club(pictures=2)
    secrets = dict.fromkeys(["title", "description", "roll", "camera", "file_name"], "MARKER")
    picture = make_picture(make_member(club.call, name="MARKER", role=20), **secrets)
    tags, original = Image.Exif(), io.BytesIO()
    tags[0x013B] = "MARKER"
    Image.new("RGB", (8, 8)).save(original, "JPEG", exif=tags)
    files.write(layer_of(picture).scan.original, original.getvalue())
    club.pictures.insert(0, picture)
    clients, seen = [client_of(club.voters[0]), client_of(club.curator)], []

    def look(*urls):
        for response in [client.get(url, follow=True) for client in clients for url in urls]:
            assert response.status_code == 200
            seen.append(f"{response.getvalue()!r} {response.headers} {response.redirect_chain}")

    round = club.open(is_open_to_audit=True)
    seen += [send_votes(client, club, round, holding=[]).text for client in clients]
    club.vote(round, [3, 2, 1])
    look(club.url("rounds"), club.url("light-table", round), club.url("own-votes", round), *picture.urls.values())
    actions.close_round(club.curator, round)
    look(round.get_absolute_url())
    seen.append(clients[1].get(club.url("preview", round)).text)
    actions.publish(club.curator, round, cap=1)
    actions.take_out_of_deck(club.curator, [picture])
    actions.nominate(picture.photographer, picture)
    actions.show(club.curator, picture)
    look(*(club.url(name, round) for name in ["result", "totals", "ballots"]), club.url("picture", picture))
    look(*(club.url(name) for name in ["board", "deck", "meeting", "calendar"]), "/notifications/")
    jobs.run_all()

    assert mail.outbox
    everything = " ".join([*seen, *club.log(), *(sent.subject + sent.body for sent in mail.outbox)])
    assert str(picture.pk) in everything
    assert "MARKER" not in everything


@pytest.mark.parametrize("who", ["voter", "curator"])
def test_no_running_count_reaches_anybody(club, client_of, who):
    """Whether the others said yes or no, this person is sent the very same."""
    round, client = club.open(), client_of(make_member(club.call) if who == "voter" else club.curator)
    send_votes(client, club, round, votes={str(club.pictures[0].pk): 1})

    def everything():
        pages = [club.url(name, round) for name in ["light-table", "own-votes", "preview", "result", "totals"]]
        pages += [club.url("rounds"), club.url("board"), club.url("deck"), club.url("picture", club.pictures[0])]
        reply = send_votes(client, club, round, holding=[]).json()
        del reply["now"]
        reply["next"].sort(key=lambda picture: picture["id"])
        texts = [words(client.get(url, follow=True)) for url in pages]
        dealt = re.compile(r"\[\{.*\}\]")  # a light table's first pictures, which are others each time
        assert all(each in reply["next"] for first in dealt.findall("\n".join(texts)) for each in json.loads(first))
        return reply, [dealt.sub("", text) for text in texts]

    club.vote(round, [3, 3, 3, 3, 3])
    with_yeses = everything()
    club.vote(round, [0, 1, 0, 2, 0])
    assert everything() == with_yeses


@pytest.mark.parametrize("seed", [1, 2])
def test_a_tie_at_the_cut_goes_to_the_discussion_whatever_the_order_of_upload(db, client_of, seed):
    club = make_club(pictures=103)
    Random(seed).shuffle(club.pictures)

    round = club.decide([3] * 98 + [2] * 5)

    assert club.places() == ["in"] * 98 + ["proposed"] * 5
    for url in [club.url("board"), club.url("result", round)]:
        assert words(client_of(club.voters[0]).get(url)).count("Tied for a place") == 5


def test_a_curator_sees_no_film_until_authors_are_shown(club, client_of):
    club.open()
    client = client_of(make_member(club.call, Role.CURATOR))
    urls = [
        reverse("curation:pictures", args=[club.call.slug]),
        reverse("curation:picture", args=[club.pictures[0].pk]),
    ]
    assert not any("HP5" in client.get(url).text for url in urls)
    Call.objects.update(stage="discussion", shows_authors=True)
    assert all("HP5" in client.get(url).text for url in urls)
