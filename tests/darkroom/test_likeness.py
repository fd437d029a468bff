import numpy as np
import pytest
from PIL import Image

from darkroom import likeness
from darkroom.operations import Layer, render
from darkroom.recipe import Recipe
from tests.darkroom.files import save
from tests.darkroom.simulation import scene

SIZE = (240, 160)


@pytest.fixture
def describe(tmp_path):
    def describe(picture, **recipe):
        return render([Layer(save(tmp_path / "picture.jpg", picture, quality=60), Recipe(**recipe))]).likeness

    return describe


def test_the_same_frame_is_found_however_it_was_treated_and_no_other(describe):
    treatments = [
        {},
        {"exposure": 1, "warmth": 0.8, "contrast": 0.4},
        {"crop": (0.07, 0, 0.9, 0.94)},
        {"straighten": 1.5},
        {"turns": 1},
        {"mirror": True, "turns": 2},
    ]
    originals = [describe(scene(seed, SIZE)) for seed in range(40)]
    copies = [describe(scene(seed, SIZE), **recipe) for seed, recipe in enumerate(treatments)]
    assert likeness.near_duplicates(originals + copies) == [(seed, 40 + seed) for seed in range(len(treatments))]


def test_every_two_of_many_copies_are_a_pair(describe):
    assert len(likeness.near_duplicates([describe(scene(1, SIZE))] * 6)) == 15


def test_blank_pictures_and_short_lists_have_no_pairs(describe):
    blanks = [describe(np.full((50, 50, 3), tone)) for tone in (0, 0.5, 1)]
    assert (
        likeness.near_duplicates(blanks) == likeness.near_duplicates(blanks[:1]) == likeness.near_duplicates([]) == []
    )


def test_distance_grows_with_the_difference(describe):
    picture = scene(1, SIZE)
    plain, warmer, night = describe(picture), describe(picture, warmth=0.3), describe(scene(2, SIZE) * [0.4, 0.1, 0.1])
    assert 0 == likeness.distance(plain, plain) < likeness.distance(plain, warmer) < likeness.distance(plain, night)
    assert likeness.distance(plain, night) == likeness.distance(night, plain)


def test_mean_colour_is_in_cielab(describe):
    red = np.asarray(Image.new("RGB", (30, 30), "red")) / 255
    assert likeness.mean_colour(describe(red)) == pytest.approx((53, 80, 67), abs=2)


def test_another_version_raises_nothing_and_matches_nothing(describe):
    descriptor = describe(scene(1, SIZE))
    unknown = [b"", b"\x00" + descriptor[1:], b"\x00" + descriptor[1:]]
    assert likeness.near_duplicates([descriptor, *unknown, descriptor]) == [(0, 4)]
    assert likeness.mean_colour(unknown[1]) == pytest.approx((50, 0, 0), abs=1)
