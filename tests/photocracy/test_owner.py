import time

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from curation.models import Role
from images.models import Scan
from members.models import Policy, User
from runtime import disk, files, jobs
from runtime.models import Job
from tests.factories import PASSWORD, layer_of, make_call, make_member, make_pictures, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner(client_of):
    return client_of(make_user(is_owner=True))


def set_policy(owner, **changes):
    owner.post(reverse("owner:site"), {"signing_up": "anyone", "opening_calls": "everybody", "quota_gb": 100} | changes)
    assert Policy.objects.filter(**changes).count() == 1


def signs_up(client, name):
    email = f"{name}@example.org"
    client.post(reverse("account_signup"), {"display_name": name, "email": email, "password1": PASSWORD})
    return User.objects.filter(email=email).exists()


@pytest.mark.parametrize(
    ("who", "outcomes"), [("anyone", [True, True]), ("invited", [False, True]), ("nobody", [False, False])]
)
def test_the_owner_says_who_may_sign_up(owner, who, outcomes):
    set_policy(owner, signing_up=who)
    invited = Client()
    invited.get(reverse("curation:invitation", args=[make_call().invitation]))
    assert [signs_up(Client(), "stranger"), signs_up(invited, "invited")] == outcomes


def test_the_owner_sees_who_stores_how_much(owner):
    member = make_member(make_call())
    sizes = [layer_of(picture).scan.size + picture.image.size for picture in make_pictures(member, 2)]
    sizes += [Scan.objects.create(owner=member.user, is_imported=True, size=size).size for size in (5, 7)]
    found = owner.get(reverse("owner:accounts"), {"q": member.user.email}).context["page"]
    assert [(user, user.stored_bytes) for user in found] == [(member.user, sum(sizes))]
    assert owner.get(reverse("owner:site")).context["stored_bytes"] == sum(sizes)


def test_a_failed_job_is_listed_and_can_be_retried(owner, mailoutbox):
    details = {"task": "members.deliver_mail", "arguments": ["a@example.org", "Hello", ""], "lane": "quick"}
    job = Job.objects.create(**details, attempts=8, failed_at=timezone.now(), error="<550 no such user>")
    assert "&lt;550 no such user&gt;" in owner.get(reverse("owner:site")).text
    owner.post(reverse("owner:retry", args=[job.pk]))
    jobs.run_all()
    assert ([mail.subject for mail in mailoutbox], Job.objects.count()) == (["Hello"], 0)


def test_a_locked_out_member_is_signed_out(owner, client_of):
    member = make_user()
    client = client_of(member)
    owner.post(reverse("owner:account", args=[member.pk]), {"quota_gb": ""})
    assert client.get(reverse("members:profile")).status_code == 302


def test_the_owner_appoints_an_organiser_in_the_open(owner):
    call, user = make_call(), make_user()
    url = reverse("owner:appoint", args=[call.slug])
    assert "No account here" in owner.post(url, {"email": "nobody@example.org"}).text
    owner.post(url, {"email": user.email.upper()})
    assert call.memberships.get(user=user).role == Role.ORGANISER
    assert "by the site's owner" in call.log.get().text


def test_two_factor_sign_in_and_the_owners_way_back(owner):
    user, client = make_user(), Client()

    def sign_in(client):
        return client.post(reverse("account_login"), {"login": user.email, "password": PASSWORD}).url

    sign_in(client)
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    secret = client.get(reverse("mfa_activate_totp")).context["form"].secret
    client.post(reverse("mfa_activate_totp"), {"code": f"{totp.hotp_value(secret, int(time.time()) // 30):06}"})
    assert sign_in(Client()) == reverse("mfa_authenticate")
    owner.post(reverse("owner:drop-second-factor", args=[user.pk]))
    assert sign_in(Client()) == "/"


def test_a_reset_link_has_the_public_address_however_the_owner_came_in(owner, settings):
    settings.SITE_URL = "https://club.example.org"
    link = owner.post(reverse("owner:reset-link", args=[make_user().pk])).context["link"]
    assert link.startswith("https://club.example.org/accounts/")


@pytest.mark.parametrize(
    ("above_the_reserve", "notice"), [(-1, "Uploads have stopped"), (2**20, "uploads stop after 1.0"), (2**40, None)]
)
def test_the_owners_page_says_when_the_disk_stops_uploads(owner, monkeypatch, above_the_reserve, notice):
    monkeypatch.setattr(files, "free_bytes", lambda: disk.RESERVE_BYTES + above_the_reserve)
    page = owner.get(reverse("owner:site")).text
    assert notice in page if notice else "nearly full" not in page


def test_a_member_hears_when_the_owner_could_get_into_their_account(owner):
    member = make_user()
    totp.TOTP.activate(member, totp.generate_totp_secret())
    owner.post(reverse("owner:reset-link", args=[member.pk]))
    owner.post(reverse("owner:drop-second-factor", args=[member.pk]))
    second_factor, link = map(str, member.notifications.all())
    assert "resets your password" in link
    assert "two-factor sign-in off" in second_factor
