from dataclasses import replace

import numpy as np
import pytest

from darkroom.kinds import Clues
from darkroom.recipe import Kind, Recipe
from darkroom.rolls import develop_together, survey_file
from darkroom.tags import FilmTags
from tests.darkroom.files import difference, save
from tests.darkroom.simulated_rolls import Roll, colour_errors, judge_files, meadow, printed, scan_frame, scan_roll
from tests.darkroom.simulation import scene

SIZE = (240, 160)
PICTURES = [meadow(SIZE), *(scene(seed, SIZE) for seed in range(7))]
OTHER_FILM = Roll(base=(0.7, 0.25, 0.15), contrast=(0.7, 0.6, 0.52))
SILVER = Roll(base=(0.5, 0.5, 0.5), contrast=(0.62, 0.62, 0.62), rebate=0)


def recipes(judged):
    return [each.recipe for each in judged]


@pytest.fixture(scope="module")
def roll(tmp_path_factory):
    return [survey_file(path) for path in scan_roll(tmp_path_factory.mktemp("roll"), PICTURES, Roll())]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rebate": 0},
        {"exposures": 0.7},
        {"exposures": 0.5, "balances": 0.4},
        {"base": (0.85, 0.85, 0.85)},
        {"base": (0.35, 0.55, 0.8)},
        {"base": (0.7, 0.7, 0.68)},
    ],
    ids=["masked", "borderless", "automatic exposure", "automatic colour", "cancelled mask", "blue lamp", "no mask"],
)
def test_a_roll_is_recognised_and_even_its_meadow_is_green(tmp_path, changes):
    paths = scan_roll(tmp_path, PICTURES, Roll(**changes))
    judged = judge_files(paths)
    assert {each.kind for each in judged} == {Kind.COLOUR_NEGATIVE}
    errors = colour_errors(paths, recipes(judged), PICTURES)
    assert np.median(errors) <= 6
    assert max(errors) <= 10


def test_a_mixed_folder_falls_into_groups_that_leave_each_other_alone(tmp_path, roll):
    other, silver = (
        [survey_file(path) for path in scan_roll(tmp_path, PICTURES[1:6], film, name)]
        for name, film in (("other", OTHER_FILM), ("silver", SILVER))
    )
    slides = [survey_file(save(tmp_path / f"{index}.jpg", PICTURES[index])) for index in range(1, 5)]
    parts = [roll, other, silver, slides]
    apart = {survey: each for part in parts for survey, each in zip(part, develop_together(part), strict=True)}
    folder = list(np.random.default_rng(0).permutation(list(apart)))
    mixed = dict(zip(folder, develop_together(folder), strict=True))

    kinds = [Kind.COLOUR_NEGATIVE, Kind.COLOUR_NEGATIVE, Kind.BW_NEGATIVE, Kind.POSITIVE]
    assert [{mixed[survey].kind for survey in part} for part in parts] == [{kind} for kind in kinds]
    assert sorted(group for part in parts for group in {mixed[survey].group for survey in part}) == [0, 1, 2, 3]
    for survey in roll + other + silver:
        assert mixed[survey].recipe.balance.span == pytest.approx(apart[survey].recipe.balance.span, abs=0.001)
    assert {mixed[survey].frames for survey in slides} == {(Recipe(),)}


def test_a_roll_whose_tones_were_stretched_is_asked_about_once(tmp_path):
    negatives = [scan_frame(picture, SILVER, np.random.default_rng(0))[..., 1] for picture in PICTURES[1:]]
    paths = [save(tmp_path / f"{n}.png", (each - each.min()) / np.ptp(each)) for n, each in enumerate(negatives)]
    judged = judge_files(paths)
    assert {(each.group, each.kind, each.otherwise[0].kind) for each in judged} == {
        (0, Kind.POSITIVE, Kind.BW_NEGATIVE)
    }


