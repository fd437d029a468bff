import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from darkroom.balance import Balance
from darkroom.density import to_light
from darkroom.errors import BadRecipe
from darkroom.inversion import invert
from darkroom.looks import with_look
from darkroom.recipe import Kind, Placement, Recipe

EDITED = Recipe(Kind.COLOUR_NEGATIVE, 3, True, -1.5, (0.1, 0.2, 0.5, 0.6), (0.8, 0.5, 0.4), None, 1, 0.2, -0.3, 0.1)


def test_the_stored_format_never_changes():
    stored = """{"version": 1, "kind": "colour-negative", "turns": 3, "mirror": true, "straighten": -1.5,
        "crop": [0.1, 0.2, 0.5, 0.6], "base": [0.8, 0.5, 0.4], "neutral": null,
        "exposure": 1, "contrast": 0.2, "warmth": -0.3, "tint": 0.1}"""
    as_it_looked = replace(EDITED, infrared=False, old_reading=True)
    assert Recipe.from_json(json.loads(stored)) == as_it_looked == Recipe.from_json(as_it_looked.to_json())
    assert EDITED.to_json().items() >= (json.loads(stored) | {"version": 2, "infrared": True, "spots": []}).items()


def test_missing_keys_are_defaults_and_unknown_ones_are_ignored():
    assert Recipe.from_json({}) == Recipe.from_json({"vignette": 3}) == Recipe()
    assert Placement.from_json({}) == Placement()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("version", 3),
        ("kind", "slide"),
        ("kind", ["positive"]),
        ("turns", 4),
        ("turns", True),
        ("mirror", "no"),
        ("straighten", float("inf")),
        ("exposure", float("nan")),
        ("exposure", 10**400),
        ("contrast", "0.5"),
        ("crop", [0, 0, 1]),
        ("crop", [0.5, 0, 0.6, 1]),
        ("crop", [0, 0, 0, 1]),
        ("base", [1, 2, 3]),
        ("neutral", "grey"),
    ],
)
def test_a_bad_value_is_refused_by_its_name(field, value):
    with pytest.raises(BadRecipe, match=field):
        Recipe.from_json({field: value})


def test_placements_are_stored_and_validated_too():
    placement = Placement(0.25, -0.5, 2, 0.5)
    assert Placement.from_json(placement.to_json()) == placement
    with pytest.raises(BadRecipe, match="scale"):
        Placement.from_json({"scale": 0})
    with pytest.raises(BadRecipe, match="object"):
        Placement.from_json([])


SCALARS = st.none() | st.booleans() | st.integers(-2, 4) | st.floats() | st.floats(0, 1) | st.sampled_from(list(Kind))


@settings(derandomize=True, max_examples=200)
@given(st.dictionaries(st.sampled_from(list(Recipe().to_json())), SCALARS | st.lists(SCALARS, max_size=4), max_size=2))
def test_whatever_is_accepted_survives_storage(data):
    try:
        recipe = Recipe.from_json(data)
    except BadRecipe:
        return
    assert Recipe.from_json(json.loads(json.dumps(recipe.to_json(), allow_nan=False))) == recipe


def test_copying_a_look_keeps_each_frame_its_own_geometry():
    copied = with_look(Recipe(Kind.COLOUR_NEGATIVE, turns=1, crop=(0, 0, 0.5, 0.5)), EDITED)
    assert (copied.turns, copied.mirror, copied.straighten, copied.crop) == (1, False, 0, (0, 0, 0.5, 0.5))
    assert (copied.kind, copied.base, copied.exposure, copied.tint) == (Kind.COLOUR_NEGATIVE, EDITED.base, 1, 0.1)


def test_a_copied_neutral_point_filters_alike_however_each_frame_was_scanned():
    look = Recipe(Kind.COLOUR_NEGATIVE, neutral=(0.5, 0.3, 0.2), balance=Balance((0.2, 0.6, 0.9), (1, 1.1, 1.2), 1.8))
    other = Balance((0.4, 0.5, 0.6), (0.8, 0.9, 1), 1.5, gain=1.3, is_linear=True)
    copied = with_look(Recipe(Kind.COLOUR_NEGATIVE, balance=other), look)
    printed = invert(to_light(look.neutral, False), look.balance)
    assert invert(to_light(copied.neutral, True), other) == pytest.approx(printed, rel=0.001)
