import io
import re

import pypdfium2
import pytest
from django.urls import reverse
from PIL import Image
from reportlab.lib.pagesizes import A4, LETTER

from decks.models import Deck, Visibility
from games.keepsakes import booklet, picture
from games.keepsakes.story import Frame, Story, name_licences
from games.models import TITLE
from tests.factories import image_bytes, make_edition, make_user
from tests.games.tables import finish, started_table, state_of


def story_of(lines, sizes=((96, 64), (900, 60), (60, 900))):
    frames = [
        Frame(image_bytes(1, size=sizes[number % len(sizes)]), "HP5", line, "Ada", "CC0")
        for number, line in enumerate(lines)
    ]
    return Story("The <b>title</b>", "Told by Bo", "A deck", frames)


def words_on(pdf):
    with pypdfium2.PdfDocument(pdf) as opened:
        return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in opened).split())


def folded(pdf):
    """The words on each page, after doing as the story's page says."""
    with pypdfium2.PdfDocument(pdf) as opened:
        sides = [page.get_textpage() for page in opened]
        width, height = (length / 2 for length in A4)

        def quarter(side, column, row):
            return side.get_text_bounded(column * width, row * height, (column + 1) * width, (row + 1) * height)

        # Turned on the long edge, the back of a sheet's right half is the left half of its other side.
        pile = [(front, back, row) for row in (1, 0) for front, back in zip(sides[::2], sides[1::2], strict=True)]
        leaves = [
            [quarter(front, 1, row), quarter(back, 0, row), quarter(back, 1, row), quarter(front, 0, row)]
            for front, back, row in pile
        ]
    leaves = [leaf for leaf in leaves if any(leaf)]
    return [page for leaf in leaves for page in leaf[:2]] + [page for leaf in leaves[::-1] for page in leaf[2:]]


@pytest.mark.parametrize("count", [0, 1, 4, 7, 14, 17])
def test_cut_and_folded_a_booklet_reads_in_order(count):
    pages = folded(booklet.draw(story_of([f"Line {number}." for number in range(count)]), A4))
    assert "The <b>title</b>" in pages[0]
    assert "Photographs: CC0" in pages[-1] or not count
    assert re.findall(r"Line (\d+)\.", " ".join(pages)) == [str(number) for number in range(count)]
    assert len(pages) < count + 6


def test_any_shape_of_frame_and_the_longest_lines_fit():
    lines = ["W" * 140, "Ночь " * 28, ""] * 3
    for page, line in zip(folded(booklet.draw(story_of(lines), A4))[2:], lines, strict=False):
        assert "".join(line.split()) in "".join(page.split())
    empty, short, long = (Image.open(io.BytesIO(picture.draw(story_of(lines[:count])))) for count in (0, 1, 9))
    assert empty.height < short.height < long.height


def test_a_story_in_other_scripts_is_drawn_in_their_letters():
    lines = ["富士山の朝", "서울의 밤", "แมวนอน", "ليل", "A 📷"]
    words = words_on(booklet.draw(story_of(lines), A4))
    assert all(line in words for line in lines)
    assert "[U+" not in words
    assert picture.draw(story_of(["富士"])) != picture.draw(story_of(["東京"]))  # boxes would look alike


def test_a_licence_is_named_once():
    assert name_licences(["CC0", "", "CC0"]) == ["Photographs: CC0"]
    assert name_licences(["CC0", "CC BY", "CC0"]) == ["No. 1, 3: CC0", "No. 2: CC BY"]


def test_a_story_goes_out_under_its_title_and_only_a_public_decks_has_a_link_preview(client, db):
    edition = make_edition(visibility=Visibility.PUBLIC)
    table = finish(started_table(edition, [make_user() for _ in range(3)], allows_guests=True))
    table.remarks.create(card=TITLE, text="The long way home")
    table.remarks.create(card=state_of(table).storyline[0], text="It began with rain.")
    story, pdf = (reverse(f"games:{name}", args=[table.pk]) for name in ("story", "booklet"))

    page = client.get(story).text
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert (preview["title"], preview["description"]) == ("The long way home", "It began with rain.")
    assert Image.open(io.BytesIO(client.get(preview["image"]).content)).size == (1200, 630)
    assert page.count(edition.cards.first().licence) == 1

    printed = client.get(pdf, {"paper": "letter"}).content
    assert "The long way home" in words_on(printed)
    assert "It began with rain." in words_on(printed)
    with pypdfium2.PdfDocument(printed) as opened:
        assert opened[0].get_size() == LETTER
    assert client.get(pdf, {"paper": "A0"}).status_code == 409

    Deck.objects.update(visibility=Visibility.CALL, allows_guests=True)
    page = client.get(story).text
    assert ("The long way home" in page, "og:" in page, "noindex" in page) == (True, False, True)
