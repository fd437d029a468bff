from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail

from curation.actions.calls import change_call
from curation.models import Call, Phase
from members.notifications import notify
from runtime import jobs
from tests.factories import make_user
from tests.voting.club import ask, make_club, words
from voting import actions


@pytest.fixture(autouse=True)
def _mail_server(settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://club.example.org"


def counts(*members):
    return [member.user.notifications.count() for member in members]


def test_a_notification_is_shown_counted_and_mailed(db, client_of):
    user = make_user()
    notify([user, user], as_written("A <b>\nBcc: x@example.org"), "/decks/")
    jobs.run_all()
    client = client_of(user)

    [sent] = mail.outbox
    assert (sent.to, sent.subject) == ([user.email], "[Photocracy] A <b> Bcc: x@example.org")
    assert "https://club.example.org/decks/" in sent.body
    assert "https://club.example.org/notifications/" in sent.body
    assert "Notifications: 1 new" in client.get("/decks/").text
    page = client.get("/notifications/")
    assert "A &lt;b&gt;" in page.text
    assert " New " in words(page)
    assert "1 new" not in client.get("/decks/").text
    assert "Bcc" not in client_of(make_user()).get("/notifications/").text


@pytest.mark.parametrize(
    ("choice", "expected"), [({"notified_on_site": "on"}, (1, 0)), ({"notified_by_mail": "on"}, (0, 1)), ({}, (0, 0))]
)
def test_each_way_can_be_turned_off(db, client_of, choice, expected):
    user = make_user()
    client_of(user).post("/notifications/", choice)
    user.refresh_from_db()
    notify([user], as_written("News"), "/")
    jobs.run_all()
    assert (user.notifications.count(), len(mail.outbox)) == expected


def test_voters_hear_of_a_round_and_everybody_of_its_result(club):
    round = club.open(jury="photographers")
    assert counts(club.photographers[0], club.voters[0]) == [1, 0]
    club.publish(round)
    assert counts(club.photographers[0], club.voters[0], club.curator) == [2, 1, 0]


def test_members_are_reminded_once_and_only_of_the_deadline_that_holds(db, set_clock):
    club = make_club(phase=Phase.SUBMISSIONS)
    actions.remind_of_deadline(club.call)
    club.call.deadline += timedelta(hours=12)
    club.call.save()
    actions.remind_of_deadline(club.call)
    actions.remind_of_deadline(club.call)

    for hours, reminders in [(25, 0), (23, 1), (1, 1)]:
        set_clock(club.call.deadline - timedelta(hours=hours))
        jobs.run_all()
        assert counts(club.voters[0]) == [reminders]


def test_only_those_with_pictures_left_are_reminded_of_a_rounds_closing(club, set_clock):
    round = club.open()
    actions.cast_votes(round, club.voters[0], {picture.pk: 1 for picture in club.pictures})
    set_clock(round.closes_at - timedelta(hours=1))
    jobs.run_all()
    assert counts(club.voters[0], club.photographers[0], club.voters[1]) == [1, 1, 2]


def test_a_curator_chases_those_who_have_not_finished_but_cannot_pester_them(club, client_of):
    round, curator = club.open(), client_of(club.curator)
    actions.cast_votes(round, club.voters[0], {picture.pk: 1 for picture in club.pictures})

    assert ask(curator, club.url("remind-voters", round)).json() == {"message": "2 voters have been reminded."}
    assert "half an hour" in ask(curator, club.url("remind-voters", round)).json()["error"]
    assert counts(*club.voters, club.photographers[0], club.curator) == [1, 2, 2, 1, 0]
    assert club.log()[-1] == "reminded the voters who have not finished round 1."


def test_the_calendar_holds_every_deadline_and_text_stays_text(club, client_of):
    Call.objects.update(
        title="Ночь; day, \\ \r\nEND:VEVENT " + "é" * 80, deadline=datetime(2020, 7, 1, 22, 59, tzinfo=UTC)
    )
    club.open(closes_at=datetime(2091, 1, 2, 3, 4, tzinfo=UTC))

    response = client_of(club.voters[0]).get(club.url("calendar"))

    assert response["Content-Type"].startswith("text/calendar")
    assert all(len(line) <= 75 and line.decode() for line in response.content.splitlines())
    lines = response.text.replace("\r\n ", "").split("\r\n")
    assert [line for line in lines if "DTSTART" in line] == ["DTSTART:20200701T225900Z", "DTSTART:20910102T030400Z"]
    assert lines.count("END:VEVENT") == 2
    assert rf"SUMMARY:Ночь\; day\, \\ END:VEVENT {'é' * 80}: round 1 closes" in lines


def test_a_date_that_moves_has_a_higher_sequence(club, client_of):
    round, voter = club.open(), client_of(club.voters[0])

    def sequences():
        lines = voter.get(club.url("calendar")).text.splitlines()
        return [int(line.removeprefix("SEQUENCE:")) for line in lines if line.startswith("SEQUENCE:")]

    first = sequences()
    assert sequences() == first
    actions.close_round(club.curator, round)
    second = sequences()
    change_call(club.curator, deadline=round.closes_at)
    assert second[1] > first[1]
    assert sequences()[0] > second[0]


def as_written(text):
    return {"kind": "as-written", "values": {"wording": text}}
