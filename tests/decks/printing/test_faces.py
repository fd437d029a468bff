from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from darkroom.recipe import Blend, Recipe
from decks.printing.deck import Design, Format, Framing, Negative, Size
from decks.printing.previews import SAFE_LINE, TRIM_LINE, face_preview
from tests.decks.printing.making import (
    BLUE,
    GREEN,
    QUARTERS,
    RED,
    YELLOW,
    bounds,
    card_of,
    corners,
    deck_of,
    exported,
    letters,
    pixels,
    quartered,
    texts,
    where,
)

FULL = Design(full_bleed=True)
BORDER = Design()


def preview(card, design=BORDER, guides=False):
    return pixels(face_preview(card, Size.FRAME, design, guides=guides, height=600))


@pytest.mark.parametrize("shape", [(600, 400), (400, 600), (500, 500), (1200, 300)])
def test_a_border_shows_the_whole_picture_upright_and_undistorted(shape, tmp_path):
    face = preview(card_of(quartered(tmp_path / "picture.png", *shape)))
    assert face.shape[:2] == ((400, 600) if shape[0] > shape[1] else (600, 400))
    left, top, right, bottom = bounds(np.any([where(face, colour) for colour in QUARTERS], axis=0))
    assert corners(face[top:bottom, left:right]) == QUARTERS
    assert (right - left) / (bottom - top) == pytest.approx(shape[0] / shape[1], rel=0.02)
    assert min(left, top, face.shape[1] - right) >= 3 * 5  # 3 mm


def test_full_bleed_reaches_every_corner_of_the_bleed(landscape):
    assert corners(preview(card_of(landscape), FULL, guides=True), inset=0.004) == QUARTERS


@pytest.mark.parametrize("design", [BORDER, FULL])
@pytest.mark.parametrize(("x", "y", "colour"), [(0, 0, RED), (0.8, 0.2, GREEN), (0.25, 1, BLUE), (1, 1, YELLOW)])
def test_the_crop_follows_its_centre_and_stays_within_the_picture(landscape, design, x, y, colour):
    assert corners(preview(card_of(landscape, framing=Framing(x, y, 3)), design), inset=0.15) == (colour,) * 4


@pytest.mark.parametrize("shape", [(1, 1), (3000, 2), (2, 3000)])
@pytest.mark.parametrize("design", [BORDER, FULL])
def test_a_sliver_of_a_picture_still_makes_a_card(shape, design, tmp_path):
    Image.new("RGB", shape, GREEN).save(tmp_path / "sliver.png")
    face = preview(card_of(tmp_path / "sliver.png", framing=Framing(1, 1, 4)), design)
    assert (face[..., 1] - face[..., 0]).max() > 60


def test_the_recipe_and_the_blend_are_applied(upright, tmp_path):
    turned = replace(card_of(upright), negatives=(Negative(upright, Recipe(turns=1)),))
    assert corners(preview(turned, FULL)) == (BLUE, RED, YELLOW, GREEN)
    Image.new("L", (400, 600), 128).save(grey := tmp_path / "grey.png")
    assert where(preview(card_of(grey), FULL)[300, 200], 128, 3)
    sandwich = replace(card_of(grey), negatives=(Negative(grey),) * 2, blend=Blend.SANDWICH)
    assert where(preview(sandwich, FULL)[300, 200], 61, 3)


def test_guides_mark_the_trim_and_the_safe_area(tmp_path):
    Image.new("RGB", (400, 600), "grey").save(tmp_path / "grey.png")
    face = pixels(face_preview(card_of(tmp_path / "grey.png", films=()), Size.POKER, FULL, guides=True, height=1125))
    assert bounds(where(face, TRIM_LINE, 50)) == pytest.approx([37.5, 37.5, 787.5, 1087.5], abs=3)
    assert bounds(where(face, SAFE_LINE, 50)) == pytest.approx([75, 75, 750, 1050], abs=3)


@pytest.mark.parametrize("design", [BORDER, FULL])
def test_every_index_is_whole_legible_and_safe(design, upright, landscape, tmp_path):
    indexes = [
        ("Fomapan 100 Créative",),
        ("Kodak Professional Portra 400", "Свема Фото 64", "Φιλμ Ασπρόμαυρο 125"),
        ("W" * 100,) * 3,
    ]
    cards = [card_of(path, 1000, films=films) for films in indexes for path in (upright, landscape)]
    path = exported(deck_of(*cards, design=design), Format.PRESS, tmp_path, size=Size.POKER)
    for number, (card, text) in enumerate(zip(cards, texts(path)[1::2], strict=False)):
        assert text.replace(" ", "").replace("1000", "") == "+".join(card.films).replace(" ", "")
        assert "1000" in text
        (left, bottom, right, top), smallest = letters(path, 2 * number + 1)
        assert min(left, bottom, 69.85 - right, 95.25 - top) >= 6.35
        assert smallest >= 6
