"""Plays Photocracy through the real pages, by role and label, as people would."""

import re
import time

from playwright.sync_api import expect

PATIENCE_SECONDS = 60


def open_table(host_page, deck_slug, seats, pace="No clock"):
    host_page.goto(f"/decks/{deck_slug}/")
    host_page.get_by_role("link", name="Play with this deck").click()
    host_page.get_by_label("Seats").select_option(str(seats))
    host_page.get_by_label("Pace").select_option(label=pace)
    host_page.get_by_role("button", name="Open the table and invite").click()
    expect(host_page.get_by_role("button", name="Start the game")).to_be_visible()
    return host_page.get_by_label("Link to this table").input_value()


def take_seat(page, url, roll, name=None):
    """`name` is for a guest."""
    page.goto(url)
    if name:
        page.get_by_label("Your name").fill(name)
    page.get_by_label("The roll of film that you invest").fill(roll)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_role("list", name="Players")).to_contain_text("you")


def open_panel(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}"), expanded=False).click()
    return page.get_by_role("region", name=name, exact=True)


def say(page, text):
    open_panel(page, "Chat").get_by_label("Say something").fill(text)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")


def start(host_page):
    """Bots take the empty seats."""
    host_page.get_by_role("button", name="Start the game").click()
    expect(host_page.get_by_role("button", name="Start the game")).to_be_hidden()


def play_to_the_end(pages, look=None):
    """Until every page shows the picked rolls."""
    play_until(pages, lambda: all(is_over(page) for page in pages), look)


def play_until(pages, condition, look=None):
    """`look(page, heading)` is called before a page is answered or passed over."""
    moved_at = time.monotonic()
    while not condition():
        if any(step(page, look) for page in pages):
            moved_at = time.monotonic()
        else:
            assert time.monotonic() - moved_at < PATIENCE_SECONDS, [
                page.get_by_role("main").inner_text() for page in pages
            ]
            pages[0].wait_for_timeout(50)


def is_over(page):
    return page.get_by_role("heading", name="The rolls are picked").is_visible()


def step(page, look=None):
    """Do the one thing that the page asks for, and say whether there was one."""
    heading = page.locator("#heading").inner_text()
    if look:
        look(page, heading)
    if (
        "counts down" in heading
        or "strips turn over" in heading
        or "continues the story" in heading.removesuffix("continues the story?")
        or "is void" in heading
    ):
        _move_on(page)
    elif "Choose" in heading and "shapes" in heading:
        _choose_shapes(page, int(heading.split()[-2]))
    elif "Open the story" in heading:
        page.get_by_role("button", name="Skip", exact=True).click()
    elif "Which of your cards" in heading:
        _choose(page, "Your hand", "Hand in")
    elif "Pick the strip" in heading:
        _choose(page, "The cards that are laid out", "Lay it down")
    elif "Pick your roll" in heading:
        _choose(page, "The rolls that are left", "Take this roll")
    else:
        return False
    return True


def _move_on(page):
    # One button skips the countdown and then moves on, so it does not matter if the count ends first.
    skip, onward, result = (
        page.get_by_role("button", name=name) for name in ["Skip the", "Next round", "See the result"]
    )
    skip.or_(onward).or_(result).click()


def _choose_shapes(page, how_many):
    for shape in page.get_by_role("group", name="The shapes").get_by_role("checkbox").all()[:how_many]:
        shape.check()
    _confirm(page, "Use these shapes")


def _choose(page, group, button):
    # Everybody takes the first: people who agree draw no cards, which makes for a short game.
    page.get_by_role("group", name=group).get_by_role("radio").first.check()
    _confirm(page, button)


def _confirm(page, button):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text("Sending your move")).to_be_hidden()
