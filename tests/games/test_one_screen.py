"""All that a move needs is on one screen, at any size. One page is resized, and no game is played in it."""

from itertools import cycle

import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import expect

from decks.models import Card
from games.actions import chat_and_lines, playing, seating
from games.models import Pace
from images.models import Image
from tests.factories import make_image
from tests.games.tables import act, fresh, keep_seats, play_to, play_until, started_table, state_of, waiting_table
from tests.games.walk import open_panel

SIZES = [(360, 640), (844, 390), (768, 1024), (1280, 860), (1920, 1080)]
SHAPES = [(3, 2), (2, 3), (3, 2), (1, 1)]
LONGEST_SENTENCE = ("By morning the river had taken the road. " * 4)[:140].strip()
PHOTOGRAPHS_SHARE = 0.6  # of the screen, for the storyline and the cards

FAULTS = """async ([needed, share]) => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
    const faults = [];
    const fault = (what, node) => faults.push(`${what}: ${node.outerHTML.slice(0, 90)}`);
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

    for (const [selector, count] of Object.entries(needed)) {
        if (all(selector).length !== count) faults.push(`${all(selector).length} of ${count} ${selector}`);
        for (const node of all(selector)) {
            const { left, top, right, bottom } = node.getBoundingClientRect();
            const points = [left + 5, right - 5].flatMap((x) => [top + 5, bottom - 5].map((y) => [x, y]));
            if (!points.every((point) => node.contains(document.elementFromPoint(...point)))) fault("covered", node);
        }
    }
    for (const node of all(".tools button, .prompt :is(button, input), #board :is(input, button)")) {
        const { width, height } = node.getBoundingClientRect();
        if (Math.min(width, height) < 43.5) fault("a small target", node);
    }
    for (const node of all("#table *")) {
        const hasText = [...node.childNodes].some((child) => child.data?.trim());
        if (hasText && parseFloat(getComputedStyle(node).fontSize) < 12) fault("small type", node);
    }
    const { height } = document.querySelector(".play").getBoundingClientRect();
    if (height < share * innerHeight) faults.push(`only ${height} px for the photographs`);
    return faults;
}"""


@pytest.fixture
def edition(edition):
    """With landscape, upright and square pictures, and enough for any table."""
    for number in range(71, 85):
        Card.objects.create(edition=edition, number=number, image=make_image()).films.add(edition.films.first())
    for image, (width, height) in zip(edition.cards.values_list("image", flat=True), cycle(SHAPES)):
        Image.objects.filter(pk=image).update(width=width, height=height)
    return edition


def open_at(page_of, table, user):
    page = page_of(user, reduced_motion="reduce")
    page.route(
        lambda url: url.endswith((".webp", ".jpg")), lambda route: route.fulfill(path=finders.find("placeholder.webp"))
    )
    page.goto(table.get_absolute_url())
    return page


def assert_on_one_screen(page, heading, needed, share=PHOTOGRAPHS_SHARE):
    """`needed` has how many of each selector's elements must be wholly in sight."""
    expect(page.locator("#heading")).to_contain_text(heading)
    faults = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        faults[width] = page.evaluate(FAULTS, [{"#heading": 1, **needed}, share])
    assert not any(faults.values()), (heading, faults)


@pytest.mark.parametrize("players", [3, 7])
def test_photocracy(page_of, edition, members, players):
    table = started_table(edition, members[:players], pace=Pace.EASY, shows_sentences=True)
    table = keep_seats(play_until(table, lambda state: len(state.rounds) == 2))
    state = state_of(table)
    for number, card in [(state.rounds[-1].owner, state.storyline[-1]), (0, state.storyline[0])]:
        act(table, chat_and_lines.write_line, table.seating[number].user, card, LONGEST_SENTENCE, "key")
    page = open_at(page_of, table, table.seating[0].user)
    always = {".seat": players, "#clock": 1, ".film li:nth-last-child(2) img": 1, "#actions .primary": 1}

    hand = {"#board li:has(input)": len(state.hands[0]), "#actions input": 1, ".to-move": players - 1}
    assert_on_one_screen(page, "Which of your cards", always | hand)
    open_panel(page, "This table").get_by_role("button", name="See the last round again").click()
    assert_on_one_screen(page, "card continues", always | {".lit > li": 1, ".telling > *": 2})

    for number in table.to_move:
        hand_in = {"kind": "hand_in", "card": state.hands[number][0]}
        act(table, playing.make_move, table.seating[number].user, 5, hand_in, "key", LONGEST_SENTENCE)
    page.reload()
    page.get_by_role("radio").first.check()
    candidates = {"#board li:has(input):has(.strip):has(.sentence)": players - 1, ".quoting:has(q)": 1}
    assert_on_one_screen(page, "Pick the strip", always | candidates)

    page.goto(f"{table.get_absolute_url()}screen/")
    assert_on_one_screen(page, "Waiting for", {".seat": players, "#clock": 1, "#board li:has(.strip)": players - 1})

    [winner] = play_to(table, "pick").to_move
    page = open_at(page_of, table, table.seating[winner].user)
    assert_on_one_screen(page, "Pick your roll", always | {".rolls li": players, ".result li:first-child": 1})


def test_the_longest_hand_and_the_notice_of_a_stand_in(page_of, socket_of, edition, members):
    table = keep_seats(play_to(started_table(edition, members, pace=Pace.EASY), "hand_in"))
    while len((state := state_of(table)).hands[6]) < 12:  # all others agree, and seat 6 backs its own losing card
        state = state_of(play_to(table, "choose"))
        liked = next(card for card in state.shown if card != state.played[6])
        for number, seat in enumerate(table.seating):
            vote = {"kind": "choose", "card": state.played[6] if number == 6 else liked}
            act(table, playing.make_move, seat.user, table.game.engine.turn(state), vote, "key")
    page = open_at(page_of, table, table.seating[6].user)
    assert_on_one_screen(page, "Which of your cards", {"#board li:has(input)": 12})

    act(table, seating.leave, table.seating[6].user)
    socket_of(table, table.seating[0].user).ask("back")
    expect(page.get_by_text("A bot is playing for you")).to_be_visible()
    assert_on_one_screen(page, "Waiting for", {"#absence .notice": 1, "#board li": 11, ".away": 1}, share=0.5)


@pytest.mark.parametrize("players", [2, 4])
def test_wind_the_film(page_of, edition, members, players):
    table = keep_seats(started_table(edition, members[:players], game="wind-the-film", pace=Pace.EASY))
    page = open_at(page_of, table, table.seating[0].user)
    always = {".seat": players, "#clock": 1, ".glance li": players + 3, "#actions .primary": 1}
    grid = {".offer .spot": 12 if players == 2 else 16, ".negatives .spot": 5}
    assert_on_one_screen(page, "Take one to three", always | grid)

    act(table, playing.make_move, table.seating[0].user, 0, {"kind": "take", "row": 0, "side": "left", "count": 3}, "k")
    page.reload()
    assert_on_one_screen(page, "Wind the film", always | {".negatives .spot": 8, ".fate": 3})


def test_the_start_covers_no_qr_code(page_of, public_edition, members):
    table = fresh(waiting_table(public_edition, members[:1], size=3, allows_guests=True))
    page = open_at(page_of, table, members[0])
    assert_on_one_screen(page, "2 seats are free", {".invitation img": 1, "#actions .primary": 1}, share=0.5)
