"""Every kind of move with nothing but key presses, while the other players' moves keep bringing new snapshots."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders
from playwright.sync_api import expect

from games.actions import hosting, seating
from games.engines.wind_the_film.moves import Side, Take
from games.identity import Person
from games.models import Table
from tests.games.checks import assert_accessible, press, tab_to
from tests.games.tables import act, fresh, keep_seats, play_to, started_table, state_of


def open_at(page_of, table, number):
    page = page_of(table.seating[number].user, reduced_motion="reduce")
    page.goto(table.get_absolute_url())
    return page


def expect_prompt(page, words):
    """The focus rests on the prompt whenever what had it is gone."""
    expect(page.get_by_role("heading", name=words)).to_be_focused()


def move_at(socket, turn, move=None):
    socket.until(lambda snapshot: snapshot["turn"] == turn)
    assert socket.move(move)["type"] == "done"


def test_photocracy(page_of, socket_of, edition, members):
    table = keep_seats(started_table(edition, members[:3]))
    first, second, third = (
        open_at(page_of, table, 0),
        open_at(page_of, table, 1),
        socket_of(table, table.seating[2].user),
    )

    for shape in ["Circle", "Moon"]:
        tab_to(first, first.get_by_role("checkbox", name=shape))
        press(first, "Space")
    press(first, "Enter")
    expect_prompt(first, "Open the story")
    press(first, "Tab", "O", "h", "Enter")
    expect_prompt(first, "Waiting for")
    expect(second.get_by_role("region", name="The storyline")).to_have_text("Oh")
    assert state_of(table).shapes == (1, 4)

    hand = second.get_by_role("radio")
    tab_to(second, hand.first)
    press(second, "ArrowRight")
    move_at(third, 1)
    expect(second.get_by_text("to move")).to_have_count(1)
    expect(hand.nth(1)).to_be_focused()
    press(second, "Tab", "Enter")
    expect(second.get_by_role("dialog")).to_be_visible()
    assert_accessible(second)
    press(second, "Escape", "Shift+Tab")
    held = state_of(table).hands[1]
    press(second, "Enter")
    expect_prompt(second, "Pick the strip")
    assert state_of(table).played[1] == held[1]

    for page in [first, second]:
        expect_prompt(page, "Pick the strip")
        tab_to(page, page.get_by_role("radio").first)
        press(page, "Space", "Enter")
        expect_prompt(page, "Waiting for")
    move_at(third, 2)
    expect_prompt(first, "card continues the story")
    tab_to(first, first.get_by_role("button", name="Next round"))
    press(first, "Enter")
    expect_prompt(first, "Which of your cards")

    winner = state_of(play_to(table, "pick")).ranking[0]
    page = open_at(page_of, table, winner)
    tab_to(page, page.get_by_role("radio").first)
    press(page, "ArrowRight", "Enter")
    expect_prompt(page, "is picking a roll")
    assert state_of(table).picks == (1,)

    page.goto(f"{play_to(fresh(table), 'over').get_absolute_url()}replay/")
    tab_to(page, page.get_by_role("slider"))
    press(page, "ArrowRight")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(page.get_by_role("slider")).to_be_focused()


def test_wind_the_film(page_of, socket_of, edition, members):
    table = seating.open_table(Table(edition=edition, game_slug="wind-the-film", size=2), Person(members[0].pk), "")
    act(table, seating.sit, members[1], "")
    table = keep_seats(act(table, hosting.start, members[0]))
    page, other = open_at(page_of, table, 0), socket_of(table, table.seating[1].user)
    grid, hand = page.get_by_role("group", name="The grid"), page.get_by_role("list", name="Your hand")

    tab_to(page, grid.get_by_role("button").first)
    press(page, "ArrowDown", "ArrowRight", "Space", "Tab")
    expect(page.get_by_role("button", name="Other end")).to_be_focused()
    press(page, "Enter", "Tab", "Enter")
    expect_prompt(page, "Wind the film, then play 3 cards")

    tab_to(page, hand.get_by_role("button").last)
    press(page, "Home", "Escape")
    expect(page.get_by_role("button", name="Unwind")).to_be_hidden()
    tab_to(page, hand.get_by_role("button").last)
    press(page, "ArrowLeft", "ArrowLeft")
    tab_to(page, page.get_by_role("button", name="Play 3 cards"))
    press(page, "Enter")
    expect_prompt(page, "is taking cards")
    [turn] = state_of(table).turns
    assert (turn.take, turn.wind) == (Take(1, Side.RIGHT, 3), (7, 5))
    expect(page.get_by_text(re.compile(r"Last turn: sets \+\d · new colours \+\d"))).to_be_visible()

    tab_to(page, hand.get_by_role("button").first)
    press(page, "Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Escape")
    move_at(other, 2, {"kind": "take", "row": 0, "side": "left", "count": 1})
    move_at(other, 3, {"kind": "play", "wind": None})
    expect(page.get_by_role("heading", name="Take one to three")).to_be_visible()
    expect(hand.get_by_role("button").first).to_be_focused()


def test_the_focus_stays_on_an_item_when_another_is_drawn_before_it(browser):
    """As when a new set begins in an album that somebody is looking through."""
    page = browser.new_page()
    focused = page.evaluate(
        """async (source) => {
            const { draw, h } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
            const show = (...keys) => draw(document.body, keys.map((key) => h("button", { key }, key)), ".");
            show("B", "C");
            document.querySelector("button").focus();
            show("A", "B", "C");
            return [document.activeElement.textContent, document.body.textContent];
        }""",
        Path(finders.find("js/games/dom.js")).read_text(),
    )
    page.close()
    assert focused == ["B", "ABC."]
