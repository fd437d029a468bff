"""The evening's moment, step by step on a clock that the test winds, and what calls a player to their move."""

import io

from PIL import Image
from playwright.sync_api import expect

from games import queries
from games.actions import playing
from games.models import Pace
from tests.games.tables import act, keep_seats, move, play_to, started_table, state_of
from tests.games.walk import open_panel

LISTEN = """
    window.heard = [];
    speechSynthesis.speak = ({ text }) => heard.push(text);
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { heard.push("note"); start.call(this, at); };
    window.moved = [];
    addEventListener("animationstart", ({ animationName }) => moved.push(animationName));
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) { moved.push("flight"); return animate.apply(this, how); };
"""


def test_a_reveal_keeps_its_secret_until_it_is_told_and_ends_although_one_is_chatting(
    page_of, socket_of, edition, members
):
    edition.cards.update(photographer="Russell Lee")
    table = keep_seats(play_to(started_table(edition, members[:4], pace=Pace.EASY), "hand_in"))
    winner = state_of(table).hands[1][0]
    act(table, playing.make_move, table.seating[1].user, 1, {"kind": "hand_in", "card": winner}, "key", "Night fell")
    move(table, 2)
    page, still = page_of(table.seating[2].user), page_of(table.seating[0].user, reduced_motion="reduce")
    page.clock.install()
    for each in [page, still]:
        each.add_init_script(LISTEN)
        each.goto(table.get_absolute_url())
    heading, film = page.locator("#heading"), page.get_by_role("region", name="The storyline")
    settings = open_panel(page, "This table")
    for choice in ["Sound a chime", "Read winning sentences aloud"]:
        settings.get_by_label(choice).check()
    expect(page).to_have_title("Night Trains · Photocracy")
    page.evaluate("heard.length = 0")

    last = socket_of(table, table.seating[3].user)
    last.until(bool)
    last.move()
    expect(page).to_have_title("● Your move · Night Trains · Photocracy")
    assert set(page.evaluate("heard.splice(0)")) == {"note"}
    settings.get_by_label("Say so in the tab’s title").uncheck()
    expect(page).to_have_title("Night Trains · Photocracy")
    page.wait_for_function("() => moved.includes('turn-up')")
    delays = page.get_by_role("radio").evaluate_all(
        "all => all.map(one => getComputedStyle(one.parentNode).animationDelay)"
    )
    assert len(delays) == 3
    assert len(set(delays)) == 1  # the candidates turn over together

    open_panel(page, "Chat").get_by_label("Say something").focus()
    vote = {"kind": "choose", "card": winner}
    for number in range(3):
        act(table, playing.make_move, table.seating[number].user, 2, vote, "vote")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    last.move(vote)
    expect(heading).to_contain_text("counts down")
    expect(page.locator(".countdown")).to_have_text("3")
    page.clock.run_for(2000)
    expect(page.get_by_role("list", name="Strips for this card").get_by_role("listitem")).to_have_count(3)
    expect(film.get_by_role("img")).to_have_count(1)
    assert "Night fell" not in page.content() + str(page.evaluate("heard"))

    page.clock.run_for(2000)
    for each in [page, still]:
        expect(each.get_by_role("blockquote")).to_have_text("Night fell")
        expect(each.get_by_text("Photograph by Russell Lee")).to_be_visible()
    expect(film.get_by_role("img")).to_have_count(2)
    assert "Night fell" in page.evaluate("heard")
    assert "flight" in page.evaluate("moved")
    assert still.evaluate("[...moved, ...heard]") == []

    page.clock.run_for(6000)
    expect(heading).to_have_text("Which of your cards continues the story?")
    expect(page.get_by_label("Say something")).to_be_focused()
    expect(open_panel(page, "Story").get_by_role("blockquote")).to_have_text("Night fell")


def test_a_storyteller_among_bots_has_time_to_open_and_may_change_the_line(page_of, edition, members):
    table = started_table(edition, members[:3])
    table.seats.exclude(number=0).update(is_bot=True, user=None, given_name="Bot")
    page = page_of(table.seating[0].user, reduced_motion="reduce")
    page.goto(table.get_absolute_url())
    page.get_by_role("button", name="Use these shapes").click()
    expect(page.get_by_role("img", name="2 of 2 cards are in")).to_be_visible()
    page.get_by_label("The opening line").fill("Once")
    page.keyboard.press("Enter")
    expect(page.locator("#heading")).to_contain_text("Pick the strip")

    story = open_panel(page, "Story")
    story.get_by_role("button", name="Change your line").click()
    page.keyboard.press("End")
    page.keyboard.type(" more\n")
    expect(story.get_by_role("blockquote")).to_have_text("Once more")
    assert list(queries.story_words(table).lines.values()) == ["Once more"]


def test_cards_have_the_decks_own_border_edge_print_and_back(page_of, edition, members):
    table = play_to(started_table(edition, members[:3]), "hand_in")
    edition.colour, edition.white_border, edition.names_photographers = "#103070", True, True
    edition.save()
    edition.cards.update(photographer="Russell Lee")
    opening = queries.cards(table)[state_of(table).storyline[0]]
    page = page_of(members[3])
    with page.expect_response("**/back.jpg") as fetched:
        page.goto(move(table, 1).get_absolute_url())

    expect(page.locator(".card")).to_have_css("background-color", "rgb(246, 244, 239)")
    printed = [opening.films.get().short_name, "Russell Lee", str(opening.number)]
    assert page.locator(".edge-print").inner_text().splitlines() == printed
    back = Image.open(io.BytesIO(fetched.value.body()))
    assert all(abs(got - wanted) < 6 for got, wanted in zip(back.getpixel((8, 450)), [16, 48, 112], strict=True))
