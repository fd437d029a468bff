"""No test here touches the mouse."""

from playwright.sync_api import expect

from curation.models import Phase
from tests.voting.club import aside, make_club
from tests.voting.walk import PICTURE, look
from voting import actions
from voting.models import Comment, Meeting, Vote

MOST_TABS = 80


def tab_to(control, key="Tab"):
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("control => control === document.activeElement"):
            assert control.evaluate("control => getComputedStyle(control).outlineStyle") != "none"
            return control
        control.page.keyboard.press(key)
    raise AssertionError(f"The keyboard does not reach {control}")


def press(control, key="Enter"):
    tab_to(control).page.keyboard.press(key)


def follow(link):
    with link.page.expect_navigation():
        press(link)


def test_voting_by_keyboard_alone(page_of):
    club = make_club(pictures=3)
    aside(club.open)
    page = page_of(club.voters[0])
    picture = page.get_by_role("img", name=PICTURE)
    page.goto(club.url("rounds"))
    follow(page.get_by_role("link", name="Start voting"))

    expect(picture).to_be_visible()
    first = picture.get_attribute("alt")
    look(page)
    press(page.get_by_role("button", name="Yes", exact=True), "Space")
    expect(page.get_by_text("1 of 3 · 1 yes")).to_be_visible()
    expect(page.get_by_role("button", name="Yes", exact=True)).to_be_focused()

    # The last verdict can still be undone after a reload.
    page.reload()
    expect(page.get_by_text("1 of 3 · 1 yes")).to_be_visible()
    press(page.get_by_role("button", name="Undo “Yes”"))
    expect(picture).to_have_attribute("alt", first)

    tab_to(page.get_by_role("group", name="The picture to vote on"), "Shift+Tab")
    for key in ("n", "ArrowLeft", "y"):
        expect(picture).to_be_visible()
        look(page)
        page.keyboard.press(key)
    review = page.get_by_role("link", name="Review your votes")
    expect(review).to_be_focused()
    expect(page.get_by_text("✓ Saved")).to_be_visible()
    follow(review)
    press(page.get_by_role("group", name=f"Your vote on {first.split()[-1]}").get_by_role("button", name="Yes"))
    expect(page.get_by_text("3 of 3 · 2 yeses")).to_be_visible()
    expect(page.get_by_text("✓ Saved")).to_be_visible()
    assert sorted(Vote.objects.values_list("value", flat=True)) == [0, 1, 1]


def test_the_board_by_keyboard_alone_and_the_focus_outlasts_every_update(page_of):
    club = make_club(pictures=4, phase=Phase.DISCUSSION)
    first, second, third, fourth = sorted(club.pictures, key=lambda picture: picture.pk)
    page, other = page_of(club.curator), page_of(club.voters[0])
    other.goto(club.url("deck"))
    headers = {"Accept": "application/json", "X-CSRFToken": other.locator("body").get_attribute("data-csrf")}
    other.goto("about:blank")

    def meanwhile(name, picture, **data):
        assert other.request.post(club.url(name, picture), form=data, headers=headers).ok

    def button(picture, name):
        return page.get_by_role("group", name=picture.code).get_by_role("button", name=name)

    # A nominated picture leaves the page, and the focus goes on to the next one.
    page.goto(club.url("board"))
    press(button(second, "Nominate"))
    expect(button(third, "Nominate")).to_be_focused()
    meanwhile("nominate", first)
    expect(page.get_by_role("link", name="Proposed 2")).to_be_visible()
    expect(button(third, "Nominate")).to_be_focused()
    meanwhile("nominate", third)
    expect(button(fourth, "Nominate")).to_be_focused()

    follow(page.get_by_role("link", name="Proposed 3"))
    press(button(first, "Object"))
    expect(button(first, "Object 1")).to_have_attribute("aria-pressed", "true")
    meanwhile("stance", first, stance="against")
    expect(button(first, "Object 2")).to_be_focused()
    press(page.get_by_label(f"Tick {second.code}"), "Space")
    expect(page.get_by_text("1 ticked")).to_be_visible()
    tab_to(page.get_by_role("button", name="Take in"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="In 1")).to_be_visible()
    expect(page.get_by_role("button", name="Take in")).to_be_focused()

    follow(page.get_by_role("link", name=f"Picture {third.code}"))
    box = tab_to(page.get_by_label("Your comment", exact=True))
    page.keyboard.type("An ending")
    meanwhile("comment", third, text="A beginning")
    expect(page.get_by_role("article")).to_contain_text("A beginning")
    expect(box).to_be_focused()
    press(page.get_by_role("button", name="Comment", exact=True))
    expect(page.get_by_role("article")).to_have_count(2)
    reply = tab_to(page.get_by_text("Reply", exact=True).last, "Shift+Tab")
    for key in ("Enter", "Tab", "O", "k", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("article")).to_have_count(3)
    expect(reply).to_be_focused()
    assert [comment.text for comment in Comment.objects.all()] == ["A beginning", "An ending", "Ok"]
    assert dict(zip(club.pictures, club.places(), strict=True))[second] == "in"


def test_a_curator_previews_publishes_and_leads_a_meeting_by_keyboard_alone(page_of):
    club = make_club()
    round = aside(club.open)
    aside(club.vote, round, [3, 2, 1, 0, 0])
    aside(actions.close_round, club.curator, round)
    page = page_of(club.curator)
    page.goto(club.url("preview", round))

    threshold = tab_to(page.get_by_label("Threshold"))
    page.keyboard.type("70")
    expect(page.get_by_text("1 in 2 proposed 2 out")).to_be_visible()
    expect(threshold).to_be_focused()
    follow(page.get_by_role("button", name="Publish the result"))
    assert club.places() == ["in", "proposed", "proposed", "out", "out"]

    follow(page.get_by_role("link", name="Hold a meeting"))
    tab_to(page.get_by_role("button", name="Start the meeting"))

    def enter(step):
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=step)).to_be_focused()

    enter("Count the hands")
    enter("Count the hands")
    expect(page.get_by_text("No hand is up yet")).to_be_visible()
    aside(actions.raise_hand, club.voters[0], Meeting.objects.get().picture, True)
    enter("Next picture")
    enter("Count the hands")
