"""The box, the booklet that goes in it, and the proof, measured in the files themselves."""

import re

import pikepdf
import pypdfium2
import pytest

from decks.printing.deck import BadExport, Format, Options, Paper, Size
from tests.decks.printing.making import MM, RED, card_of, deck_of, exported, rendered, texts, where


def folds(path, page=0):
    """The places of the dashed lines across and along the page, in mm."""
    xs, ys, is_dashed, points = set(), set(), False, []
    with pikepdf.open(path) as pdf:
        for operands, operator in pikepdf.parse_content_stream(pdf.pages[page], "d m l S"):
            if str(operator) == "d":
                is_dashed = len(operands[0]) > 0
            elif str(operator) != "S":
                points.append([round(float(each) / MM, 2) for each in operands])
            elif is_dashed:
                (x, y), (other_x, _y) = points[-2:]
                xs.add(x) if x == other_x else ys.add(y)
    return [[round(b - a, 2) for a, b in zip(sorted(each), sorted(each)[1:], strict=False)] for each in (xs, ys)]


def card_size(upright, size, folder):
    with pikepdf.open(exported(deck_of(card_of(upright)), Format.PRESS, folder, size=size)) as pdf:
        left, bottom, right, top = map(float, pdf.pages[0].TrimBox)
    return (right - left) / MM, (top - bottom) / MM


def deck_with(upright, count):
    return deck_of(*(card_of(upright, number) for number in range(1, count + 1)))


@pytest.mark.parametrize(("size", "stock"), [(Size.FRAME, 0.32), (Size.POKER, 0.25), (Size.TAROT, 0.4)])
def test_a_tuck_box_takes_the_deck_with_little_to_spare(size, stock, upright, tmp_path):
    width, height = card_size(upright, size, tmp_path)
    box = exported(deck_with(upright, 100), Format.BOX, tmp_path, size=size, stock_mm=stock)
    (back, side, front), (bottom, tall, top) = folds(box)
    assert (back, side, side) == (front, bottom, top)
    assert 1 < front - width < 2
    assert 1 < tall - height < 2
    assert 4 < side - 101 * stock < 13  # the strips and the booklet go in too
    assert "Harbour" in texts(box)[0]
    assert where(rendered(box, 0, per_mm=1), RED).sum() > 200  # the cover


def test_a_thick_deck_gets_a_tray_and_a_lid_that_goes_over_it(upright, tmp_path):
    box = exported(deck_with(upright, 250), Format.BOX, tmp_path, size=Size.POKER)
    ([tray_width], [tray_height]), ([lid_width], [lid_height]) = folds(box, 0), folds(box, 1)
    assert (int(tray_width / 63.5), int(tray_height / 88.9)) == (2, 1)
    assert 2 < lid_width - tray_width < 4
    assert 2 < lid_height - tray_height < 4
    assert 2 * float(re.search(r"× ([\d.]+) mm", texts(box)[0])[1]) > 251 * 0.32


def test_card_that_no_printer_has_is_refused():
    with pytest.raises(BadExport, match="thick"):
        Options(stock_mm=32)


def test_the_booklet_folds_into_its_order_and_shows_every_picture(upright, tmp_path):
    cards = [card_of(upright, number, photographer=f"Name{number % 9}") for number in range(1, 41)]
    path = exported(deck_of(*cards), Format.BOOKLET, tmp_path, paper=Paper.LETTER)
    with pypdfium2.PdfDocument(path) as pdf:
        assert pdf[0].get_size() == (612, 792)
        middle, rows = 306, [(396, 396 + 120 * MM), (396 - 120 * MM, 396)]
        leaves = [
            [
                pdf[sheet + side].get_textpage().get_text_bounded(left, bottom, left + 80 * MM, top).split()
                for side, left in ((0, middle), (1, middle - 80 * MM), (1, middle), (0, middle - 80 * MM))
            ]
            for sheet in range(0, len(pdf), 2)
            for bottom, top in rows
        ]
    leaves = [leaf for leaf in leaves if any(leaf)]
    pages = [page for leaf in leaves for page in leaf[:2]] + [page for leaf in leaves[::-1] for page in leaf[2:]]
    assert [page[-1] for page in pages[1:-1]] == [str(number) for number in range(2, len(pages))]
    assert (pages[0], pages[1][:3]) == (["Harbour", "Photocracy"], ["How", "to", "play"])
    index = [word for page in pages[2:-1] for word in page[:-1]]
    assert sorted(map(int, filter(str.isdecimal, index))) == list(range(1, 41))
    assert index[index.index("Name0") :][:5] == ["Name0", "9", "18", "27", "36"]


def test_strips_and_rules_come_on_letter_too(upright, tmp_path):
    with pypdfium2.PdfDocument(exported(deck_with(upright, 1), Format.EXTRAS, tmp_path, paper=Paper.LETTER)) as pdf:
        assert {page.get_size() for page in pdf} == {(612, 792)}
