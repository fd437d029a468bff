from playwright.sync_api import expect

from decks.models import Edition
from tests.decks.deck_files import as_folder, deck_files
from tests.factories import make_user
from tests.programs import wait_until


def test_from_a_folder_to_a_download(page_of, tmp_path):
    files = deck_files(64) | {"prices.csv": b"film;price\nHP5;9,50 \x80", ".DS_Store": b"x"}
    page = page_of(make_user(opens_calls=True), viewport={"width": 360, "height": 740})
    page.goto("/decks/")
    page.get_by_role("link", name="Import a deck").click()
    page.wait_for_load_state()
    page.get_by_label("Choose a folder").set_input_files(as_folder(files, tmp_path / "Night work"))
    page.get_by_role("button", name="Import").click()

    page.get_by_role("link", name="Price the films").click(timeout=180_000)
    page.get_by_label("Kodak Gold 200").fill("11")
    page.get_by_role("button", name="Save the prices").click()

    page.get_by_role("link", name="Design").click()
    page.wait_for_load_state()
    page.get_by_label("At MakePlayingCards").check()
    expect(page.get_by_label("Tarot")).to_be_checked()
    wait_until(lambda: 0 < page.locator("[data-preview=back]").evaluate("back => back.naturalWidth") < 540)
    page.get_by_role("button", name="Save the design").click()

    page.get_by_role("link", name="Card 2", exact=True).click()
    page.get_by_role("link", name="Crop it for print").click()
    page.wait_for_load_state()
    face = page.get_by_role("img", name="The card as it will be printed")
    wait_until(lambda: face.evaluate("face => face.naturalWidth"))
    page.get_by_label("Enlarge").press("End")
    face.hover()
    box = face.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 4, steps=4)
    page.mouse.up()
    page.get_by_role("button", name="Save", exact=True).click()

    page.get_by_role("link", name="Card 1", exact=True).click()
    page.get_by_role("button", name="Take it out").click()
    page.get_by_role("button", name="Put it back").click()
    expect(page.get_by_text("The card is back in its place.")).to_be_visible()

    page.get_by_role("button", name="Finalise").click()
    page.get_by_role("link", name="Print and download").click()
    page.get_by_role("form", name="Archive").get_by_role("button").click()
    page.get_by_role("link", name="Download").wait_for(timeout=180_000)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "night-work-1-archive.zip"
    assert download.value.path().read_bytes().startswith(b"PK")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Stop sharing")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    edition = Edition.objects.get()
    assert edition.deck.visibility == "call"
    framing = edition.cards.get(number=2).framing
    assert (edition.card_size, edition.currency, framing["zoom"], framing["y"] > 0.5) == ("tarot", "EUR", 4, True)
