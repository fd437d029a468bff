"""Votes that wait in a browser are sent from any page, by their own voter, and never over a later one."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.voting.club import aside, make_club, send_votes
from tests.voting.test_light_table import on_the_table
from voting import actions
from voting.models import Vote

HOUR_MS = 3_600_000


def votes():
    return {vote.entry.picture: vote.value for vote in Vote.objects.all()}


def set_clock_wrong(page, hours):
    page.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {hours * HOUR_MS}; }}")


def leave_as_release_0_1_did(page, club, round, voter, verdicts):
    """They were given a minute ago, by the device's clock."""
    for number, (picture, verdict) in enumerate(verdicts.items()):
        key = f"{club.url('vote', round)}{voter.pk}/0.{number}"
        entry = {"key": key, "at": page.evaluate("Date.now()") - 60_000, "picture": str(picture.pk), "verdict": verdict}
        page.evaluate("([key, entry]) => localStorage.setItem(key, entry)", [key, json.dumps(entry | {"was": None})])


def test_any_page_sends_what_a_closed_tab_left_and_a_later_vote_stands_whatever_the_clock(page_of):
    club = make_club()
    round, tab = aside(club.open), page_of(club.voters[0])
    set_clock_wrong(tab, 5)
    tab.goto(round.get_absolute_url(), wait_until="networkidle")
    tab.context.set_offline(True)
    judged = []
    for _ in range(3):
        judged.append(on_the_table(tab, club))
        tab.keyboard.press("y")
    expect(tab.get_by_text("Offline: 3 votes kept")).to_be_visible()
    page = tab.context.new_page()  # whose clock has been put right
    tab.close()
    aside(actions.cast_votes, round, club.voters[0], {judged[0].pk: 0})

    page.context.set_offline(False)
    page.goto("/")

    expect(page.get_by_text("2 votes that were kept on this device are now saved.")).to_contain_text(
        "later vote stands"
    )
    assert votes() == dict(zip(judged, [0, 1, 1], strict=True))
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("hours", [5, -5])
def test_what_release_0_1_left_is_sent_in_its_turn(page_of, hours):
    club = make_club()
    round, voter, (older, newer) = aside(club.open), club.voters[0], club.pictures[:2]
    aside(actions.cast_votes, round, voter, {older.pk: 0, newer.pk: 0})
    Vote.objects.filter(entry__picture=older).update(cast_at=timezone.now() - timedelta(hours=1))
    page = page_of(voter)
    set_clock_wrong(page, hours)
    page.goto("/")
    leave_as_release_0_1_did(page, club, round, voter, {older: 1, newer: 1})

    page.reload()

    expect(page.get_by_text("1 vote that was kept on this device is now saved.")).to_be_visible()
    assert votes() == {older: 1, newer: 0}


def test_they_wait_for_their_own_voter_who_is_told_once_if_it_is_too_late(page_of):
    club = make_club()
    round, page = aside(club.open), page_of(club.voters[1])
    page.goto("/")
    leave_as_release_0_1_did(page, club, round, club.voters[0], {club.pictures[0]: 1})
    with page.expect_response("**/votes/") as answer:
        page.reload()
    assert answer.value.status == 403

    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_text("1 vote is kept on this device. Sign in to send it.")).to_be_visible()

    aside(actions.close_round, club.curator, round)
    page.context.add_cookies(page_of(club.voters[0]).context.cookies())
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("could not be sent. This round has closed.")
    page.reload(wait_until="networkidle")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert not votes()


def test_an_old_verdict_replaces_only_what_is_older_and_none_is_from_the_future(club, client_of):
    round, client, picture = club.open(), client_of(club.voters[0]), str(club.pictures[0].pk)
    now = send_votes(client, club, round).json()["now"]

    def send(verdict, hours):
        reply = send_votes(client, club, round, votes={picture: verdict}, times={picture: now + hours * HOUR_MS})
        return reply.json()["standing"]

    assert send("skip", -1) == send(1, -3) == send(1, -4) == {}
    assert send(0, -4) == send("undo", -4) == {picture: 1}
    assert send(0, 99) == {}
    assert Vote.objects.get().cast_at <= timezone.now()
    assert round.entries.get(picture=picture).totals == (1, 0)
    for times in ["soon", {picture: "soon"}, {picture: 1e99}, {picture: None}, {"x": 1}]:
        assert "milliseconds" in send_votes(client, club, round, votes={picture: 1}, times=times).json()["error"]
