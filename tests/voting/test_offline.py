"""The light table on a poor line, and on none."""

from playwright.sync_api import expect

from curation.models import Picture
from images.models import Image
from tests.programs import wait_until
from tests.voting.club import aside, make_club, set_status
from tests.voting.test_light_table import on_the_table, saved_votes
from tests.voting.walk import PICTURE
from voting import actions

PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 3}
COPIED = """async () => {
  const copies = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return copies.flat().map(({ url }) => new URL(url).pathname);
}"""
WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).filter(({ active }) => active).length"


def copied_pictures(page):
    return {address for address in page.evaluate(COPIED) if address.endswith(".webp")}


def open_until_copied(page, address, pictures):
    page.goto(address)
    wait_until(lambda: len(copied_pictures(page)) >= pictures and address in page.evaluate(COPIED))
    wait_until(lambda: page.evaluate(WORKERS))


def test_fifty_votes_and_two_reloads_while_the_site_is_down(page_of, site):
    club = make_club(pictures=65)
    round, page, given = aside(club.open, votes_each=None), page_of(club.voters[0], **PHONE), {}

    def vote(times):
        for _ in range(times):
            picture = on_the_table(page, club)
            assert picture not in given
            given[picture] = len(given) % 2
            page.keyboard.press("ny"[given[picture]])

    open_until_copied(page, club.url("light-table", round), 60)
    assert copied_pictures(page) < {picture.urls["medium"] for picture in club.pictures}
    vote(1)
    assert saved_votes(page) == given

    site.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    vote(25)
    waiting = on_the_table(page, club)
    assert "default-src 'self'" in page.reload().headers["content-security-policy"]
    assert on_the_table(page, club) == waiting
    expect(page.get_by_text("26 of 65 · 13 yeses")).to_be_visible()

    # A change of mind across a reload comes after the vote that it changes.
    page.keyboard.press("u")
    changed = on_the_table(page, club)
    assert given[changed] == 1
    page.keyboard.press("n")
    given[changed] = 0
    vote(25)
    page.reload()
    expect(page.get_by_text("51 of 65")).to_be_visible()

    site.start()
    assert saved_votes(page) == given
    wait_until(lambda: page.get_by_role("img", name=PICTURE).count())
    vote(1)
    assert len(saved_votes(page)) == 52


def test_the_first_picture_needs_no_reply_and_has_the_line_to_itself(page_of):
    club = make_club(pictures=14)
    round, page = aside(club.open), page_of(club.voters[0], service_workers="block", **PHONE)
    for picture in club.pictures:
        Image.objects.filter(pk=picture.image_id).update(width=2000, height=3000)
    pictures, exchanges = [], []
    page.route("**/*.webp", lambda route: pictures.append(route))
    page.route("**/votes/", lambda route: exchanges.append(route))
    page.goto(club.url("light-table", round), wait_until="domcontentloaded")
    wait_until(lambda: page.evaluate("true") and exchanges)
    [first] = pictures
    assert "wanted_reserve" not in exchanges[0].request.post_data_json
    first.continue_()
    assert first.request.url.endswith(on_the_table(page, club).urls["medium"])


def test_the_reserve_serves_where_no_copy_can_be_kept(page_of):
    club = make_club(pictures=13)
    round, page = aside(club.open), page_of(club.voters[0])
    page.add_init_script("delete window.caches; delete Navigator.prototype.serviceWorker")  # as over plain HTTP
    page.goto(club.url("light-table", round), wait_until="networkidle")
    page.context.set_offline(True)
    given = {}
    for _ in club.pictures:
        given[on_the_table(page, club)] = 1
        page.keyboard.press("y")
    page.context.set_offline(False)
    assert saved_votes(page) == given == dict.fromkeys(club.pictures, 1)


def test_the_copy_loses_what_needs_no_vote_and_goes_with_its_round_or_its_voter(page_of):
    club = make_club(pictures=13)
    round, page = aside(club.open), page_of(club.voters[0], **PHONE)
    address = club.url("light-table", round)
    open_until_copied(page, address, 13)
    page.goto("/")
    withdrawn, judged_elsewhere, *others = club.pictures
    set_status(withdrawn, Picture.Status.WITHDRAWN)
    aside(actions.cast_votes, round, club.voters[0], {judged_elsewhere.pk: 1})
    page.goto(address)
    wait_until(lambda: copied_pictures(page) == {picture.urls["medium"] for picture in others})

    page.context.route(f"**{address}", lambda route: route.fulfill(status=502))  # a proxy, whose site is down
    assert page.reload().ok
    assert not page.locator("#first").count()
    page.context.unroute_all()
    page.reload()
    assert page.locator("#first").count()

    seen = on_the_table(page, club)
    page.keyboard.press("y")
    saved_votes(page)
    page.goto("/accounts/logout/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    wait_until(lambda: not page.evaluate(COPIED) and not page.evaluate(WORKERS))
    assert str(seen.pk) not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert page.evaluate("async (address) => (await fetch(address)).redirected", seen.urls["medium"])

    page.context.add_cookies(page_of(club.voters[1]).context.cookies())
    open_until_copied(page, address, 12)
    page.goto("/")
    aside(actions.close_round, club.curator, round)
    page.goto(address)
    expect(page.locator("#light-table")).to_have_count(0)
    assert not page.evaluate(COPIED)