def test_a_single_frame_under_a_blue_lamp_is_known_by_its_rebate(tmp_path):
    paths = scan_roll(tmp_path, PICTURES[1:4], Roll(base=(0.35, 0.55, 0.8)))
    assert {survey_file(path).recipe.kind for path in paths} == {Kind.COLOUR_NEGATIVE}


def test_tags_tell_two_rolls_of_one_base_apart(roll):
    tagged = [replace(survey, tags=FilmTags(roll=str(index // 4))) for index, survey in enumerate(roll)]
    assert [each.group for each in develop_together(tagged)] == [0] * 4 + [1] * 4


def test_a_roll_speaks_for_a_frame_that_alone_seems_another_kind(roll):
    pale, foggy = replace(roll[1], clues=Clues(-2, 3, False)), replace(roll[2], clues=Clues(20, -2, True))
    assert (pale.recipe.kind, foggy.recipe.kind) == (Kind.POSITIVE, Kind.BW_NEGATIVE)
    judged = develop_together([pale, foggy, *roll[3:]])
    assert {(each.kind, each.is_unsure) for each in judged} == {(Kind.COLOUR_NEGATIVE, False)}


def test_the_unsure_are_shown_both_ways_in_a_group_of_their_own_until_an_answer_comes(tmp_path):
    [path] = scan_roll(tmp_path, PICTURES[1:2], SILVER)
    doubtful, slide = replace(survey_file(path), clues=Clues(1, -20, True)), survey_file(save(path, PICTURES[2]))
    unsure, sure = develop_together([doubtful, slide])
    assert (unsure.kind, unsure.is_unsure, sure.kind, sure.is_unsure) == (Kind.POSITIVE, True, Kind.POSITIVE, False)
    assert unsure.group != sure.group
    answered, same = develop_together([doubtful, slide], [Kind.BW_NEGATIVE, None])
    assert (answered.frames, answered.is_unsure, same.frames) == (unsure.otherwise, False, sure.frames)


@pytest.mark.parametrize("crop", [None, (0.5, 0.1, 0.4, 0.5)], ids=["not found", "found in part"])
def test_a_frame_that_was_lost_lies_where_the_others_do(roll, crop):
    lost, *others = develop_together([replace(roll[0], cuts=(Recipe(crop=crop),)), *roll[1:]])
    assert lost.recipe.crop in [each.recipe.crop for each in others]


def test_a_frame_that_lies_elsewhere_keeps_its_place(roll):
    moved = replace(roll[0], cuts=(Recipe(crop=(0.0, 0.0, 0.9, 0.87)),))
    assert develop_together([moved, *roll[1:]])[0].recipe.crop == moved.cuts[0].crop


def test_a_roll_agrees_on_whether_its_numbers_are_linear(roll):
    deep = [replace(survey, is_linear=index == 0) for index, survey in enumerate(roll)]
    assert deep[0].recipe.balance.is_linear
    assert {each.recipe.balance.is_linear for each in develop_together(deep)} == {False}


@pytest.mark.parametrize(("tone", "length", "specks"), [(0, 600, 60), (1, 50, 15)], ids=["opaque", "clear"])
@pytest.mark.parametrize("film", [Roll(), replace(SILVER, rebate=0.07)], ids=["colour", "silver"])
def test_outliers_do_not_move_the_balance(tmp_path, film, tone, length, specks):
    random = np.random.default_rng(0)
    negative = scan_frame(scene(3, (600, 400)) * 0.8, film, random)
    clean = save(tmp_path / "clean.png", negative)
    for row in (90, 170, 178, 300):
        negative[row : row + 2, 30 : 30 + length] = tone
    for row, column in random.integers(40, 400, (specks, 2)):
        negative[row : row + 4, column : column + 4] = tone
    kind = Kind.BW_NEGATIVE if film.is_silver else Kind.COLOUR_NEGATIVE
    without, despite = (survey_file(path, kind).recipe for path in (clean, save(tmp_path / "dirty.png", negative)))
    assert despite.crop == pytest.approx(without.crop, abs=0.01)
    assert difference(printed(clean, without), printed(clean, replace(without, balance=despite.balance))) < 2
