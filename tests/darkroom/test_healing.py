import json
from dataclasses import replace

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from darkroom.developing import develop, developed_size
from darkroom.errors import BadRecipe
from darkroom.operations import make_proof
from darkroom.pixels import to_array
from darkroom.reading.scan import open_scan
from darkroom.recipe import Kind, Recipe
from darkroom.spots import Spot
from tests.darkroom.files import deep, page, write_pages, write_tiff
from tests.darkroom.simulation import scene

WIDTH, HEIGHT = 900, 600
ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH]
SPECKS = [(0.2, 0.3), (0.55, 0.5), (0.8, 0.75), (0.35, 0.8), (0.001, 0.6)]
HAIR = ((0.3, 0.1), (0.7, 0.3))
PICTURE = 0.15 + 0.7 * scene(1, (WIDTH, HEIGHT))


def dirt():
    """The share of any light that it lets through."""
    specks = np.any([np.hypot(COLUMNS - x * WIDTH, ROWS - y * HEIGHT) < 5 for x, y in SPECKS], axis=0)
    hair = (np.abs(ROWS - 60 - (COLUMNS - 270) / 3) < 1.5) & (np.abs(COLUMNS - 450) < 180)
    return np.where(specks | hair, 0.2, 1)[..., None]


DIRT = dirt()


def infrared(picture, leak=0.08):
    return 0.9 * picture[..., :1] ** leak + np.random.default_rng(1).normal(0, 0.004, DIRT.shape)


def with_infrared(path, picture, channel, **options):
    return write_tiff(path, deep(np.dstack([picture, channel])), tags={338: [0]} | options.pop("tags", {}), **options)


def printed(path, recipe=Recipe(), side=WIDTH):  # noqa: B008
    scan = open_scan(path)
    return to_array(develop(scan, recipe, developed_size(scan, recipe).fitted(side))).astype(int)


def proof_of(path):
    (proof := path.with_suffix(".proof")).write_bytes(make_proof(path))
    return proof


def blemishes(picture, truth):
    """How many pixels differ plainly, but for those at an edge: nothing tells just where that ran under the dust."""
    around = sliding_window_view(np.pad(truth.sum(axis=2), 2, "edge"), (5, 5))
    wrong = np.abs(picture - truth).max(axis=2) > 30
    return int((np.ptp(around[wrong], axis=(1, 2)) < 60).sum())


@pytest.fixture
def clean(tmp_path):
    return write_tiff(tmp_path / "clean.tif", deep(PICTURE))


@pytest.mark.parametrize("side", [WIDTH, 300])
@pytest.mark.parametrize("layout", ["sample", "zipped", "tiled planes", "page", "page after a preview"])
def test_dust_is_healed_by_infrared_unasked(tmp_path, clean, layout, side):
    path, dusty, channel = tmp_path / "scan.tif", PICTURE * DIRT, infrared(PICTURE) * DIRT
    if "page" in layout:
        preview = [page(deep(dusty[::10, ::10]), tags={254: [1]})] * ("preview" in layout)
        write_pages(path, [page(deep(dusty)), *preview, page(deep(channel), deflate=bool(preview), tags={254: [4]})])
    else:
        options = {"zipped": {"deflate": True}, "tiled planes": {"planar": True, "tile": 128}}.get(layout, {})
        with_infrared(path, dusty, channel, **options)
    truth = printed(clean, side=side)
    as_stored_before = printed(path, Recipe.from_json({"version": 1}), side)
    assert blemishes(printed(path, side=side), truth) < blemishes(as_stored_before, truth) / 20


def test_a_turned_scan_and_its_proof_are_healed_in_a_crop(tmp_path):
    turned, recipe = {274: [6]}, Recipe(straighten=2, crop=(0.1, 0.1, 0.8, 0.8))
    path = with_infrared(tmp_path / "scan.tif", PICTURE * DIRT, infrared(PICTURE) * DIRT, tags=turned)
    truth = printed(write_tiff(tmp_path / "clean.tif", deep(PICTURE), tags=turned), recipe)
    for source in (path, proof_of(path)):
        unhealed = printed(source, replace(recipe, infrared=False))
        assert blemishes(printed(source, recipe), truth) < blemishes(unhealed, truth) / 20


def test_healing_touches_nothing_but_the_dust_even_beside_a_holder(tmp_path):
    holder = np.where((COLUMNS > 820) | (ROWS < 40), 0.01, 1)[..., None]
    path = with_infrared(tmp_path / "scan.tif", PICTURE * DIRT * holder, infrared(PICTURE, 0.15) * DIRT * holder)
    changed = (printed(path) != printed(path, Recipe(infrared=False))).any(axis=2)
    assert (DIRT < 1).sum() < changed.sum() < 3 * (DIRT < 1).sum()


