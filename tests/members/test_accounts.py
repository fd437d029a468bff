import re

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.test import Client
from django.urls import reverse

from members.models import Policy, User
from members.owner import reset_path, setup_path
from runtime import jobs
from tests.factories import PASSWORD, make_call, make_user

pytestmark = pytest.mark.django_db

NEWCOMER = {"display_name": "Test newcomer", "email": "new@example.org", "password1": PASSWORD}


@pytest.fixture
def open_site():
    Policy.objects.create(signing_up=Policy.SigningUp.ANYONE)


def signs_in(email, password):
    return Client().post(reverse("account_login"), {"login": email, "password": password}).status_code == 302


def choose_password(link, password):
    client = Client()
    form_url = client.get(link, follow=True).request["PATH_INFO"]
    client.post(form_url, {"password1": password, "password2": password})


def test_signing_up_needs_no_mail(client, open_site):
    client.post(reverse("account_signup"), NEWCOMER | {"time_zone": "Europe/Lisbon"})
    jobs.run_all()
    user = User.objects.get()
    assert (user.display_name, user.time_zone, user.is_owner) == ("Test newcomer", "Europe/Lisbon", False)
    assert client.get(reverse("members:profile")).status_code == 200
    assert mail.outbox == []


def test_an_address_signs_in_whatever_its_case(client, open_site):
    client.post(reverse("account_signup"), NEWCOMER | {"email": "New@Example.org"})
    assert signs_in("nEW@example.ORG", PASSWORD)
    assert not signs_in("new@example.org", "not the password")


def test_an_address_is_taken_once(client, open_site):
    make_user(email="new@example.org")
    assert "already registered" in client.post(reverse("account_signup"), NEWCOMER).text
    assert User.objects.count() == 1


def test_a_whole_club_signs_up_from_one_address(open_site):
    for number in range(40):
        Client().post(reverse("account_signup"), NEWCOMER | {"email": f"club{number}@example.org"})
    assert User.objects.count() == 40


def test_the_profile_refuses_a_zone_that_does_not_exist(client_of):
    user = make_user("Before")
    client, url = client_of(user), reverse("members:profile")
    assert "valid choice" in client.post(url, {"display_name": "After", "time_zone": "Mars/Olympus"}).text
    client.post(url, {"display_name": "After", "time_zone": "Asia/Tokyo"})
    user.refresh_from_db()
    assert (user.display_name, user.time_zone) == ("After", "Asia/Tokyo")


def test_the_setup_link_makes_one_owner(client):
    link = setup_path()
    assert client.post(reverse("members:setup", args=["guess"]), NEWCOMER).status_code == 409
    client.post(link, NEWCOMER)
    assert User.objects.get().is_owner
    assert client.get(reverse("owner:accounts")).status_code == 200
    assert Client().post(link, NEWCOMER | {"email": "second@example.org"}).status_code == 409
    assert (User.objects.count(), setup_path()) == (1, None)


def test_the_owners_reset_link_works_once(client_of):
    member = make_user()
    page = client_of(make_user(is_owner=True)).post(reverse("owner:reset-link", args=[member.pk]))
    choose_password(page.context["link"], "a fresh roll")
    choose_password(page.context["link"], "a second try")
    assert signs_in(member.email, "a fresh roll")


def test_only_the_owner_makes_reset_links(client_of):
    client = client_of(make_user())
    assert client.get(reverse("owner:accounts")).status_code == 404
    assert client.post(reverse("owner:reset-link", args=[make_user().pk])).status_code == 404


def test_without_mail_the_reset_page_says_whom_to_ask(client):
    assert "Ask its owner" in client.get(reverse("account_reset_password")).text


def test_a_reset_mail_is_sent_by_a_job(client, settings):
    settings.SENDS_MAIL = True
    member = make_user()
    client.post(reverse("account_reset_password"), {"email": member.email})
    assert mail.outbox == []
    jobs.run_all()
    choose_password(re.search(r"http\S+/reset/key/\S+", mail.outbox[0].body)[0], "a fresh roll")
    assert signs_in(member.email, "a fresh roll")


def test_another_members_address_cannot_be_added(client_of):
    response = client_of(make_user()).post(reverse("account_email"), {"action_add": "", "email": make_user().email})
    assert response.context["form"].errors["email"]


def change_address(client, email, password=PASSWORD):
    asked = client.post(reverse("account_email"), {"action_add": "", "email": email})
    assert asked.url.startswith(reverse("account_reauthenticate"))
    return client.post(asked.url, {"password": password}, follow=True)


