from collections import Counter

import numpy as np
import pikepdf
import pytest
from PIL import Image

from decks.printing.deck import Design, Format, Size
from tests.decks.printing.making import (
    MM,
    QUARTERS,
    bounds,
    card_of,
    deck_of,
    exported,
    rendered,
    texts,
    where,
)

PER_MM = 4


def page(path, number):
    return rendered(path, number, PER_MM)


@pytest.mark.parametrize(("format", "paper"), [(Format.HOME_A4, (210, 297)), (Format.HOME_LETTER, (215.9, 279.4))])
@pytest.mark.parametrize("size", Size)
def test_backs_meet_their_faces_the_right_way_up(format, paper, size, upright, tmp_path):
    """The artwork is the picture's mirror image, so against the light the two sides must coincide."""
    Image.open(upright).transpose(Image.FLIP_LEFT_RIGHT).save(tmp_path / "mirrored.png")
    design = Design(full_bleed=True, artwork=tmp_path / "mirrored.png")
    prices = tuple((f"Film {number}", "€1") for number in range(60))  # an index card with no artwork
    deck = deck_of(*(card_of(upright, number, films=()) for number in range(8)), design=design, prices=prices)
    path = exported(deck, format, tmp_path, size=size)
    with pikepdf.open(path) as pdf:
        for sheet in pdf.pages:
            assert [float(edge) / MM for edge in sheet.MediaBox] == pytest.approx([0, 0, *paper], abs=0.01)
    fronts = [number for number, text in enumerate(texts(path)) if "Price of a roll" in text]
    assert fronts[0] % 2 == 0
    assert fronts[1] == fronts[0] + 1
    seen = 0
    for number in range(2, fronts[1], 2):
        front, back = page(path, number), page(path, number + 1)[:, ::-1]
        for colour in QUARTERS:
            patches = where(front, colour)
            assert (patches != where(back, colour)).sum() <= 0.06 * patches.sum()
            seen += patches.sum()
    width, height = size.trim_mm
    assert seen / PER_MM**2 == pytest.approx(8 * (width + 6.35) * (height + 6.35), rel=0.05)


def test_a_part_filled_row_is_mirrored_too(upright, tmp_path):
    path = exported(deck_of(*[card_of(upright)] * 2, design=Design(artwork=upright)), Format.HOME_A4, tmp_path)
    front, back = (page(path, number)[600:1100] for number in (2, 3))  # the lower row, which has only the index card
    assert bounds(where(front, (0x7A, 0x1F, 0x1F), 3))[2] <= front.shape[1] / 2 + 1
    assert bounds(where(back, QUARTERS[0]))[0] >= back.shape[1] / 2 - 1


def test_the_offset_moves_the_backs_alone(upright, tmp_path):
    def places(**options):
        path = exported(deck_of(card_of(upright)), Format.HOME_A4, tmp_path, **options)
        return np.array([bounds(~where(page(path, number), 255)) for number in (2, 3, 4, 5)]) / PER_MM

    moves = places(back_offset_mm=(2, -3)) - places()
    assert not moves[::2].any()
    assert moves[1::2] == pytest.approx(np.array([[2, 3, 2, 3]] * 2), abs=0.3)


def test_cut_marks_and_the_ruler_are_true(upright, tmp_path):
    path = exported(deck_of(*[card_of(upright)] * 4), Format.HOME_A4, tmp_path)
    inked = ~where(rendered(path, 2, per_mm=10), 255, 60)
    for margin, lengths in ((inked[190], [80, 6.35, 80]), (inked[:, 150], [120, 6.35, 120])):
        marks = np.flatnonzero(np.diff(margin.astype(int)) == 1)
        assert np.diff(marks) / 10 == pytest.approx(lengths, abs=0.15)
    left, _, right, _ = bounds(~where(rendered(path, 0, per_mm=10), 255, 60)[2210:2235])
    assert (right - left) / 10 == pytest.approx(100, abs=0.3)


@pytest.mark.parametrize("format", [Format.HOME_A4, Format.HOME_LETTER, Format.EXTRAS])
def test_the_strips_the_rules_and_the_credits_are_there(format, upright, tmp_path):
    card = card_of(upright, 12, title="Dawn", licence="CC BY 4.0")
    path = exported(deck_of(card, description="A year by the sea.", credits="Thanks, all."), format, tmp_path)
    pages = texts(path)
    assert "A round 1. Hand in a card." in pages[-2]
    assert "A year by the sea. Thanks, all. The photographs 12 “Dawn” · Zoë · CC BY 4.0" in pages[-1]
    sheets = [number for number, text in enumerate(pages) if "Film strips" in text]
    assert all(number % 2 == 0 and not pages[number + 1] for number in sheets)
    with pikepdf.open(path) as pdf:
        strips = Counter(
            pdf.pages[number].Resources.XObject[step.operands[0]].read_bytes()
            for number in sheets
            for step in pikepdf.parse_content_stream(pdf.pages[number], "Do")
        )
    assert list(strips.values()) == [7] * 7
