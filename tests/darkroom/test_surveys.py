import pickle
from dataclasses import replace

import numpy as np
import pytest

from darkroom.recipe import Kind, Recipe
from darkroom.rolls import Survey, develop_together, rebalance_file, survey_file
from tests.darkroom.simulation import Setup, scan_negative, scene


@pytest.fixture(scope="module")
def strip(tmp_path_factory):
    path = tmp_path_factory.mktemp("scans") / "strip.tif"
    scan_negative(path, [scene(seed, (300, 200)) for seed in range(6)], Setup())
    return path


def contrasts(recipe):
    return np.divide(recipe.balance.span, recipe.balance.span[1])


def test_a_survey_is_small_and_comes_back_from_storage(strip):
    survey = survey_file(strip)
    stored = survey.to_bytes()
    assert len(stored) < 100_000
    for again in (Survey.from_bytes(stored), pickle.loads(pickle.dumps(survey))):
        assert (again.tags, again.size, again.format) == (survey.tags, survey.size, survey.format)
        assert [frame.crop for frame in again.frames] == [frame.crop for frame in survey.frames]
        assert again.recipe.balance.span == pytest.approx(survey.recipe.balance.span, abs=0.01)
    assert [Recipe.from_json(frame.to_json()) for frame in survey.frames] == list(survey.frames)


def test_a_kind_that_was_given_is_kept(strip):
    survey = Survey.from_bytes(survey_file(strip, Kind.POSITIVE).to_bytes())
    assert survey.frames == (Recipe(),)
    kept, changed = develop_together([survey, survey], [None, Kind.BW_NEGATIVE])
    assert (kept.kind, changed.kind, len(changed.frames)) == (Kind.POSITIVE, Kind.BW_NEGATIVE, 6)


def test_a_new_crop_keeps_the_rolls_colour(strip):
    before = survey_file(strip).recipe
    left, top, width, height = before.crop
    cropped = replace(before, crop=(left, top, width / 3, height / 3))
    assert contrasts(rebalance_file(strip, cropped, before.balance)) == pytest.approx(contrasts(before))
    assert contrasts(rebalance_file(strip, cropped)) != pytest.approx(contrasts(before))


def test_balancing_again_and_again_moves_nothing(strip):
    recipe = before = survey_file(strip).frames[2]
    for _ in range(3):
        recipe = rebalance_file(strip, recipe, recipe.balance)
    assert recipe.balance.black == pytest.approx(before.balance.black)
    assert recipe.balance.span == pytest.approx(before.balance.span, abs=0.03)
    assert recipe.balance.gain == pytest.approx(before.balance.gain, abs=0.03)


def test_another_kind_leaves_the_roll(strip):
    before = survey_file(strip).recipe
    grey = rebalance_file(strip, replace(before, kind=Kind.BW_NEGATIVE), before.balance)
    assert (grey.balance.channel, grey.balance.is_from_roll) == (1, False)
    assert rebalance_file(strip, replace(before, kind=Kind.POSITIVE), before.balance).balance is None