def test_an_address_does_not_change_without_the_password(client_of):
    change_address(client_of(make_user(email="old@example.org")), "next@example.org", "not the password")
    assert User.objects.get().email == EmailAddress.objects.get().email == "old@example.org"


def test_an_account_without_a_password_is_not_asked_for_one(client_of):
    client = client_of(User.objects.create_user("old@example.org"))
    client.post(reverse("account_email"), {"action_add": "", "email": "next@example.org"})
    assert User.objects.get().email == "next@example.org"
    assert client.get(reverse("account_set_password")).status_code == 200


@pytest.mark.parametrize("sends_mail", [False, True])
def test_an_unconfirmed_address_is_replaced_at_once(client, open_site, settings, sends_mail):
    settings.SENDS_MAIL = settings.ACCOUNT_CHANGE_EMAIL = sends_mail
    client.post(reverse("account_signup"), NEWCOMER)
    page = change_address(client, "mended@example.org")
    assert User.objects.get().email == EmailAddress.objects.get(primary=True).email == "mended@example.org"
    assert [signs_in(email, PASSWORD) for email in ("new@example.org", "mended@example.org")] == [False, True]
    assert ("We have mailed" in page.text) is ("Send the link again" in page.text) is sends_mail


@pytest.fixture
def changing(client_of, settings):
    """The client of somebody who has asked for a new address, and the link that was mailed there."""
    settings.SENDS_MAIL = settings.ACCOUNT_CHANGE_EMAIL = settings.ACCOUNT_EMAIL_NOTIFICATIONS = True
    user = make_user(email="old@example.org")
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    client = client_of(user)
    change_address(client, "next@example.org")
    jobs.run_all()
    return client, re.search(r"http\S+/confirm-email/\S+", mail.outbox.pop().body)[0]


def test_a_confirmed_address_stays_until_the_next_is_confirmed(changing):
    client, link = changing
    assert User.objects.get().email == "old@example.org"
    client.post(link)
    assert User.objects.get().email == EmailAddress.objects.get().email == "next@example.org"
    jobs.run_all()
    assert [(each.to, "has a new address" in each.body) for each in mail.outbox] == [(["old@example.org"], True)]


def test_a_mistyped_address_gives_its_holder_nothing(changing):
    _, link = changing
    stranger = Client()
    assert stranger.post(link).url.startswith(reverse("account_login"))
    assert "No account here" in stranger.post(reverse("account_reset_password"), {"email": "next@example.org"}).text
    jobs.run_all()
    assert (User.objects.get().email, mail.outbox) == ("old@example.org", [])


def test_a_first_address_is_confirmed_from_any_browser(client, open_site, settings):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    client.post(reverse("account_signup"), NEWCOMER | {"email": "New@Example.org"})
    jobs.run_all()
    Client().post(re.search(r"http\S+/confirm-email/\S+", mail.outbox[0].body)[0])
    assert EmailAddress.objects.get().verified


@pytest.mark.parametrize(
    ("page", "link"),
    [("/decks/?page=2", "?next=%2Fdecks%2F%3Fpage%3D2"), ("/", ""), ("/accounts/signup/?next=/x/", "?next=%2Fx%2F")],
)
def test_signing_in_leads_back_to_the_page(client, page, link):
    assert f'href="{reverse("account_login")}{link}"' in client.get(page).text


def test_a_closed_site_does_not_offer_signing_up(client):
    Policy.objects.create(signing_up=Policy.SigningUp.NOBODY)
    for page in ("home", "account_login"):
        assert reverse("account_signup") not in client.get(reverse(page)).text


def test_a_site_without_an_owner_says_so_and_keeps_the_link_to_itself(client):
    page = client.get("/").text
    assert "no owner yet" in page
    assert setup_path() not in page
    make_user(is_owner=True)
    assert "no owner yet" not in client.get("/").text


def test_a_mailed_code_does_not_stand_in_for_the_password(client_of, settings):
    settings.SENDS_MAIL = True
    user = make_user()
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    response = client_of(user).post(reverse("account_request_reauthentication_code"), {"email": user.email})
    jobs.run_all()
    assert (response.url, mail.outbox) == (reverse("account_reauthenticate"), [])


def test_an_invitation_outlasts_a_forgotten_password(client):
    call, user = make_call(), make_user()
    client.post(reverse("curation:invitation", args=[call.invitation]))
    form_url = client.get(reset_path(user)).url
    client.post(form_url, {"password1": "a fresh roll", "password2": "a fresh roll"}, follow=True)
    assert call.memberships.active().filter(user=user).exists()
