"""No edit destroys another: copying a look, changing the kind, cropping after the deadline, a roll in two calls."""

from dataclasses import replace

import numpy as np
import pytest
from django.urls import reverse

from curation.actions import recipes
from curation.actions.calls import close_early
from curation.models import Call, Phase, Picture, Role
from darkroom.recipe import Kind, Recipe
from darkroom.rolls import develop_together, rebalance_file, survey_file
from darkroom.spots import Spot
from images import developing
from images.models import Frame
from runtime import jobs
from runtime.refusals import Refused
from tests.curation.editing import make_frame, stored, submit
from tests.darkroom.files import save
from tests.darkroom.simulation import any_setup, scan_negative, scene
from tests.factories import make_call, make_member, make_picture
from tests.uploading import JSON

pytestmark = pytest.mark.django_db

SMALL = (240, 160)
BY_HAND = {"crop": (0.2, 0.2, 0.5, 0.5), "turns": 1, "spots": (Spot(0.01, ((0.5, 0.5),)),)}


@pytest.fixture
def member():
    return make_member(make_call(), Role.ORGANISER)


@pytest.fixture(scope="module")
def negatives(tmp_path_factory):
    """Paths and recipes of one roll."""
    paths = [tmp_path_factory.mktemp("roll") / f"{seed}.tif" for seed in range(3)]
    for seed, path in enumerate(paths):
        scan_negative(path, [scene(seed, SMALL)], any_setup(1))
    judged = develop_together([survey_file(path, Kind.COLOUR_NEGATIVE) for path in paths])
    return [(path, each.recipe) for path, each in zip(paths, judged, strict=True)]


def edit(editable, **changes):
    recipes.set_recipe(editable, replace(stored(editable), **changes))


def post(client, name, frame, **body):
    return client.post(reverse(f"images:{name}", args=[frame.pk]), body, "application/json", headers=JSON)


def test_a_look_stays_within_its_kind_keeps_crops_and_is_taken_back(member, client_of, negatives, tmp_path):
    source, client = make_frame(member, *negatives[0]), client_of(member)
    cropped, built_on = (make_frame(member, *each, roll=source.roll) for each in negatives[1:])
    slide = make_frame(member, save(tmp_path / "slide.png", scene(4, SMALL)), roll=source.roll)
    silver = make_frame(member, negatives[0][0], Recipe(Kind.BW_NEGATIVE), roll=source.roll)
    edit(cropped, **BY_HAND, exposure=-1)
    before = {frame: stored(frame) for frame in (cropped, slide, silver)}

    look = {"warmth": 0.5, "shadows": 0.4, "base": (0.8, 0.5, 0.3)}
    post(client, "save-recipe", source, recipe=replace(stored(source), **look).to_json(), **{"as": "roll"})
    jobs.run_all()
    copied = stored(cropped)
    assert copied == replace(before[cropped], **look, exposure=0, balance=copied.balance)
    assert copied.balance not in {None, before[cropped].balance}
    assert (stored(slide), stored(silver)) == (before[slide], before[silver])

    edit(built_on, contrast=0.3)
    for _click in range(2):
        post(client, "undo-look", source)
    assert {frame: stored(frame) for frame in before} == before
    assert (stored(built_on).contrast, stored(source).warmth) == (0.3, 0.5)


def test_black_and_white_film_scanned_as_a_positive_takes_no_slides_colours(member, tmp_path):
    slide = make_frame(member, save(tmp_path / "slide.png", scene(4, SMALL)))
    other = make_frame(member, save(tmp_path / "other.png", scene(5, SMALL)), roll=slide.roll)
    grey = make_frame(member, save(tmp_path / "grey.png", scene(6, SMALL)[..., [1, 1, 1]]), roll=slide.roll)
    edit(slide, warmth=0.5, exposure=1)
    recipes.copy_look(slide)
    assert (stored(other), stored(grey)) == (Recipe(warmth=0.5, exposure=1), Recipe(exposure=1))


def test_switching_the_kind_keeps_the_edits_and_switching_back_the_rolls_colour(member, client_of, negatives):
    frame, client = make_frame(member, *negatives[0]), client_of(member)
    edit(frame, **BY_HAND, exposure=1, neutral=(0.5, 0.3, 0.2))
    edited = stored(frame)
    proposed = post(client, "propose", frame, recipe=edited.to_json(), kind="positive").json()
    assert Recipe.from_json(proposed) == replace(edited, kind=Kind.POSITIVE)
    for kind in (Kind.POSITIVE, Kind.BW_NEGATIVE, Kind.COLOUR_NEGATIVE):
        recipes.set_kind([frame], kind)
        jobs.run_all()
        assert replace(stored(frame), balance=None) == replace(edited, kind=kind, balance=None)
    assert stored(frame) == edited


