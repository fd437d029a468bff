"""Mails as they go over the wire."""

from email import message_from_bytes, policy

import pytest
from django.urls import reverse

from curation.actions import people
from curation.models import Role
from members.models import Policy
from runtime import jobs
from tests.factories import PASSWORD, make_call, make_member, make_user

pytestmark = pytest.mark.django_db

HEADERS = {"Content-Type", "MIME-Version", "Content-Transfer-Encoding", "Subject", "From", "To", "Date", "Message-ID"}
AWKWARD = ["Night\r\nBcc: x@example.org", "夜の仕事 Ночь", "<b>Tom & Jerry's</b>", "100%s {{ 7 }} \u2028 on"]


@pytest.fixture
def sent(settings, mailoutbox):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://club.example.org"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"

    def read():
        jobs.run_all()
        return [message_from_bytes(mail.message().as_bytes(), policy=policy.default) for mail in mailoutbox]

    return read


@pytest.mark.parametrize("words", AWKWARD)
def test_a_title_stays_text(sent, words):
    call = make_call(title=words)
    member = make_member(call, name=words)
    people.appoint(make_member(call, Role.ORGANISER), member, Role.ORGANISER)
    [mail] = sent()
    assert (set(mail.keys()), mail["To"], mail.get_content_type()) == (HEADERS, member.user.email, "text/plain")
    assert mail["Subject"].strip() == f"[Photocracy] You are now an organiser of “{' '.join(words.split())}”."
    assert words.replace("\r", "") in mail.get_content()


@pytest.mark.parametrize("words", AWKWARD)
def test_whoever_signs_up_cannot_write_to_a_strangers_address(client, sent, words):
    Policy.objects.create(signing_up=Policy.SigningUp.ANYONE)
    client.post(reverse("account_signup"), {"display_name": words, "email": "new@example.org", "password1": PASSWORD})
    [mail] = sent()
    assert (set(mail.keys()), mail["Subject"]) == (HEADERS, "[Photocracy] Confirm your address")
    assert words.split()[0] not in mail.get_content()


def test_a_reset_mail_names_the_site_and_has_one_link(client, sent):
    client.post(reverse("account_reset_password"), {"email": make_user().email})
    [mail] = sent()
    assert mail["Subject"] == "[Photocracy] Choose a new password"
    assert "account on Photocracy" in mail.get_content()
    assert mail.get_content().count("://") == 1


def test_a_changed_password_is_told_by_mail(client_of, sent, settings):
    settings.ACCOUNT_EMAIL_NOTIFICATIONS = True
    user, new = make_user(), {"password1": "a fresh roll", "password2": "a fresh roll"}
    client_of(user).post(reverse("account_change_password"), {"oldpassword": PASSWORD, **new})
    [mail] = sent()
    assert (mail["To"], mail["Subject"]) == (user.email, "[Photocracy] A change to your account")
    assert mail.get_content().startswith("Your password is changed.")
    assert "https://club.example.org" in mail.get_content()