def test_shadows_too_deep_for_the_red_to_tell_are_not_taken_for_dust(tmp_path):
    light = PICTURE * np.where(np.roll(DIRT, 40, axis=0) < 1, 0.002, 1)
    path = with_infrared(tmp_path / "scan.tif", light * DIRT, infrared(light, 0.18) * DIRT)
    changed = (printed(path) != printed(path, Recipe(infrared=False))).any(axis=2)
    assert changed[DIRT[..., 0] < 1].all()
    assert not changed[np.roll(DIRT[..., 0], 40, axis=0) < 1].any()


GREY = PICTURE.mean(axis=2, keepdims=True)
STARS = 0.7 * DIRT
SELECTION = np.roll(DIRT, 25, axis=0) > 0.5


@pytest.mark.parametrize(
    ("picture", "channel", "kind"),
    [
        pytest.param(GREY * DIRT, infrared(GREY * DIRT, 1), Kind.BW_NEGATIVE, id="silver"),
        pytest.param((GREY * DIRT).repeat(3, 2), infrared(GREY * DIRT, 0.9), Kind.POSITIVE, id="silver slide"),
        pytest.param(STARS.repeat(3, 2), infrared(STARS, 1), Kind.BW_NEGATIVE, id="stars on silver"),
        pytest.param(PICTURE * DIRT, infrared(PICTURE * DIRT, 0.45), Kind.POSITIVE, id="Kodachrome"),
        pytest.param(PICTURE, np.ones_like(DIRT), Kind.POSITIVE, id="opaque"),
        pytest.param(PICTURE, SELECTION, Kind.POSITIVE, id="a saved selection"),
    ],
)
def test_a_channel_that_does_not_show_dust_alone_is_left_unused(tmp_path, picture, channel, kind):
    path = with_infrared(tmp_path / "scan.tif", picture, channel)
    assert np.array_equal(printed(path, Recipe(kind)), printed(path, Recipe(kind, infrared=False)))


SPOTS = (*(Spot(0.007, (point,)) for point in SPECKS), Spot(0.004, HAIR))


@pytest.mark.parametrize("side", [WIDTH, 300])
@pytest.mark.parametrize("recipe", [Recipe(), Recipe(turns=1, mirror=True, straighten=-3, crop=(0.15, 0.05, 0.7, 0.8))])
def test_clicks_and_strokes_heal_however_the_picture_is_cut(tmp_path, clean, recipe, side):
    path = write_tiff(tmp_path / "scan.tif", deep(PICTURE * DIRT))
    spotted = Recipe.from_json(json.loads(json.dumps(replace(recipe, spots=SPOTS).to_json())))
    for source, clean_source in ((path, clean), (proof_of(path), proof_of(clean))):
        truth = printed(clean_source, recipe, side)
        assert blemishes(printed(source, spotted, side), truth) < blemishes(printed(source, recipe, side), truth) / 20


def test_a_spot_carries_an_edge_on_and_keeps_the_grain(tmp_path):
    halves = np.where(ROWS < 300, 0.3, 0.7) + np.random.default_rng(2).normal(0, 0.02, ROWS.shape)
    path = write_tiff(tmp_path / "scan.tif", deep(halves))
    healed = printed(path, Recipe(spots=(Spot(0.02, ((0.5, 0.5),)), Spot(0.02, ((0.5, 0.2),)))))
    assert healed[294:298, 445:455].mean() < 90 < 165 < healed[302:306, 445:455].mean()
    assert 0.5 < healed[110:130, 440:460].std() / healed[110:130, 140:160].std() < 1.3


@pytest.mark.parametrize(
    "spots",
    [
        None,
        [{"radius": 0.01}],
        [{"radius": 0.01, "points": []}],
        [{"radius": 0.5, "points": [[0, 0]]}],
        [{"radius": 0.01, "points": [[0, 2]]}],
        [{"radius": 0.001, "points": [[0, 0]]}] * 301,
        [{"radius": 0.001, "points": [[0, 0]] * 1501}],
        [{"radius": 0.03, "points": [[0, 0], [1, 1], [0, 1]]}],
    ],
)
def test_spots_that_are_malformed_or_too_many_are_refused(spots):
    with pytest.raises(BadRecipe, match="spots"):
        Recipe.from_json({"spots": spots})
