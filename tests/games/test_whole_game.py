import json

from playwright.sync_api import expect

from decks.models import Visibility
from games.engines.records import replay
from games.models import Status, Table
from tests.factories import make_edition, make_user
from tests.games import walk
from tests.games.checks import assert_accessible


def test_a_member_a_guest_and_bots_play_from_the_deck_to_a_rematch(page_of):
    deck = make_edition(visibility=Visibility.PUBLIC).deck
    host, screen = page_of(make_user("Ada")), page_of()
    guest = page_of(viewport={"width": 360, "height": 740}, reduced_motion="reduce")

    url = walk.open_table(host, deck.slug, 3)
    host.get_by_role("button", name="Add seats for bots").click()
    expect(host.get_by_role("heading", name="4 seats are free")).to_be_visible()
    walk.take_seat(guest, url, "portra 400", name="<b>Bo</b>")
    expect(guest.get_by_role("heading", name="The game begins when Ada starts it")).to_be_visible()
    assert_accessible(host)
    screen.goto(f"{url}screen/")
    walk.start(host)
    guest.get_by_label("Say something").fill("<i>Good light</i> to all")
    guest.get_by_role("button", name="Send").click()
    expect(host.get_by_role("log")).to_have_text("<b>Bo</b> <i>Good light</i> to all")

    unchecked = {"Which of your cards", "Pick the strip", "card continues"}

    def check_each_step_once(page, heading):
        if page is guest and (steps := {words for words in unchecked if words in heading}):
            assert_accessible(guest)
            unchecked.difference_update(steps)

    walk.play_to_the_end([host, guest], check_each_step_once)
    assert not unchecked
    assert_accessible(host)

    table = Table.objects.get()
    assert table.status is Status.FINISHED
    assert {seat.roll for seat in table.seating if seat.guest} == {"Kodak Portra 400"}
    assert guest.evaluate("document.documentElement.scrollWidth") <= 360
    expect(screen.get_by_role("heading", name="The rolls are picked")).to_be_visible()
    record = guest.request.get(f"{url}record.json").body()
    winner = json.loads(record)["players"][replay(record)["ranking"][0]]
    expect(screen.get_by_role("heading", name=f"{winner} wins!")).to_be_visible()

    host.get_by_role("button", name="Play again").click()
    guest.get_by_role("button", name="Join the rematch").click()
    expect(host.get_by_role("list", name="Players")).to_contain_text("storyteller")
    first, second = ([seat.name for seat in each.seating] for each in [table, Table.objects.get(previous=table)])
    assert second == [*first[1:], first[0]]
