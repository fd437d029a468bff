from dataclasses import replace

import pytest

from darkroom import inversion
from darkroom.errors import BadRecipe
from darkroom.operations import Layer, examine, render
from darkroom.recipe import Blend, Kind, Recipe
from tests.darkroom.files import save
from tests.darkroom.simulation import Setup, scan_negative, scene


@pytest.fixture(scope="module")
def negative(tmp_path_factory):
    path = tmp_path_factory.mktemp("scans") / "negative.tif"
    scan_negative(path, [scene(2)], Setup(linear=True))
    return path


@pytest.mark.parametrize("kind", [Kind.COLOUR_NEGATIVE, Kind.BW_NEGATIVE])
def test_a_stored_balance_gives_the_same_picture_without_measuring(negative, kind, monkeypatch):
    first = render([Layer(negative, examine(negative, kind).recipe)])
    stored = Recipe.from_json(first.recipes[0].to_json())
    monkeypatch.delattr(inversion, "measure")
    assert render([Layer(negative, stored)]).files == first.files


def test_an_edit_keeps_the_balance_unless_it_was_measured_from_what_changed(negative):
    [before] = render([Layer(negative, examine(negative).recipe)]).recipes
    assert replace(before, balance=None, warmth=0.2, turns=1).is_measured_like(before)
    assert not replace(before, crop=(0.2, 0.2, 0.5, 0.5)).is_measured_like(before)


@pytest.mark.parametrize("balance", [3, {}, {"black": [0], "span": [0], "decades": 2, "channel": 1}, {"channel": 3}])
def test_a_malformed_balance_is_refused(balance):
    with pytest.raises(BadRecipe):
        Recipe.from_json({"balance": balance})


def test_a_combination_is_as_large_as_its_sharpest_layer_allows(tmp_path):
    small, large = (
        save(tmp_path / "small.png", scene(1, (150, 100))),
        save(tmp_path / "large.png", scene(2, (600, 600))),
    )
    rendered = render([Layer(small, Recipe()), Layer(large, Recipe())], Blend.SANDWICH)
    assert (rendered.width, rendered.height) == (600, 400)
