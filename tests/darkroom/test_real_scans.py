"""Other people's files. Each test is skipped where they are absent."""

import csv
from functools import cache

import numpy as np
import pytest
from PIL import Image

from darkroom import likeness
from darkroom.errors import UnreadableScan
from darkroom.jpegs import develop_jpeg
from darkroom.operations import examine
from darkroom.recipe import Kind, Recipe
from darkroom.rolls import develop_together, survey_file
from tests.darkroom.files import developed, difference, opened
from tests.darkroom.references import compare_with_author
from tests.darkroom.simulated_rolls import colour_errors, judge_files, printed, source
from tests.darkroom.simulation import compare, frame_error, to_lab
from tests.shared_data import shared

REFUSED = {"jxl-exif-xmp-1x1.jxl": "JPEG XL", "made-photo.jxl": "JPEG XL"}

# The kind, the count of frames, and the main frame's left, top, right and bottom, read by a model off a contact sheet.
NEGATIVES = {
    "bw-cat.neg.jpg": (Kind.BW_NEGATIVE, 1, (0.22, 0.16, 0.87, 0.8)),
    "bw-statue.neg.jpg": (Kind.BW_NEGATIVE, 1, (0.29, 0.09, 0.69, 0.91)),
    "colour-deer-ektar100.neg.tiff": (Kind.COLOUR_NEGATIVE, 1, (0.19, 0.21, 0.82, 0.79)),
    "colour-field-whitebalanced.neg.jpg": (Kind.COLOUR_NEGATIVE, 1, (0.11, 0.015, 0.89, 0.99)),
    "colour-lake.neg.jpg": (Kind.COLOUR_NEGATIVE, 1, (0.04, 0.01, 0.955, 0.92)),
    "colour-street-night.neg.jpg": (Kind.COLOUR_NEGATIVE, 1, (0.085, 0.05, 0.935, 0.91)),
    "colour-strip-4up.neg.jpg": (Kind.COLOUR_NEGATIVE, 4, (0.005, 0.2, 0.245, 0.84)),
}


def test_every_format_is_an_untouched_positive_or_a_named_refusal():
    for path in sorted(path for path in shared("data/formats").iterdir() if path.suffix not in (".csv", ".json")):
        if path.name in REFUSED:
            with pytest.raises(UnreadableScan, match=REFUSED[path.name]):
                examine(path)
        else:
            assert develop_jpeg(path, None, 300).kind == Kind.POSITIVE, path.name


def test_every_made_file_looks_like_the_reference():
    reference = np.asarray(Image.open(shared("data/formats/made-reference-srgb.png"))) / 255
    for path in shared("data/formats").glob("made-*"):
        if "grey" in path.name:
            assert compare(developed(path), reference)[0] > 0.99, path.name
            assert developed(path).mean() == pytest.approx(reference[..., 1].mean(), abs=0.03), path.name
        elif path.name not in REFUSED:
            assert difference(developed(path), reference) < 1.5, path.name


def test_all_orientations_look_alike():
    first, *others = (developed(shared(f"data/formats/orientation-{number}.jpg"), size=300) for number in range(1, 9))
    assert max(difference(first, other) for other in others) < 2


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("tiff-rgb16-tiled-planar.tif", "tiff-rgb16-planar.tif"),
        ("tiff-lab.tif", "photo.avif"),
        ("heic-10bit.heif", "png-rgb16.png"),
    ],
)
def test_one_picture_in_two_forms(name, twin):
    assert difference(*(developed(shared(f"data/formats/{each}")) for each in (name, twin))) < 3


def test_a_16_bit_grey_film_scan_does_not_turn_white():
    assert 0.3 < developed(shared("data/formats/tiff-film-scan-small.tif")).mean() < 0.6


@pytest.mark.parametrize("name", NEGATIVES)
def test_real_negatives_are_recognised_and_framed(name):
    kind, count, frame = NEGATIVES[name]
    found = examine(shared(f"data/negatives/{name}"))
    assert (found.recipe.kind, len(found.frames)) == (kind, count)
    assert frame_error(found.recipe.crop, np.array(frame)) < 0.04


