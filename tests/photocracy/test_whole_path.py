"""From an empty site to a finished game, with nothing but browsers."""

import re

from playwright.sync_api import expect

from tests.curation.walk import as_files, submit, wait_for_pictures
from tests.factories import PASSWORD, PRICES, image_bytes
from tests.games import walk as table
from tests.voting import walk as voting

SLUG = "night-work"
PICTURES = 120


def fill_in_account(page, name):
    page.get_by_label("Your name").fill(f"Test {name}")
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)


def become_the_owner(page, site):
    page.goto(re.search(r"one-time link: (\S+)", site.log)[1])
    fill_in_account(page, "organiser")
    page.get_by_role("button", name="Create the owner's account").click()


def open_the_call(page):
    page.get_by_role("link", name="Open a call").click()
    page.get_by_label("Title").fill("Night work")
    page.get_by_role("button", name="Open the call").click()
    return page.get_by_role("textbox", name="Invitation link").input_value()


def follow_the_invitation(page, link, name):
    page.goto(link)
    page.get_by_role("button", name="Sign up and join").click()
    fill_in_account(page, name)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("Welcome to the call")).to_be_visible()


def appoint_the_curator(page):
    page.get_by_role("link", name="People").click()
    page.get_by_role("group", name="Role of Test curator").get_by_role("button", name="Curator").click()
    expect(page.get_by_text("Test curator now has the role of curator")).to_be_visible()


def submit_the_rolls(pages, rolls):
    counts = dict.fromkeys(pages, 0)
    for number, (film, files) in enumerate(rolls.items()):
        page = pages[number % len(pages)]
        submit(page, SLUG, files, film)
        counts[page] += len(files)
        wait_for_pictures(page, counts[page])
    return counts


def close_submissions(page):
    page.goto(f"/calls/{SLUG}/")
    page.get_by_role("button", name="Close submissions now").click()
    expect(page.get_by_text("Submissions are closed")).to_be_visible()


def be_refused_and_price_the_films(page, prices):
    page.goto(f"/calls/{SLUG}/finalise/")
    page.get_by_role("button", name="Finalise").click()
    expect(page.get_by_text("and needs at least 100")).to_be_visible()
    page.get_by_role("link", name="Price the films").click()
    for film, price in prices.items():
        page.get_by_label(film, exact=True).fill(price)
    page.get_by_role("button", name="Save the prices").click()
    expect(page.get_by_text("The prices are saved")).to_be_visible()


def finalise(page):
    page.goto(f"/calls/{SLUG}/")
    page.get_by_role("link", name="Finalise the deck").click()
    page.get_by_role("button", name="Finalise").click()
    expect(page.get_by_role("link", name="Play with this deck")).to_be_visible()
    assert page.get_by_role("img", name="Card").count() >= 100


def walk(site, page_of, rolls, prices):
    organiser, curator, photographer = everybody = [page_of(reduced_motion="reduce") for _ in range(3)]
    become_the_owner(organiser, site)
    invitation = open_the_call(organiser)
    follow_the_invitation(curator, invitation, "curator")
    follow_the_invitation(photographer, invitation, "photographer")
    appoint_the_curator(organiser)

    submitted = submit_the_rolls([photographer, curator, organiser], rolls)
    close_submissions(organiser)

    voting.open_the_vote(curator, SLUG)
    for page in everybody:
        # Fewer than 100 yeses in all, so however the pictures are dealt, the vote alone cannot fill the deck.
        judged = voting.vote_on_everything(page, SLUG, say_yes=lambda number: number % 3 == 0)
        assert judged == sum(submitted.values()) - submitted[page]
    voting.close_and_publish(curator, SLUG)

    be_refused_and_price_the_films(organiser, prices)
    voting.nominate_and_comment(photographer, SLUG, "This one could end any story.")
    voting.fill_the_deck(curator, SLUG)
    finalise(organiser)

    url = table.open_table(organiser, SLUG, seats=4)
    table.take_seat(curator, url, "Ilford HP5 Plus")
    table.take_seat(photographer, url, "Kodak Gold 200")
    table.start(organiser)
    table.play_to_the_end(everybody)


def test_from_a_call_to_a_finished_game(site, page_of):
    rolls = {
        film: as_files({f"frame-{n}.jpg": image_bytes(n, size=(300, 200)) for n in range(first, PICTURES, len(PRICES))})
        for first, film in enumerate(PRICES)
    }
    walk(site, page_of, rolls, {film: f"{cents / 100:.2f}" for film, cents in PRICES.items()})
