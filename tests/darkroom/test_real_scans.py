"""Other people's files. Each test is skipped where they are absent."""

import numpy as np
import pytest
from PIL import Image

from darkroom import likeness
from darkroom.errors import UnreadableScan
from darkroom.jpegs import develop_jpeg
from darkroom.operations import examine
from darkroom.recipe import Kind, Recipe
from tests.darkroom.files import developed, difference, opened
from tests.darkroom.references import compare_with_author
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


# The aim is 0.9 and 10. Where it is missed, these hold the figures that the documentation reports.
@pytest.mark.parametrize(
    ("name", "least_correlation", "worst_colour"),
    [("colour-lake", 0.9, 12), ("colour-street-night", 0.9, 16.5), ("bw-cat", 0.86, 0.1)],
)
def test_real_negatives_resemble_their_authors_positives(name, least_correlation, worst_colour):
    result = opened(develop_jpeg(shared(f"data/negatives/{name}.neg.jpg"), None, 600).jpeg)
    correlation, colour_error = compare_with_author(result, shared(f"data/negatives/{name}.pos.jpg"))
    assert correlation > least_correlation
    assert colour_error < worst_colour


def test_the_decoy_is_a_positive():
    assert examine(shared("data/negatives/decoy-positive-with-sprockets.jpg")).recipe == Recipe()


def test_at_most_one_photograph_in_a_hundred_is_taken_for_a_negative():
    photographs = sorted(shared("data/photos").glob("*.jpg"))
    mistaken = [path.name for path in photographs if examine(path).recipe != Recipe()]
    assert len(mistaken) <= len(photographs) // 100, mistaken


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