@cache
def beside_its_authors(name):
    result = opened(develop_jpeg(shared(f"data/negatives/{name}.neg.jpg"), None, 600).jpeg)
    return compare_with_author(result, shared(f"data/negatives/{name}.pos.jpg"))


def missed(name, reason):
    return pytest.param(name, marks=pytest.mark.xfail(strict=True, raises=AssertionError, reason=reason))


@pytest.mark.parametrize("name", ["colour-lake", "colour-street-night", missed("bw-cat", "its author's is far paler")])
def test_real_negatives_have_the_tones_of_their_authors_positives(name):
    assert beside_its_authors(name)[0] > 0.9


@pytest.mark.parametrize("name", [missed("colour-lake", "its author's is more vivid"), "colour-street-night", "bw-cat"])
def test_real_negatives_have_the_colours_of_their_authors_positives(name):
    assert beside_its_authors(name)[1] <= 10


def test_a_whole_roll_has_the_colours_of_its_sources():
    rows = list(csv.DictReader(shared("data/rolls/simulated-colour.csv").read_text().splitlines()))
    paths = [shared(f"data/rolls/simulated-colour/{row['file']}") for row in rows]
    judged = judge_files(paths)
    assert {(each.kind, each.group, each.is_unsure) for each in judged} == {(Kind.COLOUR_NEGATIVE, 0, False)}
    sources = [source(shared(f"data/photos/{row['made_from']}")) for row in rows]
    errors = colour_errors(paths, [each.recipe for each in judged], sources)
    assert np.median(errors) <= 6
    assert np.quantile(errors, 0.9) <= 10


def test_scans_that_other_converters_mistook_get_their_kinds():
    rows = list(csv.DictReader(shared("data/reported/expected.csv").read_text().splitlines()))
    surveys = [survey_file(shared(f"data/reported/{row['file']}")) for row in rows]
    assert [survey.recipe.kind for survey in surveys] == [row["kind"] for row in rows]
    assert [each.kind for each in develop_together(surveys)] == [row["kind"] for row in rows]


def test_deep_scratches_leave_a_picture_as_bright_as_without_them():
    scratched, clean = (shared(f"data/reported/{name}") for name in ("deep-scratches.jpg", "scanner-14bit.tif"))
    lightness = [np.median(to_lab(printed(path, examine(path).recipe))[..., 0]) for path in (scratched, clean)]
    assert lightness[0] == pytest.approx(lightness[1], abs=3)


def test_the_decoy_is_a_positive():
    assert examine(shared("data/negatives/decoy-positive-with-sprockets.jpg")).recipe == Recipe()


def test_every_photograph_stays_a_positive_alone_and_in_one_folder():
    surveys = [survey_file(path) for path in sorted(shared("data/photos").glob("*.jpg"))]
    for judged in ([survey.alone for survey in surveys], develop_together(surveys)):
        assert {each.frames for each in judged} == {(Recipe(),)}
        assert sum(each.is_unsure for each in judged) <= len(judged) // 50


def test_among_real_photographs_only_true_copies_are_near_duplicates():
    def describe(picture, box=None):
        grid = picture.resize((likeness.GRID, likeness.GRID), Image.BILINEAR, box, reducing_gap=3)
        return likeness.describe(to_lab(np.asarray(grid) / 255, grid.size))

    photographs = [Image.open(path).convert("RGB") for path in sorted(shared("data/photos").glob("*.jpg"))]
    crops = [
        describe(picture, tuple(np.multiply((0.03, 0.02, 0.97, 0.95), picture.size * 2))) for picture in photographs
    ]
    pairs = likeness.near_duplicates([*map(describe, photographs), *crops])
    assert all(copy - original == len(photographs) for original, copy in pairs)
    assert len(pairs) >= 0.97 * len(photographs)
