import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.urls import reverse

from curation.models import Joining
from decks.models import Deck, Visibility
from members.models import Policy
from runtime import rates
from tests.factories import PASSWORD, make_user
from tests.games.tables import edition_without_pictures, waiting_table
from tests.voting.club import ask, make_club, send_votes
from voting.models import Comment, Vote

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _one_long_minute(monkeypatch):
    monkeypatch.setattr(rates, "_minute", lambda: 0)


def test_comments_are_limited_for_each_member(client_of):
    club = make_club(pictures=1, voters=2)
    club.decide([2])
    url, (chatty, quiet) = club.url("comment", club.pictures[0]), map(client_of, club.voters)
    assert [ask(chatty, url, text="Again").status_code for _ in range(31)][-1] == 429
    ask(quiet, url, text="Once")
    assert Comment.objects.count() == 31


def test_guessing_invitations_is_limited(client, monkeypatch):
    monkeypatch.setattr("curation.views.people.INVITATIONS_A_MINUTE", 2)
    url = reverse("curation:invitation", args=["guess"])
    assert [client.get(url).status_code for _ in range(3)] == [404, 404, 429]


def test_guests_are_limited(monkeypatch):
    monkeypatch.setattr("games.views.tables.GUESTS_A_MINUTE", 2)
    edition = edition_without_pictures()
    Deck.objects.update(visibility=Visibility.PUBLIC)
    table = waiting_table(edition, [make_user()], size=7, allows_guests=True)
    seat = {"name": "Test guest", "roll": "HP5"}
    assert [Client().post(table.get_absolute_url(), seat).status_code for _ in range(3)] == [302, 302, 429]


def test_wrong_passwords_are_limited_for_each_account(client):
    attempt = {"login": make_user().email, "password": "a guess"}
    assert "Too many failed" in [client.post(reverse("account_login"), attempt).text for _ in range(11)][-1]


def test_another_host_header_gives_no_more_guesses(client):
    email = make_user().email

    def sign_in(password, host):
        return client.post(reverse("account_login"), {"login": email, "password": password}, headers={"Host": host})

    for port in range(8000, 8010):
        sign_in("a guess", f"localhost:{port}")
    assert "Too many failed" in sign_in(PASSWORD, "127.0.0.1").text


@pytest.mark.parametrize(
    ("sends_mail", "joining", "is_verified", "votes"),
    [
        (True, Joining.ANYONE, False, 0),
        (True, Joining.ANYONE, True, 1),
        (True, Joining.INVITATION, False, 1),
        (False, Joining.ANYONE, False, 1),
    ],
)
def test_an_open_call_takes_votes_from_verified_addresses(client_of, settings, sends_mail, joining, is_verified, votes):
    club = make_club(pictures=1, voters=1, joining=joining)
    user, round = club.voters[0].user, club.open()
    EmailAddress.objects.create(user=user, email=user.email, verified=is_verified, primary=True)
    settings.SENDS_MAIL = sends_mail
    send_votes(client_of(user), club, round, votes={str(club.pictures[0].pk): 1})
    assert Vote.objects.count() == votes


@pytest.mark.parametrize("page", ["new-call", "decks:import"])
def test_the_owner_says_who_may_open_a_call(client_of, page):
    users = [make_user(), make_user(opens_calls=True), make_user(is_owner=True)]
    assert [client_of(user).get(reverse(page)).status_code for user in users] == [409, 200, 200]
    Policy.objects.create(opening_calls=Policy.Opening.EVERYBODY)
    assert client_of(users[0]).get(reverse(page)).status_code == 200


def test_a_post_from_another_site_is_refused():
    client = Client(enforce_csrf_checks=True)
    client.force_login(make_user())
    assert client.post(reverse("members:profile"), {"display_name": "Changed"}).status_code == 403


def test_pages_allow_no_inline_or_foreign_script(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
