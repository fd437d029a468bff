from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from darkroom.jpegs import develop_jpeg
from darkroom.operations import examine, sample
from darkroom.recipe import Kind, Recipe
from darkroom.rolls import rebalance_file
from tests.darkroom.files import deep, developed, difference, opened, save, write_tiff
from tests.darkroom.simulation import (
    BLACK_AND_WHITE,
    BORDERLESS,
    Setup,
    any_setup,
    compare,
    encode,
    expose,
    frame_error,
    scan_negative,
    scene,
)

PICTURE = scene(1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scan.tif"


def test_simulated_colour_negatives_come_out_like_their_sources(path):
    scores = []
    for seed in range(24):
        source, setup = scene(seed), any_setup(seed)
        (frame,) = scan_negative(path, [source], setup)
        found = examine(path)
        assert found.recipe.kind == Kind.COLOUR_NEGATIVE, seed
        assert frame_error(found.recipe.crop, frame) < 0.04, seed
        assert found.recipe.straighten == pytest.approx(-setup.tilt if setup.upright else setup.tilt, abs=0.25), seed
        result = developed(path, found.recipe)
        scores.append(compare(result.swapaxes(0, 1) if setup.upright else result, source))
    correlation, colour_error = np.median(scores, axis=0)
    assert correlation >= 0.97
    assert colour_error <= 8


@pytest.mark.parametrize(
    "changes",
    [
        {"holes": False, "rebate": 0.05},
        {"holes": False, "rebate": 0.05, "holder": True, "tilt": -2},
        {"holes": False, "rebate": 0, "gap": 0, "holder": True, "surround": 0.1},
        {"holes": False, "rebate": 0, "neighbours": 0.2, "surround": 0},
        {"surround": 0.7, "tilt": 6},
        {"surround": 0.7, "holder": True},
        {"vignette": 0.4, "grain": 0.02},
        {"lamp": (0.4, 0.7, 0.95)},
        {"lamp": (1.4, 1.4, 1.4)},
        {"contrast": (0.2, 0.22, 0.25)},
    ],
    ids=[
        "roll film",
        "in a holder",
        "holder only",
        "gaps only",
        "small and askew",
        "small in the dark",
        "uneven light",
        "blue lamp",
        "burnt-out holes",
        "thin",
    ],
)
def test_the_frame_is_found_however_the_film_lay(path, changes):
    (frame,) = scan_negative(path, [PICTURE], Setup(**changes))
    recipe = examine(path).recipe
    assert recipe.kind == Kind.COLOUR_NEGATIVE
    assert frame_error(recipe.crop, frame) < 0.02


@pytest.mark.parametrize("linear", [False, True])
def test_a_negative_without_any_border_is_known_by_its_mask_and_kept_whole(path, linear):
    scan_negative(path, [PICTURE], Setup(**BORDERLESS, linear=linear))
    assert replace(examine(path).recipe, balance=None) == Recipe(Kind.COLOUR_NEGATIVE)


@pytest.mark.parametrize("shadow", [np.s_[:, 140:160], np.s_[200:], np.s_[:, :150]], ids=["post", "foreground", "wall"])
def test_black_in_the_picture_is_not_taken_for_its_rebate(path, shadow):
    picture = PICTURE.copy()
    picture[shadow] = 0.05
    (frame,) = scan_negative(path, [picture], Setup())
    assert [frame_error(recipe.crop, frame) < 0.04 for recipe in examine(path).frames] == [True]


@pytest.mark.parametrize(
    ("count", "size", "upright"), [(2, (450, 300), False), (6, (300, 200), True), (4, (225, 300), False)]
)
def test_a_strip_gives_a_recipe_for_each_whole_frame(path, count, size, upright):
    pictures = [scene(seed, size) for seed in range(count)]
    frames = scan_negative(path, pictures, Setup(neighbours=0.2, tilt=0.3, upright=upright))
    found = examine(path)
    assert found.recipe in found.frames
    assert max(frame_error(recipe.crop, frame) for recipe, frame in zip(found.frames, frames, strict=True)) < 0.04


def test_two_strips_in_a_flatbeds_holder(path):
    scan_negative(path, [scene(seed, (300, 200)) for seed in range(3)], Setup(holder=True, surround=0.15))
    Image.fromarray(np.tile(np.asarray(Image.open(path)), (2, 1, 1))).save(path)
    assert len(examine(path).frames) == 6


@pytest.mark.parametrize(
    "lamp", [(0.95, 0.95, 0.95), (0.95, 0.75, 0.15), (0.95, 0.5, 0.25), (0.3, 0.6, 0.95), (0.9, 0.05, 0.02)]
)
def test_black_and_white_comes_out_neutral_under_any_lamp(path, lamp):
    scan_negative(path, [PICTURE], replace(BLACK_AND_WHITE, lamp=lamp))
    result = develop_jpeg(path, None, 400)
    assert result.kind == Kind.BW_NEGATIVE
    assert np.ptp(opened(result.jpeg), axis=2).max() == 0
    assert compare(opened(result.jpeg), PICTURE)[0] > 0.95


def test_black_and_white_with_no_border_and_a_long_range_is_left_to_its_owner(path):
    scan_negative(path, [PICTURE], replace(BLACK_AND_WHITE, **BORDERLESS))
    assert examine(path).recipe == Recipe()
    assert compare(developed(path, examine(path, Kind.BW_NEGATIVE).recipe), PICTURE)[0] > 0.95


def test_a_scanners_tags_reveal_a_raw_negative(path):
    xmp = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:Silverfast="LSI/" Silverfast:Negative="Yes" Silverfast:Gamma="1"/>
        </rdf:RDF></x:xmpmeta>"""
    write_tiff(path, deep(expose(PICTURE, BLACK_AND_WHITE)[..., 0]), tags={700: xmp})
    result = develop_jpeg(path, None, 400)
    assert result.kind == Kind.BW_NEGATIVE
    assert compare(opened(result.jpeg), PICTURE)[0] > 0.97


def framed(picture, *borders):
    for width, colour in borders:
        mat = np.full((picture.shape[0] + 2 * width, picture.shape[1] + 2 * width, 3), colour, float)
        mat[width:-width, width:-width] = picture
        picture = mat
    return picture


def with_black_rebate(picture):
    film = framed(picture, (60, 0.03))
    for rows in (np.s_[15:50], np.s_[-50:-15]):
        film[rows, np.arange(film.shape[1]) % 60 < 25] = 1
    return film


MONO = PICTURE[..., 1:2].repeat(3, axis=2) * 0.8
POSITIVES = {
    "a print with a white border": framed(MONO, (20, 1)),
    "a print on a dark table": framed(MONO, (20, 0.82), (40, 0.1)),
    "a cream print on a scanner's lid": framed(MONO, (20, (0.93, 0.9, 0.82)), (40, 1)),
    "a colour print on a wooden table": framed(PICTURE * 0.85, (15, 0.85), (50, (0.6, 0.4, 0.25))),
    "a print on an orange card": framed(PICTURE, (40, (0.85, 0.55, 0.35))),
    "a diptych": np.hstack([framed(MONO, (10, 0.85))] * 2),
    "a colour print on a brighter desk": framed(PICTURE * 0.7, (15, 0.72), (40, 0.95)),
    "lamplight": PICTURE * [1, 0.85, 0.62],
    "sepia": MONO ** [0.75, 0.95, 1.3],
    "a sunset": MONO ** [1.2, 1.8, 2.5] * [1.3, 1.1, 0.7],
    "a slide with its rebate": with_black_rebate(PICTURE),
    "a plain orange card": np.tile([0.8, 0.55, 0.4], (200, 300, 1)),
}


@pytest.mark.parametrize("name", POSITIVES)
def test_a_positive_is_left_alone(path, name):
    save(path, POSITIVES[name].clip(0, 1))
    assert examine(path).frames == (Recipe(),)


def test_a_picked_base_prints_black_and_gives_the_colours_that_measuring_does(path):
    scan_negative(path, [PICTURE], Setup(tilt=2, grain=0))
    recipe = examine(path).recipe
    x, y = recipe.crop[0] - 0.02, 0.5
    picked = rebalance_file(path, replace(recipe, base=sample(path, recipe, x, y)), recipe.balance)
    assert picked.base == pytest.approx(encode(np.multiply(Setup().base, 0.95)), abs=0.01)
    whole = developed(path, picked, whole=True)
    assert whole[round(y * whole.shape[0]), round(x * whole.shape[1])].max() < 0.06
    assert difference(developed(path, picked), developed(path, recipe)) < 6


@pytest.mark.parametrize("kind", [Kind.COLOUR_NEGATIVE, Kind.BW_NEGATIVE])
@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (40, 40), (300, 200)])
@pytest.mark.parametrize("tone", [0, 0.5, 1])
def test_blank_film_of_any_size_develops_to_an_even_tone(path, kind, shape, tone):
    result = opened(develop_jpeg(save(path, np.full((*shape, 3), tone)), kind, 2048).jpeg)
    assert result.shape[:2] == shape
    assert np.ptp(result) < 0.02
