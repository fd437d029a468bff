import re

from playwright.sync_api import expect

from curation.models import Picture
from tests.programs import wait_until
from tests.voting.club import aside, make_club, set_status
from tests.voting.walk import PICTURE, look
from voting import actions
from voting.models import Vote


def on_the_table(page, club):
    code = page.get_by_role("img", name=PICTURE).get_attribute("alt").split()[-1]
    look(page)
    return next(picture for picture in club.pictures if picture.code == code)


def saved_votes(page):
    expect(page.get_by_text("✓ Saved")).to_be_visible()
    return {vote.entry.picture: vote.value for vote in Vote.objects.all()}


def swipe(page, across):
    page.mouse.move(180, 300)
    page.mouse.down()
    page.mouse.move(180 + across, 305, steps=3)
    page.mouse.up()


def test_keys_swipes_undo_zoom_and_the_contact_sheet(page_of):
    club = make_club()
    round, page = aside(club.open), page_of(club.voters[0], viewport={"width": 360, "height": 700})
    slow = []
    page.route("**/*.webp", lambda route: slow.append(route))
    page.goto(round.get_absolute_url(), wait_until="domcontentloaded")

    # Nothing is recorded for a picture that has not shown, however long it takes.
    expect(page.get_by_text("0 of 5")).to_be_visible()
    page.keyboard.press("y")
    page.keyboard.press("y")
    page.get_by_role("button", name="Yes").click(force=True)
    page.unroute("**/*.webp")
    first = on_the_table(page, club)
    assert slow
    assert saved_votes(page) == {}

    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("1 of 5 · 1 yes")).to_be_visible()
    page.keyboard.press("u")
    assert on_the_table(page, club) == first
    assert saved_votes(page) == {}
    swipe(page, -120)
    skipped = on_the_table(page, club)
    page.keyboard.press("s")
    third = on_the_table(page, club)
    page.keyboard.press("z")
    assert page.get_by_role("img", name=PICTURE).bounding_box()["width"] > 700
    swipe(page, 120)  # which pans
    page.keyboard.press("Escape")
    swipe(page, 120)
    assert saved_votes(page) == {first: 0, skipped: None, third: 1}
    for _ in range(2):
        on_the_table(page, club)
        page.keyboard.press("n")
    assert on_the_table(page, club) == skipped
    page.keyboard.press("y")

    page.get_by_role("link", name="Review your votes").click()
    expect(page.get_by_text("5 of 5 · 2 yeses")).to_be_visible()
    page.get_by_role("group", name=f"Your vote on {first.code}").get_by_role("button", name="Yes").click()
    expect(page.get_by_text("5 of 5 · 3 yeses")).to_be_visible()
    assert saved_votes(page)[first] == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_without_a_connection_a_picture_still_zooms_and_the_last_vote_waits(page_of):
    club = make_club(pictures=1)
    round, page = aside(club.open), page_of(club.voters[0], viewport={"width": 360, "height": 700})
    page.goto(round.get_absolute_url())
    picture = on_the_table(page, club)
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.url.endswith(picture.urls["large"])):
        page.keyboard.press("z")
    assert page.get_by_role("img", name=PICTURE).evaluate("image => image.naturalWidth")
    page.keyboard.press("y")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="You have done your share")).to_be_visible()
    assert saved_votes(page) == {picture: 1}


def test_votes_survive_a_dropped_connection_and_a_closed_tab_and_late_ones_are_explained(page_of):
    club = make_club(pictures=8)
    round, page = aside(club.open, marks="stars"), page_of(club.voters[0])
    page.goto(round.get_absolute_url())
    given = {}

    def give(stars):
        given[on_the_table(page, club)] = stars
        page.keyboard.press(str(stars))

    on_the_table(page, club)
    wait_until(
        lambda: page.evaluate("performance.getEntriesByType('resource').filter(r => /webp/.test(r.name)).length > 7")
    )
    page.context.set_offline(True)
    give(5)
    give(2)
    expect(page.get_by_text("Offline: 2 votes kept to send")).to_be_visible()
    page.context.set_offline(False)
    assert saved_votes(page) == given

    # The request arrives and its reply is lost. Then nothing arrives, and the tab is closed.
    page.route("**/votes/", lambda route: (route.fetch(), route.abort()))
    give(4)
    expect(page.get_by_text("Offline: 1 vote kept")).to_be_visible()
    page.route("**/votes/", lambda route: route.abort())
    give(1)
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(round.get_absolute_url())
    assert saved_votes(page) == given
    assert sum(entry.points for entry in round.entries.all()) == 12

    gone = on_the_table(page, club)
    set_status(gone, Picture.Status.WITHDRAWN)
    page.evaluate("dispatchEvent(new Event('online'))")  # any exchange with the server brings the news
    expect(page.get_by_text("That picture has left the call")).to_be_visible()
    assert on_the_table(page, club) != gone

    page.context.set_offline(True)
    page.keyboard.press("3")
    aside(actions.close_round, club.curator, round)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_have_text(re.compile("This round has closed.*Your last vote was not saved"))
    assert Vote.objects.count() == 4


def test_a_double_tap_votes_once_and_undo_forgets_a_vote_that_was_changed_elsewhere(page_of):
    club = make_club()
    round, page = aside(club.open), page_of(club.voters[0])
    page.goto(round.get_absolute_url(), wait_until="networkidle")
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")  # however slow the machine

    first = on_the_table(page, club)
    page.get_by_role("button", name="No").dblclick()
    second = on_the_table(page, club)
    page.keyboard.type("yy")
    assert saved_votes(page) == {first: 0, second: 1}

    aside(actions.cast_votes, round, club.voters[0], {second.pk: 0})
    page.reload()
    expect(page.get_by_text("2 of 5")).to_be_visible()
    page.get_by_role("button", name="Undo “No”").click()
    assert saved_votes(page) == {second: 0}
