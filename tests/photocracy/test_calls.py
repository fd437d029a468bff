from datetime import UTC, datetime, timedelta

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
    assert "as in Dixit" in client_of(make_user()).get(reverse("new-call")).text


def test_whoever_opens_a_call_organises_it(client_of):
    user = make_user()
    for title in ("Night work", "Night work", "夜", "New"):
        assert client_of(user).get(open_call(client_of(user), title=title).url).context["member"].is_organiser
    assert sorted(Call.objects.values_list("slug", flat=True)) == ["call", "new-2", "night-work", "night-work-2"]


def test_a_deadline_is_one_moment_for_everybody(client_of, clock):
    tokyo = client_of(make_user(time_zone="Asia/Tokyo"))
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
    assert cause in open_call(client_of(make_user()), deadline=deadline).text
    assert not Call.objects.exists()


def test_closing_early_and_extending(client_of):
    client = client_of(make_user())
    open_call(client)
    call = Call.objects.get()
    client.post(reverse("close-early", args=[call.slug]))
    assert Call.objects.get().phase == Phase.VOTING
    change(client, call, title="Renamed", **{"initial-deadline": "2031-07-01 23:59:00"})  # from a page loaded before
    assert (Call.objects.get().title, Call.objects.get().phase) == ("Renamed", Phase.VOTING)
    change(client, call, deadline="2031-02-01T12:00")
    assert Call.objects.get().phase == Phase.SUBMISSIONS
    assert "moved the deadline to 2031-02-01 12:00 GMT." in [entry.text for entry in call.log.all()]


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
    client = client_of(make_user("<script>name</script>"))
    page = client.get(open_call(client, title="<script>title</script>", brief="<script>brief</script>").url).text
    assert "&lt;script&gt;brief" in page
    assert "<script>" not in page
