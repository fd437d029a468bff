from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageFilter

from decks.printing.deck import BadExport, Design, Format, Pattern, Size
from decks.printing.previews import back_preview
from tests.decks.printing.making import (
    BLUE,
    GREEN,
    QUARTERS,
    RED,
    YELLOW,
    card_of,
    corners,
    deck_of,
    exported,
    letters,
    pixels,
    texts,
    where,
)


def difference(one, other):
    """The greatest, once the way in which edges fall on pixels is blurred away."""
    one, other = (Image.fromarray(back.astype(np.uint8)).filter(ImageFilter.GaussianBlur(3)) for back in (one, other))
    return np.abs(np.asarray(one, int) - other).max()


@pytest.fixture(scope="module")
def backs():
    designs = {pattern: Design(colour="#14324f", pattern=pattern) for pattern in Pattern}
    return {pattern: pixels(back_preview("Harbour", Size.FRAME, design)) for pattern, design in designs.items()}


@pytest.mark.parametrize("pattern", Pattern)
def test_a_back_is_in_the_decks_colour_and_the_same_upside_down(backs, pattern):
    back = backs[pattern]
    assert where(back[:15], (0x14, 0x32, 0x4F), 4).all()
    assert difference(back, back[::-1, ::-1]) < 25


def test_the_patterns_differ(backs):
    assert all(difference(one, other) > 60 for one, other in combinations(backs.values(), 2))


@pytest.mark.parametrize("colour", ["#000000", "#ffffff", "#808080", "#00ff00"])
def test_the_ornament_stands_out_from_any_colour(colour):
    back = pixels(back_preview("Harbour", Size.POKER, Design(colour=colour, pattern=Pattern.APERTURE), height=300))
    assert np.ptp(back @ [0.3, 0.6, 0.1]) > 90


def test_a_title_too_long_for_the_back_is_cut_short_within_it(upright, tmp_path):
    path = exported(deck_of(card_of(upright), title="Λέσχη " * 40), Format.PRESS, tmp_path, size=Size.POKER)
    (left, _, right, _), smallest = letters(path, 0)
    assert texts(path)[0].count("…") == 2
    assert min(left, 69.85 - right) > 10
    assert smallest > 5.5


def test_artwork_fills_the_back_and_is_turned_to_fit(upright, landscape):
    for artwork, expected in ((upright, QUARTERS), (landscape, (GREEN, YELLOW, RED, BLUE))):
        assert corners(pixels(back_preview("Harbour", Size.TAROT, Design(artwork=artwork))), inset=0.01) == expected


def test_missing_artwork_is_refused(tmp_path):
    with pytest.raises(BadExport, match="artwork"):
        back_preview("Harbour", Size.POKER, Design(artwork=tmp_path / "gone.png"))
