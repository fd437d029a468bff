"""Takes the README's screenshots from the generated demo: make screenshots"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests import programs
from tests.command import Command
from tests.games import walk

FOLDER = Path(__file__).with_name("screenshots")


def main() -> None:
    with TemporaryDirectory() as folder, Command(Path(folder)).serving("demo", lines=4) as links:
        photographer, curator, _organiser, member = links
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=programs.chromium())

            def visit(sign_in_link: str, path: str) -> Page:
                site = sign_in_link.partition("/demo/")[0]
                page = browser.new_page(
                    base_url=site, viewport={"width": 1280, "height": 800}, locale="en-GB", color_scheme="dark"
                )
                page.goto(sign_in_link)
                page.goto(path)
                return page

            pictures = visit(photographer, "/calls/after-dark/my-pictures/")
            pictures.locator(".sheet > li").first.evaluate("first => first.scrollIntoView({block: 'end'})")
            save(pictures, "pictures")
            save(visit(member, "/calls/elsewhere/rounds/1/light-table/"), "light-table")
            save(visit(curator, "/calls/small-wonders/board/"), "board")
            save(in_the_third_round(visit(member, "/")), "table")


def in_the_third_round(page: Page) -> Page:
    walk.open_table(page, "dreams-on-film", seats=5)
    walk.start(page)
    is_voting = page.get_by_role("heading", name="Pick the strip").is_visible
    for _ in range(2):
        walk.play_until([page], is_voting)
        walk.play_until([page], lambda: not is_voting())
    walk.play_until([page], is_voting)
    page.get_by_role("radio").first.check()
    return page


def save(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    FOLDER.mkdir(exist_ok=True)
    Image.open(io.BytesIO(page.screenshot(animations="disabled"))).save(FOLDER / f"{name}.webp", quality=82)


if __name__ == "__main__":
    main()
