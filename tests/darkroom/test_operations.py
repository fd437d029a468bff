import io
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from darkroom.errors import BadRecipe, UnreadableScan
from darkroom.formats import sniff
from darkroom.jpegs import develop_jpeg
from darkroom.operations import Layer, examine, make_proof, preview, render, sample
from darkroom.reading.profiles import built_in_profile
from darkroom.recipe import Blend, Kind, Placement, Recipe
from tests.darkroom.files import developed, difference, opened, save
from tests.darkroom.simulation import Setup, decode, scan_negative, scene

PICTURE = scene(2, (300, 200))


@pytest.fixture(scope="module")
def positive(tmp_path_factory):
    return save(tmp_path_factory.mktemp("scans") / "positive.png", PICTURE)


@pytest.fixture(scope="module")
def negative(tmp_path_factory):
    path = tmp_path_factory.mktemp("scans") / "negative.tif"
    scan_negative(path, [scene(2, (1500, 1000))], Setup(linear=True, tilt=1.5))
    return path


def sizes(rendered):
    return {name: Image.open(io.BytesIO(data)).size for name, data in rendered.files.items()}


def test_renditions_have_their_sizes_and_no_metadata(tmp_path):
    exif = Image.Exif()
    exif[315], exif[34853] = "Ada Lovelace", {1: "N", 2: (51.0, 30.0, 0.0)}
    path = tmp_path / "large.jpg"
    Image.new("RGB", (3000, 2000), "teal").save(path, exif=exif, xmp=b"<x>Ada</x>", icc_profile=built_in_profile("p3"))
    rendered = render([Layer(path, Recipe(turns=1))])
    assert (rendered.width, rendered.height) == (2000, 3000)
    assert sizes(rendered) == {"small": (320, 480), "medium": (683, 1024), "large": (1365, 2048)}
    for data in [*rendered.files.values(), develop_jpeg(path, None, 500).jpeg, preview([Layer(path, Recipe())])]:
        assert not {"exif", "xmp", "icc_profile"} & set(Image.open(io.BytesIO(data)).info)
        assert b"Ada" not in data


def test_a_small_picture_is_never_enlarged_nor_altered(positive):
    rendered = render([Layer(positive, examine(positive).recipe)])
    assert set(sizes(rendered).values()) == {(300, 200)}
    assert difference(opened(rendered.files["large"]), PICTURE) < 1.5


def test_a_small_frame_in_a_large_scan_gets_its_full_size(negative):
    result = develop_jpeg(negative, None, 900)
    assert (result.kind, result.width, result.height) == (Kind.COLOUR_NEGATIVE, 900, pytest.approx(600, abs=5))


def test_results_cross_between_processes(positive):
    layer = Layer(positive, Recipe(crop=(0, 0, 0.5, 0.5)))
    for value in (layer, examine(positive), render([layer]), develop_jpeg(positive, None, 100)):
        assert pickle.loads(pickle.dumps(value)) == value


def test_geometry_is_straighten_crop_turns_mirror(positive):
    recipe = Recipe(straighten=5, crop=(0.2, 0.1, 0.5, 0.6), turns=1, mirror=True)
    straight = np.asarray(Image.open(positive).rotate(-5, Image.BICUBIC)) / 255
    assert difference(developed(positive, recipe), np.rot90(straight[20:140, 60:210], -1)[:, ::-1]) < 1.5
    assert difference(developed(positive, recipe, whole=True), straight) < 2


@pytest.mark.parametrize("degrees", [-45, -3, 10])
def test_straightening_without_a_crop_leaves_no_empty_corner(tmp_path, degrees):
    assert developed(save(tmp_path / "white.png", np.ones((200, 300, 3))), Recipe(straighten=degrees)).min() > 0.9


def test_each_slider_does_what_it_says(positive):
    def light(**sliders):
        return decode(developed(positive, Recipe(**sliders)))

    plain, (red, green, blue) = light(), light().mean(axis=(0, 1))
    assert light(exposure=-1).mean() == pytest.approx(plain.mean() / 2, rel=0.03)
    assert light(exposure=1).mean() > 1.5 * plain.mean()
    assert light(contrast=-1).std() < plain.std() < light(contrast=1).std()
    warm, magenta = (light(**{slider: 0.5}).mean(axis=(0, 1)) for slider in ("warmth", "tint"))
    assert warm[0] / warm[2] > 1.2 * red / blue
    assert magenta[0] / magenta[1] > 1.1 * red / green


@pytest.mark.parametrize("scan", ["positive", "negative"])
def test_a_neutral_point_comes_out_grey(request, scan):
    path = request.getfixturevalue(scan)
    recipe, x, y = examine(path).recipe, 0.5, {"positive": 0.05, "negative": 0.22}[scan]  # in the sky

    def colour(recipe):
        whole = developed(path, recipe, whole=True)
        return whole[round(y * whole.shape[0]) :, round(x * whole.shape[1]) :][:3, :3].mean(axis=(0, 1))

    assert np.ptp(colour(recipe)) > 0.06
    assert np.ptp(colour(replace(recipe, neutral=sample(path, recipe, x, y)))) < 0.025


