import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from curation.models import Call, Phase, Role
from tests.factories import make_call, make_member, make_picture, make_user

pytestmark = pytest.mark.django_db

SETTINGS = {
    "title": "Night work",
    "brief": "Anything after dark.",
    "deadline": "2031-07-01T23:59",
    "time_zone": "Europe/London",
    "currency": "EUR",
    "licence": "this-deck",
    "joining": "invitation",
}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Starts on New Year's Day 2031."""

    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_to(datetime(2031, 1, 1, tzinfo=UTC))
    return set_to


def open_call(client, **changes):
    return client.post(reverse("new-call"), SETTINGS | changes)


def change(client, call, **changes):
    return client.post(reverse("call-settings", args=[call.slug]), SETTINGS | changes)


def test_the_form_starts_from_the_default_brief(client_of):
    assert "as in Dixit" in client_of(make_user(opens_calls=True)).get(reverse("new-call")).text


def test_whoever_opens_a_call_organises_it(client_of):
    user = make_user(opens_calls=True)
    for title in ("Night work", "Night work", "夜", "New"):
        assert client_of(user).get(open_call(client_of(user), title=title).url).context["member"].is_organiser
    assert sorted(Call.objects.values_list("slug", flat=True)) == ["call", "new-2", "night-work", "night-work-2"]


def test_a_deadline_is_one_moment_for_everybody(client_of, clock):
    tokyo = client_of(make_user(opens_calls=True, time_zone="Asia/Tokyo"))
    open_call(tokyo)
    call = Call.objects.get()
    assert call.deadline == datetime(2031, 7, 1, 22, 59, tzinfo=UTC)
    assert "2 Jul 2031, 07:59 JST" in tokyo.get(call.get_absolute_url()).text
    assert 'value="2031-07-01T23:59"' in tokyo.get(reverse("call-settings", args=[call.slug])).text
    clock(call.deadline - timedelta(seconds=1))
    assert call.takes_pictures
    clock(call.deadline + timedelta(seconds=1))
    assert call.phase == Phase.VOTING


@pytest.mark.parametrize(
    ("deadline", "cause"),
    [
        ("2031-03-30T01:30", "clocks change"),
        ("2031-10-26T01:30", "clocks change"),
        ("2030-12-31T23:00", "has passed"),
        ("9999-12-31T23:59", "ten years"),
        ("0001-01-01T00:00", "has passed"),
        ("soon", "valid date"),
    ],
)
def test_an_impossible_deadline_is_explained(client_of, deadline, cause):
    assert cause in open_call(client_of(make_user(opens_calls=True)), deadline=deadline).text
    assert not Call.objects.exists()


def test_closing_early_and_extending(client_of):
    client = client_of(make_user(opens_calls=True))
    open_call(client)
    call = Call.objects.get()
    shown = re.search(r'name="shown" value="(.*?)"', client.get(reverse("call-settings", args=[call.slug])).text)[1]
    client.post(reverse("close-early", args=[call.slug]))
    assert Call.objects.get().phase == Phase.VOTING
    change(client, call, title="Renamed", time_zone="America/Lima", shown=unescape(shown))  # from a page loaded before
    assert (Call.objects.get().title, Call.objects.get().phase) == ("Renamed", Phase.VOTING)
    change(client, call, deadline="2031-02-01T12:00")
    assert Call.objects.get().phase == Phase.SUBMISSIONS
    assert "moved the deadline to Sat, 1 Feb 2031, 12:00 UTC." in [entry.text for entry in call.log.all()]


@pytest.mark.parametrize(
    ("changes", "cause"), [({"licence": "CC0-1.0"}, "has to stay"), ({"currency": "JPY"}, "Clear")]
)
def test_what_pictures_and_prices_rest_on_cannot_change(client_of, changes, cause):
    organiser = make_member(make_call(), Role.ORGANISER)
    make_picture(organiser)
    assert cause in change(client_of(organiser), organiser.call, **changes).text
    assert Call.objects.values_list("licence", "currency").get() == ("this-deck", "EUR")


def test_a_call_with_too_few_pictures_says_so(client_of):
    organiser = make_member(make_call(Phase.VOTING), Role.ORGANISER)
    make_picture(organiser)
    page = client_of(organiser).get(organiser.call.get_absolute_url()).text
    assert "has 1 picture, and a deck needs 100" in page
    assert "Reopen submissions" in page


@pytest.mark.parametrize("name", ["call-settings", "close-early", "finalise"])
def test_a_curator_is_no_organiser(client_of, name):
    curator = make_member(make_call(), Role.CURATOR)
    response = client_of(curator).post(reverse(name, args=[curator.call.slug]), SETTINGS)
    assert response.status_code == 403
    assert "organisers can do this" in response.text


def test_users_text_stays_text(client_of):
    client = client_of(make_user("<script>name</script>", opens_calls=True))
    page = client.get(open_call(client, title="<script>title</script>", brief="<script>brief</script>").url).text
    assert "&lt;script&gt;brief" in page
    assert "<script>" not in page


@pytest.mark.parametrize(("zone", "currency"), [("Europe/London", "GBP"), ("Asia/Kolkata", "INR"), ("UTC", "EUR")])
def test_the_form_suggests_the_currency_of_the_organisers_zone(client_of, zone, currency):
    assert (
        client_of(make_user(opens_calls=True, time_zone=zone))
        .get(reverse("new-call"))
        .context["form"]["currency"]
        .value()
        == currency
    )


def test_members_hear_when_the_deadline_moves(client_of):
    organiser = make_member(make_call(), Role.ORGANISER)
    client, member = client_of(organiser), make_member(organiser.call)
    change(client, organiser.call)
    change(client, organiser.call, brief="Only the brief is new.")
    client.post(reverse("close-early", args=[organiser.call.slug]))
    assert [notification.text for notification in member.user.notifications.all()] == [
        "Submissions to “Night work” have closed early.",
        "“Night work” has a new deadline for pictures: Tue, 1 Jul 2031, 22:59 UTC.",
    ]
    assert not organiser.user.notifications.exists()


def test_an_organiser_is_led_from_inviting_to_submitting(client_of):
    organiser = make_member(make_call(), Role.ORGANISER)
    client, url = client_of(organiser), organiser.call.get_absolute_url()
    assert client.get(url).context["step"].title == "Invite your club"
    make_member(organiser.call)
    page = client.get(url)
    assert page.context["step"].title == "Submit your pictures"
    assert page.context["phases"][Phase.SUBMISSIONS] == "Until 8 Jan 2031"


def test_the_home_page_puts_first_what_is_due_soonest(client_of):
    user = make_user(opens_calls=True)
    waiting = make_member(make_call(Phase.VOTING), user=user).call
    assert "Nothing needs you" in client_of(user).get("/").text
    calls = [make_call(deadline=timezone.now() + timedelta(days=days)) for days in (1, 2, 3)]
    members = [make_member(call, user=user) for call in calls]
    make_picture(members[0])
    page = client_of(user).get("/")
    assert "What needs you now" in page.text
    assert [call for call, _step, _cover in page.context["calls"]] == [calls[1], calls[2], calls[0], waiting]
