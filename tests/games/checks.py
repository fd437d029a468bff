"""What every state of a table's page has to hold."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MOST_TABS = 40


def assert_accessible(page):
    # Half-way through fading in, text has too little contrast.
    page.evaluate("Promise.allSettled(document.getAnimations().map(animation => animation.finished))")
    violations = Axe().run(page).response["violations"]
    assert not [(found["id"], found["nodes"][0]["html"]) for found in violations]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def tab_to(page, target):
    """From wherever the focus is, with the Tab key alone."""
    expect(target).to_be_enabled()
    for _ in range(MOST_TABS):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