def test_a_click_outside_the_picture_is_refused(positive):
    with pytest.raises(BadRecipe, match="x and y"):
        sample(positive, Recipe(), float("nan"), 2)


def test_the_whole_preview_has_the_tones_of_the_crop(negative):
    recipe = examine(negative).recipe
    whole = Image.fromarray((developed(negative, recipe, whole=True) * 255).astype(np.uint8))
    left, top, width, height = np.multiply(recipe.crop, whole.size * 2)
    cropped = developed(negative, recipe, size=400)
    inside = whole.resize(cropped.shape[1::-1], box=(left, top, left + width, top + height))
    assert difference(np.asarray(inside) / 255, cropped) < 2.5


def test_a_proof_stands_in_for_its_scan(negative, tmp_path):
    proof = tmp_path / "proof"
    proof.write_bytes(make_proof(negative))
    found, again = examine(negative), examine(proof)
    assert (again.format, again.width, again.height, again.tags) == (
        found.format,
        found.width,
        found.height,
        found.tags,
    )
    assert again.recipe.crop == pytest.approx(found.recipe.crop, abs=0.005)
    recipe = replace(found.recipe, exposure=0.5, turns=1)
    assert difference(developed(proof, recipe, size=600), developed(negative, recipe, size=600)) < 2
    assert sample(proof, recipe, 0.5, 0.25) == pytest.approx(sample(negative, recipe, 0.5, 0.25), abs=0.003)
    assert proof.stat().st_size < negative.stat().st_size / 2


def test_a_proof_cannot_be_uploaded(positive):
    with pytest.raises(UnreadableScan):
        sniff(make_proof(positive)[:4096])


def combined(tmp_path, blend, *layers):
    """The linear light of even greys that are laid over each other."""
    cards = [
        Layer(save(tmp_path / f"{index}.png", np.full((100 + 50 * index, 200, 3), tone)), Recipe(), placement)
        for index, (tone, placement) in enumerate(layers)
    ]
    return decode(opened(preview(cards, blend)))[..., 1]


def test_in_a_sandwich_densities_add(tmp_path):
    light = combined(tmp_path, Blend.SANDWICH, (0.8, Placement()), (0.6, Placement(strength=0.5)), (0.9, Placement()))
    assert light.shape == (100, 200)
    assert light == pytest.approx(decode(0.8) * decode(0.6) ** 0.5 * decode(0.9), rel=0.03)


def test_in_a_double_exposure_light_adds(tmp_path):
    light = combined(tmp_path, Blend.DOUBLE_EXPOSURE, (0.4, Placement()), (0.6, Placement(strength=0.5)))
    assert light == pytest.approx(decode(0.4) + decode(0.6) / 2, rel=0.03)


@pytest.mark.parametrize("blend", Blend)
def test_a_layer_changes_only_what_it_covers(tmp_path, blend):
    light = combined(tmp_path, blend, (0.5, Placement()), (0.5, Placement(x=0.25, y=-0.25, scale=0.25)))
    rows, columns = np.nonzero(np.abs(light - decode(0.5)) > 0.08)
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == pytest.approx((125, 174, 6, 43), abs=1)


@pytest.mark.parametrize(
    ("count", "blend", "field"), [(0, None, "layers"), (4, Blend.SANDWICH, "layers"), (2, None, "blend")]
)
def test_an_impossible_combination_is_refused(positive, count, blend, field):
    with pytest.raises(BadRecipe, match=field):
        render([Layer(positive, Recipe())] * count, blend)


UNIT, SLIDER = st.floats(0, 1), st.floats(-1, 1)
COLOURS = st.none() | st.tuples(UNIT, UNIT, UNIT)
CROPS = st.builds(
    lambda x, y, w, h: (x * (1 - w), y * (1 - h), w, h), UNIT, UNIT, st.floats(0.01, 1), st.floats(0.01, 1)
)
RECIPES = st.builds(
    Recipe, st.sampled_from(Kind), st.integers(0, 3), st.booleans(), st.floats(-45, 45), st.none() | CROPS,
    COLOURS, COLOURS, st.floats(-3, 3), SLIDER, SLIDER, SLIDER,
)  # fmt: skip


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, max_examples=30)
@given(RECIPES, RECIPES, st.builds(Placement, SLIDER, SLIDER, st.floats(0.1, 4), UNIT), st.sampled_from(Blend), UNIT)
def test_every_valid_recipe_can_be_developed(positive, first, second, placement, blend, click):
    rendered = render([Layer(positive, first), Layer(positive, second, placement)], blend)
    assert sizes(rendered)["large"] == (rendered.width, rendered.height)
    assert developed(positive, first, whole=True).shape == PICTURE.shape
    assert Recipe.from_json({"base": sample(positive, first, click, click)}).base
