"""Plays Wind the Film through the real pages, by role and label, as people would."""

import re
import time

from playwright.sync_api import expect

from tests.games.walk import PATIENCE_SECONDS


def hand(page):
    return page.get_by_role("list", name="Your hand").get_by_role("button")


def cards_in_hand(page):
    return [name.split(",")[0] for name in hand(page).evaluate_all("cards => cards.map(card => card.ariaLabel)")]


def asks(page, words):
    return page.get_by_role("heading", name=words).is_visible()


def is_over(page):
    return page.get_by_role("table", name="The final score").is_visible()


def choose_most(page):
    """As many cards as may be taken from the left of the first row that has any."""
    rows = page.get_by_role("group", name=re.compile(r"^Row")).filter(has=page.get_by_role("button"))
    for card in rows.first.get_by_role("button").all()[:3]:
        card.click()


def commit(page, verb):
    page.get_by_role("button", name=re.compile(rf"^{verb} \d card")).click()
    expect(page.get_by_text("Sending your move")).to_be_hidden()


def step(page):
    """Do the one thing that the page asks for, and say whether there was one."""
    if asks(page, "Take one to three"):
        choose_most(page)
        commit(page, "Take")
    elif asks(page, "Wind the film, then"):
        commit(page, "Play")
    else:
        return False
    return True


def play_until(pages, condition):
    """The condition is looked at before every move."""
    moved_at = time.monotonic()
    while True:
        asked = [page for page in pages if asks(page, re.compile("Take one to three|Wind the film, then"))]
        if condition():
            return
        if asked and step(asked[0]):
            moved_at = time.monotonic()
        else:
            assert time.monotonic() - moved_at < PATIENCE_SECONDS, [page.inner_text("main") for page in pages]
            pages[0].wait_for_timeout(50)
