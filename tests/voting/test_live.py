from playwright.sync_api import expect

from curation.models import Phase
from tests.factories import make_member
from tests.voting import walk
from tests.voting.club import aside, make_club
from voting import actions
from voting.models import Comment


def test_everybody_sees_each_change_at_once_and_phones_follow_a_meeting(page_of):
    club = make_club(pictures=4, phase=Phase.DISCUSSION)
    first, second, third, _fourth = sorted(club.pictures, key=lambda picture: picture.pk)
    for picture in (first, second, third):
        aside(actions.nominate, club.voters[1], picture)
    make_member(club.call, name="Zoë Quist")
    curator, phone = page_of(club.curator), page_of(club.voters[0], viewport={"width": 360, "height": 700})
    curator.goto(club.url("board"))
    phone.goto(club.url("picture", first))

    # A tick and a half-written comment outlast other people's changes.
    curator.get_by_label(f"Tick {first.code}").check()
    phone.get_by_role("button", name="Support").press("Enter")
    expect(curator.get_by_role("group", name=first.code).get_by_role("button", name="Support 2")).to_be_visible()
    expect(phone.get_by_role("button", name="Support 2")).to_be_focused()
    box = phone.get_by_label("Your comment", exact=True)
    box.fill("Look, @zo")
    curator.get_by_role("button", name="Take in").click()
    expect(phone.get_by_text("1 of 100 in")).to_be_visible()
    expect(box).to_be_focused()
    phone.get_by_role("button", name="@Zoë Quist").click()
    phone.get_by_role("button", name="Comment", exact=True).click()
    expect(phone.get_by_role("article")).to_contain_text("Look, @Zoë Quist")
    expect(box).to_be_empty()
    phone.get_by_text("Edit", exact=True).click()
    phone.get_by_label("Edit your comment").fill("Second thoughts")
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("article")).to_contain_text("edited")
    curator.get_by_role("button", name="Undo").click()
    expect(phone.get_by_text("0 of 100 in")).to_be_visible()

    curator.get_by_role("link", name="Hold a meeting").click()
    curator.get_by_role("button", name="Start the meeting").click()
    phone.get_by_role("link", name="Join the meeting").click()
    phone.get_by_role("button", name="For").click()
    expect(curator.get_by_text("1 hand is up")).to_be_visible()
    expect(curator.get_by_role("button", name="For", exact=True)).to_have_count(0)
    curator.get_by_role("button", name="Count the hands").click()
    expect(phone.get_by_text("1 for, 0 against")).to_be_visible()
    curator.get_by_role("button", name="Next picture").click()
    expect(phone.get_by_role("img", name=walk.PICTURE)).to_have_attribute("alt", f"Picture {second.code}")
    curator.get_by_role("button", name="End the meeting").click()
    expect(phone.get_by_text("No meeting is under way")).to_be_visible()
    assert walk.count_at(curator, "In") == 1


def test_a_comment_is_not_doubled_nor_a_newer_edit_undone_and_a_double_click_acts_once(page_of):
    club = make_club(pictures=3, phase=Phase.DISCUSSION)
    picture, page = club.pictures[0], page_of(club.voters[0])
    page.goto(club.url("picture", picture))
    box, send = page.get_by_label("Your comment", exact=True), page.get_by_role("button", name="Comment", exact=True)

    # It arrives, its answer is lost, and the page is drawn afresh before the second try.
    page.route("**/comment/", lambda route: (route.fetch(), route.abort()), times=1)
    box.fill("Yes")
    send.click()
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_role("article")).to_have_count(1)
    send.click()
    expect(box).to_be_empty()
    assert Comment.objects.count() == 1

    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("Edit your comment").fill("From the laptop")
    phone = page_of(club.voters[0])
    phone.goto(page.url)
    phone.get_by_text("Edit", exact=True).click()
    phone.get_by_label("Edit your comment").fill("From the phone")
    phone.get_by_role("button", name="Save").click()
    expect(page.locator(".said")).to_have_text("From the phone")
    shown = page.locator("[name=shown]")
    held = shown.input_value()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("changed to “From the phone” while your page was open")).to_be_visible()
    expect(shown).not_to_have_value(held)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".said")).to_have_text("From the laptop")

    page.goto(club.url("board"))
    page.get_by_role("button", name="Nominate").first.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.get_by_role("link", name="Out 2")).to_be_visible()
    walk.show_place(page, "Proposed")
    page.get_by_role("button", name="Undo your nomination").click()
    expect(page.get_by_role("link", name="Out 3")).to_be_visible()


def test_a_round_that_was_closed_by_a_slip_is_reopened(page_of):
    club = make_club()
    round, page = aside(club.open), page_of(club.curator)
    page.goto(club.url("rounds"))
    page.get_by_role("button", name="Close the round").click()
    page.get_by_role("button", name="Reopen the round").click()
    expect(page.get_by_role("heading", name="Round 1 is open")).to_be_visible()
    assert club.call.rounds.get().closes_at == round.closes_at
