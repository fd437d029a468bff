"""Compare a developed negative with its author's own positive, which is cropped differently and may be mirrored."""

from itertools import product

import numpy as np
from PIL import Image

from tests.darkroom.simulation import compare

GRID = (48, 32)


def compare_with_author(picture, positive_path):
    """`compare`, over the part that both show."""
    ours = Image.fromarray((picture * 255).round().astype(np.uint8)).resize((300, 200), Image.BOX)
    theirs = Image.open(positive_path).convert("RGB").resize((300, 200), Image.BOX)
    ways = (theirs, theirs.transpose(Image.FLIP_LEFT_RIGHT))
    (_, trims), theirs = max(
        ((_align(ours.convert("L"), way.convert("L")), way) for way in ways), key=lambda fit: fit[0][0]
    )
    return compare(*(np.asarray(part) / 255 for part in _overlap(ours, theirs, trims, (192, 128))))


def _overlap(ours, theirs, trims, size):
    """A positive trim takes that share off one of our edges, and a negative one off theirs."""
    for picture, sign in ((ours, 1), (theirs, -1)):
        left, top, right, bottom = (sign * trims).clip(0, 0.4) * (picture.size * 2)
        yield picture.resize(size, Image.BILINEAR, box=(left, top, picture.width - right, picture.height - bottom))


def _align(ours, theirs):
    def fit(trims):
        return np.corrcoef([np.ravel(part) for part in _overlap(ours, theirs, trims, GRID)])[0, 1]

    trims = np.zeros(4)
    for step in (0.08, 0.04, 0.02, 0.01, 0.005, 0.002):
        for _ in range(2):
            trims = max((trims + np.multiply(move, step) for move in product((-1, 0, 1), repeat=4)), key=fit)
    return fit(trims), trims
