from playwright.sync_api import expect

from decks.models import Visibility
from games.engines.records import replay
from games.models import Table
from tests.factories import make_edition, make_user
from tests.games import tables
from tests.games.checks import assert_accessible
from tests.games.walk import open_panel, start
from tests.games.wind_the_film import walk

PHONE = {"width": 360, "height": 740}


def test_two_people_and_a_bot_play_a_whole_game_with_a_reload_in_the_middle(page_of):
    deck = make_edition(cards=72, visibility=Visibility.PUBLIC).deck
    host, guest = page_of(make_user("Ada")), page_of(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    players = [host, guest]
    host.goto(f"/decks/{deck.slug}/play/")
    host.get_by_role("link", name="Wind the Film").click()
    expect(host.get_by_text("This deck has 72 cards")).to_be_visible()
    host.get_by_role("button", name="Open the table and invite").click()
    guest.goto(url := host.get_by_label("Link to this table").input_value())
    guest.get_by_label("Your name").fill("Bo")
    guest.get_by_role("button", name="Take a seat").click()
    expect(guest.get_by_role("heading", name="You have a seat")).to_be_visible()
    start(host)
    table = tables.keep_seats(Table.objects.get())

    walk.play_until(players, lambda: walk.asks(host, "Wind the film, then"))
    expect(host.get_by_text("The marked cards go to your sets")).to_be_visible()
    assert_accessible(host)
    wind_by_keyboard_and_by_drag(host)
    walk.play_until(players, lambda: walk.asks(guest, "Wind the film, then"))
    assert guest.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    wind_by_tap(guest)

    walk.play_until(players, lambda: guest.get_by_text("Sunset", exact=True).is_visible())
    walk.play_until(players, lambda: walk.asks(guest, "Wind the film, then"))
    assert_accessible(guest)
    held = walk.cards_in_hand(guest)
    guest.reload()
    expect(guest.get_by_role("heading", name="Wind the film, then")).to_be_visible()
    assert walk.cards_in_hand(guest) == held
    walk.play_until(players, lambda: all(map(walk.is_over, players)))

    scores = replay(guest.request.get(f"{url}record.json").body())["scores"]
    totals = guest.get_by_role("row", name="Total").get_by_role("cell").all_inner_texts()
    assert [int(total.replace("−", "-")) for total in totals] == sorted(scores, reverse=True)
    expect(guest.get_by_role("heading", name="Ada’s album")).to_be_visible()
    assert guest.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(guest)
    assert table.moves.filter(by_bot=True).values("seat").distinct().count() == 1


def wind_by_keyboard_and_by_drag(page):
    *front, third, second, last = held = walk.cards_in_hand(page)
    walk.hand(page).last.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert walk.cards_in_hand(page) == [*front, last, third, second]
    page.get_by_role("button", name="Unwind").click()
    assert walk.cards_in_hand(page) == held
    walk.hand(page).last.drag_to(walk.hand(page).first)
    assert walk.cards_in_hand(page) == [last, *held[:-1]]
    play_what_is_shown(page)


def wind_by_tap(page):
    first, *middle, last = walk.cards_in_hand(page)
    walk.hand(page).last.tap()
    walk.hand(page).nth(1).tap()
    assert walk.cards_in_hand(page) == [first, last, *middle]
    play_what_is_shown(page)


def play_what_is_shown(page):
    held = walk.cards_in_hand(page)
    leaving, spoilt = (page.get_by_role("button", name=name).count() for name in ["will lie", "will lie face down"])
    walk.commit(page, "Play")
    assert walk.cards_in_hand(page) == held[:-leaving]
    own_album = open_panel(page, "Albums").get_by_role("list").first
    assert own_album.get_by_role("link").count() >= leaving
    assert own_album.get_by_role("link", name="face down").count() >= spoilt
    page.keyboard.press("Escape")
