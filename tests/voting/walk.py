"""The vote and the discussion, through the real pages, as a person finds things: by role and label."""

import re

from playwright.sync_api import expect

PICTURE = re.compile(r"^Picture \d{4}")


def look(page):
    """A second passes on the light table, which takes no verdict on a picture that has only just appeared."""
    page.evaluate("() => { const now = performance.now.bind(performance); performance.now = () => now() + 1000; }")


def open_tab(page, slug, name):
    page.goto(f"/calls/{slug}/")
    page.get_by_role("navigation", name="This call").get_by_role("link", name=name, exact=True).click()


def open_the_vote(curator_page, slug):
    open_tab(curator_page, slug, "Vote")
    curator_page.get_by_role("button", name="Open the round").click()
    expect(curator_page.get_by_role("heading", name=re.compile(r"Round \d+ is open"))).to_be_visible()


def vote_on_everything(page, slug, say_yes):
    """`say_yes` is asked with 0, 1, 2 and so on. Returns the number of votes, once all are saved."""
    open_tab(page, slug, "Vote")
    start = page.get_by_role("link", name=re.compile("Start voting|Carry on voting"))
    expect(page.get_by_role("heading", name=re.compile(r"Round \d+ is open"))).to_be_visible()
    page.wait_for_load_state()
    if not start.count():
        return 0
    start.click()
    picture = page.get_by_role("img", name=PICTURE)
    finished = page.get_by_role("heading", name="You have done your share")
    votes = 0
    while True:
        picture.or_(finished).wait_for()
        if finished.is_visible():
            expect(page.get_by_role("status").filter(has_text="✓ Saved")).to_be_visible()
            return votes
        look(page)
        page.keyboard.press("y" if say_yes(votes) else "n")
        votes += 1


def close_and_publish(curator_page, slug):
    open_tab(curator_page, slug, "Vote")
    close = curator_page.get_by_role("button", name="Close the round")
    preview = curator_page.get_by_role("link", name="Preview the outcome")
    close.or_(preview).wait_for()
    if close.is_visible():
        close.click()
    preview.click()
    curator_page.get_by_role("button", name="Publish the result").click()
    expect(curator_page.get_by_role("navigation", name="The board")).to_be_visible()


def count_at(page, place):
    return int(_place(page, place).inner_text().split()[-1])


def _place(page, place):
    return page.get_by_role("navigation", name="The board").get_by_role("link", name=re.compile(rf"^{place} \d+"))


def show_place(page, place):
    _place(page, place).click()
    expect(_place(page, place)).to_have_attribute("aria-current", "true")
    page.wait_for_load_state()


def nominate_and_comment(page, slug, text):
    """Nominates the best picture that is out. Where none is, it comments on one that is proposed, or in."""
    open_tab(page, slug, "Board")
    place = next(place for place in ("Out", "Proposed", "In") if count_at(page, place))
    show_place(page, place)
    page.get_by_role("link", name=PICTURE).first.click()
    page.get_by_label("Your comment", exact=True).wait_for()
    page.wait_for_load_state()
    if place == "Out":
        page.get_by_role("button", name="Nominate").click()
        expect(page.get_by_role("status").filter(has_text="Proposed")).to_be_visible()
    page.get_by_label("Your comment", exact=True).fill(text)
    page.get_by_role("button", name="Comment", exact=True).click()
    expect(page.get_by_role("article").filter(has_text=text)).to_be_visible()


def fill_the_deck(curator_page, slug):
    """Takes in the best of what is proposed, then of what is out, until the deck is full."""
    page = curator_page
    open_tab(page, slug, "Board")
    counter = page.get_by_role("status").filter(has_text=re.compile("to go|the deck is full"))
    while "to go" in (before := counter.text_content()):
        show_place(page, "Proposed" if count_at(page, "Proposed") else "Out")
        enough = page.get_by_role("button", name=re.compile("Tick the first"))
        (enough if enough.count() else page.get_by_label("Tick all")).click()
        page.get_by_role("button", name="Take in").click()
        expect(counter).not_to_have_text(before)
    expect(counter).to_contain_text("the deck is full")