def test_a_frame_that_was_taken_for_a_positive_is_found_and_gets_its_rolls_colour(member, negatives):
    mistaken = make_frame(member, negatives[1][0], roll=make_frame(member, *negatives[0]).roll)
    recipes.set_kind([mistaken], Kind.COLOUR_NEGATIVE)
    edit(mistaken, exposure=1, crop=negatives[1][1].crop)  # before the job has run
    recipes.undo(mistaken, str(Frame.objects.get(pk=mistaken.pk).latest_image.pk))
    jobs.run_all()
    assert stored(mistaken).crop == pytest.approx(negatives[1][1].crop, abs=0.01)
    assert stored(mistaken).balance.is_from_roll


def test_a_new_crop_is_balanced_as_rolls_are_and_old_pictures_keep_their_look(member, negatives):
    path, recipe = negatives[0]
    frame = make_frame(member, path, recipe)
    edit(frame, crop=BY_HAND["crop"], balance=None)
    with developing.proof_of(frame.image.layers.get().scan) as proof:
        assert stored(frame) == rebalance_file(proof, replace(recipe, crop=BY_HAND["crop"]), recipe.balance)
    assert stored(frame).balance.is_from_roll

    old = make_picture(member)
    old.image.layers.update(recipe={"version": 1, "kind": "colour-negative"})
    recipes.set_recipe(old, Recipe(Kind.COLOUR_NEGATIVE, warmth=0.2))
    assert (stored(old).balance, stored(old).old_reading) == (None, True)


def test_after_the_deadline_no_crop_reaches_another_frame_of_the_strip(member, tmp_path):
    scan_negative(path := tmp_path / "strip.tif", [scene(seed, SMALL) for seed in range(3)], any_setup(1))
    first, second, _third = survey_file(path, Kind.COLOUR_NEGATIVE).frames
    frame = make_frame(member, path, first)
    picture = submit(member, frame)
    edit(picture, crop=second.crop)
    close_early(member)
    with pytest.raises(Refused, match="same frame"):
        recipes.undo(picture, str(Picture.objects.get().latest_image.pk))

    left, top, width, height = second.crop
    edit(picture, crop=(left + width / 4, top, width / 2, height / 2))
    edit(picture, crop=second.crop)
    recipes.set_kind([picture], Kind.POSITIVE)
    for editable, crop in ((picture, first.crop), (frame, first.crop), (picture, None)):
        with pytest.raises(Refused, match="same frame"):
            edit(editable, crop=crop)
    assert stored(picture).crop == second.crop


def test_small_steps_do_not_cross_a_strip_whose_frames_were_not_found(member, tmp_path):
    path = save(tmp_path / "slides.png", np.hstack([scene(seed, SMALL) for seed in range(3)]))
    picture = submit(member, make_frame(member, path, Recipe(crop=(0, 0, 0.33, 1))))
    close_early(member)
    for left in (0.1, 0.2):
        edit(picture, crop=(left, 0, 0.33, 1))
    with pytest.raises(Refused, match="same frame"):
        edit(picture, crop=(0.3, 0, 0.33, 1))


def test_a_frame_and_its_pictures_move_together_except_in_a_final_call(member, client_of, tmp_path):
    frame = make_frame(member, save(tmp_path / "a.png", scene(1, SMALL)))
    pictures = [submit(each, frame) for each in (member, *(make_member(make_call(), user=member.user) for _ in "ab"))]
    Call.objects.filter(pk=pictures[2].call_id).update(stage=Phase.FINAL, deadline=make_call(Phase.FINAL).deadline)
    for editable, turns in ((frame, 1), (pictures[0], 2)):
        edit(editable, turns=turns)
        jobs.run_all()
        assert [stored(each).turns for each in (frame, *pictures)] == [turns, turns, turns, 0]
    recipes.give_image(frame, frame.image)
    assert {each.image for each in (Frame.objects.get(), *Picture.objects.all())} == {frame.image}

    post(client_of(member), "save-recipe", frame, recipe={"crop": [0, 0, 0.5, 1]}, **{"as": "another"})
    jobs.run_all()
    assert [each.image.width for each in frame.roll.frames.all()] == [240, 120]
    assert Picture.objects.count() == 3
