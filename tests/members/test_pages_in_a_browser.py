from datetime import UTC, datetime

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.urls import reverse
from playwright.sync_api import expect

from curation.models import Role
from members.models import Policy, User
from tests.factories import PASSWORD, make_call, make_member, make_user


def test_a_phone_shows_a_stranger_their_own_time_and_a_member_their_tab(page_of):
    call = make_call(deadline=datetime(2099, 7, 1, 22, 59, tzinfo=UTC))
    phone = {"viewport": {"width": 360, "height": 640}, "timezone_id": "Asia/Tokyo", "locale": "en-GB"}
    stranger = page_of(**phone)
    stranger.goto(f"/invitations/{call.invitation}/")
    expect(stranger.locator("time").first).to_contain_text("2 Jul 2099")

    organiser = page_of(make_member(call, Role.ORGANISER), **phone)
    organiser.goto(f"/calls/{call.slug}/settings/")
    expect(organiser.get_by_role("link", name="Settings")).to_be_in_viewport(ratio=0.9)
    expect(organiser.locator("time").first).to_contain_text("22:59 UTC")  # as their profile says


def test_turning_two_factors_off_frees_somebody_who_is_at_the_prompt(page_of, client_of):
    user, page = make_user(), page_of()
    TOTP.activate(user, generate_totp_secret())

    def sign_in():
        page.locator("[name=login]").fill(user.email)
        page.locator("[name=password]").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()

    page.goto(reverse("account_login"))
    sign_in()
    page.locator("[name=code]").fill("123456")
    client_of(make_user(is_owner=True)).post(reverse("owner:drop-second-factor", args=[user.pk]))
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("status")).to_contain_text("Your password alone")
    sign_in()
    expect(page.get_by_title("Your profile")).to_be_visible()


def test_a_form_that_was_left_open_undoes_no_newer_change(page_of):
    owner, member = make_user(is_owner=True), make_user()
    page = page_of(owner)

    def save():
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("status")).to_contain_text("saved")

    page.goto(reverse("members:profile"))
    User.objects.filter(pk=owner.pk).update(time_zone="Asia/Tokyo")
    page.get_by_label("Your name").fill("Renamed")
    save()
    page.goto(reverse("members:notifications"))
    User.objects.filter(pk=owner.pk).update(notified_on_site=False)
    save()
    owner.refresh_from_db()
    assert (owner.display_name, owner.time_zone, owner.notified_on_site) == ("Renamed", "Asia/Tokyo", False)

    page.goto(reverse("owner:site"))
    Policy.objects.create(signing_up=Policy.SigningUp.NOBODY)
    page.get_by_label("Storage").fill("7")
    save()
    assert Policy.objects.values_list("signing_up", "quota_gb").get() == ("nobody", 7)

    page.goto(reverse("owner:account", args=[member.pk]))
    User.objects.filter(pk=member.pk).update(is_active=False)
    page.get_by_label("Storage").fill("9")
    save()
    member.refresh_from_db()
    assert (member.is_active, member.quota_gb) == (False, 9)
