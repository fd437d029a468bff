from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from darkroom.operations import examine
from darkroom.recipe import Kind, Recipe
from darkroom.rescanning import carry_recipe
from tests.darkroom.files import developed, difference, save
from tests.darkroom.simulation import Setup, compare, scan_negative, scene

EDITED = Recipe(turns=1, mirror=True, crop=(0.1, 0.2, 0.5, 0.6), exposure=0.5, warmth=0.3)


@pytest.mark.parametrize(("turns", "mirror"), list(product(range(4), (False, True))))
def test_edits_survive_however_the_film_lay_in_the_scanner(tmp_path, turns, mirror):
    picture = scene(3)
    old = save(tmp_path / "old.png", picture)
    new = save(tmp_path / "new.png", np.rot90(picture, turns)[:, :: -1 if mirror else 1])
    carried = carry_recipe(old, EDITED, new)
    assert carried.is_same_photograph
    assert difference(developed(new, carried.recipe), developed(old, EDITED)) < 1


def test_a_crop_follows_its_frame_from_a_strip_to_a_scan_of_its_own(tmp_path):
    strip, single = tmp_path / "strip.tif", tmp_path / "single.tif"
    scan_negative(strip, [scene(1), scene(2), scene(3)], Setup())
    scan_negative(single, [scene(2, (900, 600))], Setup(linear=True, tilt=1))
    frame = examine(strip).frames[1]
    left, top, width, height = frame.crop
    edited = replace(frame, crop=(left, top, width / 2, height), mirror=True, contrast=0.2)
    carried = carry_recipe(strip, edited, single)
    assert (carried.is_same_photograph, carried.recipe.contrast) == (True, 0.2)
    assert compare(developed(single, carried.recipe), scene(2)[:, :225][:, ::-1])[0] > 0.9


def test_a_labs_positive_gives_way_to_a_scan_of_its_negative(tmp_path):
    scan_negative(tmp_path / "new.tif", [scene(4)], Setup())
    carried = carry_recipe(save(tmp_path / "old.png", scene(4)), Recipe(turns=2), tmp_path / "new.tif")
    assert (carried.is_same_photograph, carried.recipe.kind, carried.recipe.turns) == (True, Kind.COLOUR_NEGATIVE, 2)


def test_another_photograph_is_told_apart_and_inherits_no_edits(tmp_path):
    carried = carry_recipe(save(tmp_path / "old.png", scene(3)), EDITED, save(tmp_path / "new.png", scene(5)))
    assert (carried.is_same_photograph, carried.recipe) == (False, Recipe())
