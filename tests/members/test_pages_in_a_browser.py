from datetime import UTC, datetime

from playwright.sync_api import expect

from curation.models import Role
from tests.factories import make_call, make_member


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
