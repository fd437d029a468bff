from dataclasses import replace

import numpy as np
import pytest
import pyvips

from darkroom.errors import BadRecipe
from darkroom.operations import Layer
from darkroom.positives import write_positive
from darkroom.recipe import Blend, Kind, Recipe
from tests.darkroom.files import deep, write_tiff

RAMP = np.linspace(0.1, 0.9, 3000)[None, :, None].repeat(30, 0).repeat(3, 2)
TONED = Recipe(exposure=0.3, shadows=0.3, saturation=0.2, straighten=0.1)


def positive(folder, scan, recipes, blend=None, suffix="tif"):
    path = write_tiff(folder / "scan.tif", deep(scan))
    write_positive([Layer(path, recipe) for recipe in recipes], blend, folder / f"positive.{suffix}")
    written = pyvips.Image.new_from_file(folder / f"positive.{suffix}")
    assert written.get("icc-profile-data")
    return written.numpy()


def test_an_untouched_scan_comes_back_bit_for_bit(tmp_path):
    assert np.array_equal(positive(tmp_path, RAMP, [Recipe()]), deep(RAMP))


@pytest.mark.parametrize(
    ("recipes", "blend"),
    [
        ([TONED], None),
        ([replace(TONED, kind=Kind.COLOUR_NEGATIVE)], None),
        ([replace(TONED, kind=Kind.BW_NEGATIVE)], None),
        ([Recipe(), Recipe()], Blend.SANDWICH),
    ],
)
def test_a_tiff_has_far_more_than_256_levels_and_the_jpeg_looks_the_same(tmp_path, recipes, blend):
    tiff, jpeg = (positive(tmp_path, RAMP, recipes, blend, suffix) for suffix in ("tif", "jpg"))
    assert len(np.unique(tiff[5, :, 1])) > 2000
    assert np.abs(tiff / 257 - jpeg).mean() < 1


def test_each_new_slider_does_what_it_says(tmp_path):
    patches = np.array([[[0.2] * 3, [0.8] * 3, [0.6, 0.4, 0.3]]]).repeat(32, 0).repeat(32, 1)

    def toned(**sliders):
        return positive(tmp_path, patches, [Recipe(**sliders)])[16, 16::32] / 65535

    assert toned(shadows=1)[:2, 0] == pytest.approx([0.4, 0.8], abs=0.02)
    assert toned(highlights=-1)[:2, 0] == pytest.approx([0.2, 0.6], abs=0.02)
    assert toned(black_point=0.2, white_point=0.8)[:2, 0] == pytest.approx([0, 1], abs=0.001)
    assert [np.ptp(toned(saturation=amount)[2]) for amount in (-1, 1)] == pytest.approx([0, 0.6], abs=0.001)
    with pytest.raises(BadRecipe, match="above black_point"):
        Recipe.from_json({"black_point": 0.5, "white_point": 0.5})
