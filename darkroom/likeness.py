"""What a picture looks like, in a few hundred bytes. Comparing needs only numpy, so any process may do it.

A descriptor is a version byte, the lightness (L*) on a grid of 24 × 24, and the colour (a*, b*) on one of 6 × 6.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION = 1
GRID = 24
COLOUR_GRID = 6
LENGTH = 1 + GRID**2 + 2 * COLOUR_GRID**2
FEATURELESS = bytes([VERSION] + [128] * (LENGTH - 1))  # stands in for one that is missing, or of another version

SHORTLIST = 2  # candidates for each picture, which the rough comparison hands to the close one
ROUGHLY_ALIKE = 0.6  # correlations, of broad shapes and of detail
SAME_DETAIL = 0.8
TRIMS = (0, 0.025, 0.05, 0.075, 0.1)  # shares of each edge that a crop may have taken
MARGIN = 0.06  # of each edge, left out of the comparison: borders come and go
DETAIL_GRID = 16
BATCH = 32
GREY_CAST = 8  # in a* or b*

Floats = NDArray[np.floating[Any]]


def describe(lab: Floats) -> bytes:
    """The descriptor of a picture in CIELAB that has been squeezed to the grid."""
    block = GRID // COLOUR_GRID
    colour = lab[..., 1:].reshape(COLOUR_GRID, block, COLOUR_GRID, block, 2).mean(axis=(1, 3))
    values = np.concatenate([[VERSION], lab[..., 0].ravel() * 2.55, colour.ravel() + 128])
    return bytes(values.round().clip(0, 255).astype(np.uint8))


def mean_colour(descriptor: bytes) -> tuple[float, float, float]:
    """L*, a* and b*, for sorting pictures by tone or hue."""
    lightness, colour = _unpack([descriptor])
    a, b = colour.mean(axis=(0, 1, 2))
    return float(lightness.mean()), float(a), float(b)


def is_grey(descriptor: bytes) -> bool:
    """Whether it is a black-and-white picture, allowing for a scanner's slight cast."""
    _, colour = _unpack([descriptor])
    return bool(descriptor) and bool(
        np.abs(colour).max() <= GREY_CAST and np.ptp(colour, axis=(0, 1, 2)).max() <= GREY_CAST / 2
    )


def features(descriptors: Sequence[bytes]) -> Floats:
    """A row for each picture, such that the Euclidean distance between two rows is their `distance`."""
    lightness, colour = _unpack(descriptors)
    layout = _resample(lightness, _sampler(COLOUR_GRID))
    tones = np.quantile(_flat(lightness), [0.05, 0.25, 0.5, 0.75, 0.95], axis=1).T
    palette = np.quantile(colour, [0.1, 0.5, 0.9], axis=(1, 2)).swapaxes(0, 1)
    busyness = np.stack([np.abs(np.diff(lightness, axis=axis)).mean(axis=(1, 2)) for axis in (1, 2)], axis=1)
    weighted = ((layout, 0.5), (tones, 0.5), (colour, 1), (palette, 1.5), (busyness, 2))
    return np.hstack([_flat(part) * weight / np.sqrt(_flat(part).shape[1]) for part, weight in weighted]) / 100


def distance(a: bytes, b: bytes) -> float:
    """How unlike two pictures are in colour, tone and layout: 0 for the same, about 0.25 for any two, rarely over 1."""
    first, second = features([a, b])
    return float(np.linalg.norm(first - second))


def near_duplicates(descriptors: Sequence[bytes], done: int = 0) -> list[tuple[int, int]]:
    """The pairs of indices, lower first, that show the same frame, however it was toned, turned or trimmed.

    The first `done` are not compared with each other.
    """
    lightness, _ = _unpack(descriptors)
    groups = {index: {index} for index in range(len(lightness))}
    candidates = _shortlist(lightness, done)
    while batch := list(islice(candidates, BATCH)):
        ones = np.array([_orient(lightness[one], way) for one, _, way in batch])
        others = lightness[[other for _, other, _ in batch]]
        is_same = np.maximum(_match_crops(ones, others), _match_crops(others, ones)) >= SAME_DETAIL
        for one, other, _ in compress(batch, is_same):
            joined = groups[one] | groups[other]  # so that copies pair up even if there are more than a shortlist holds
            groups.update(dict.fromkeys(joined, joined))
    return sorted((one, other) for one, group in groups.items() for other in group if one < other)


def turn_to_match(moved: bytes, fixed: bytes) -> tuple[float, int, bool]:
    """How well two pictures' detail fits at best, and the quarter turns clockwise and the mirroring that it takes."""
    (one, other), _ = _unpack([moved, fixed])
    ways = list(product((False, True), range(4)))
    ones = np.array([np.rot90(one, -turns)[:, :: -1 if mirror else 1] for mirror, turns in ways])
    others = np.array([other] * len(ways))
    fits = np.maximum(_match_crops(ones, others), _match_crops(others, ones))
    mirror, turns = ways[fits.argmax()]
    return float(fits.max()), turns, mirror


def _shortlist(lightness: Floats, done: int) -> Iterator[tuple[int, int, int]]:
    """For each picture, the earlier ones whose broad shapes fit it best, and which way round they do."""
    shapes, wash = (_resample(lightness, _sampler(8, MARGIN, 1 - MARGIN, blur)) for blur in (1.2, 5))
    rough = shapes - wash
    upright = _normalise(rough)
    ways = np.stack([_normalise(_orient(rough[done:], way)) for way in range(8)])
    for start in range(done, len(rough), BATCH):
        scores = ways[:, start - done : start - done + BATCH] @ upright[: start + BATCH].T
        for row, best in enumerate(np.tril(scores.max(axis=0), start - 1)):
            alike = np.flatnonzero(best > ROUGHLY_ALIKE)
            for other in alike[np.argsort(-best[alike])[:SHORTLIST]]:
                yield start + row, int(other), int(scores[:, row, other].argmax())


def _match_crops(wholes: Floats, parts: Floats) -> Floats:
    """For each pair, how well the detail of one fits that of the best crop of the other."""
    crops = _crop_samplers()
    targets = _detail(parts, crops[:1], crops[:1]).reshape(len(parts), DETAIL_GRID, DETAIL_GRID)
    columns = crops[[len(TRIMS) + 1]]  # to begin with, a little off both sides
    for _ in range(3):  # fit the rows, then swap their roles: far fewer trials than every crop
        scores = (_detail(wholes, crops, columns) @ targets.reshape(len(parts), -1, 1))[..., 0]
        wholes, targets, columns = wholes.swapaxes(1, 2), targets.swapaxes(1, 2), crops[scores.argmax(axis=1)]
    best: Floats = scores.max(axis=1)
    return best


def _detail(grids: Floats, rows: Floats, columns: Floats) -> Floats:
    """Each grid's local contrast, for each choice of rows. Compressed, so that a horizon does not outweigh the rest."""
    fine, broad = (rows[:, blur].reshape(-1, GRID) @ (grids @ columns[:, blur].swapaxes(1, 2)) for blur in (0, 1))
    contrast = (fine - broad).reshape(len(grids) * len(rows), -1)
    detail = np.tanh(contrast / (np.abs(contrast).mean(axis=1, keepdims=True) + 0.1))
    return _normalise(detail).reshape(len(grids), len(rows), -1)


@cache
def _crop_samplers() -> Floats:
    """A fine and a broad sampler for each way of trimming one side's ends; the first trims nothing."""
    stretches = [(first, 1 - last) for first in TRIMS for last in TRIMS]
    inner = [(start + MARGIN * (end - start), end - MARGIN * (end - start)) for start, end in stretches]
    return np.array([[_sampler(DETAIL_GRID, start, end, blur) for blur in (1, 2.5)] for start, end in inner])


def _unpack(descriptors: Sequence[bytes]) -> tuple[Floats, Floats]:
    current = (each if len(each) == LENGTH and each[0] == VERSION else FEATURELESS for each in descriptors)
    values = np.frombuffer(b"".join(current), np.uint8).reshape(-1, LENGTH)[:, 1:].astype(np.float32)
    lightness, colour = np.hsplit(values, [GRID**2])
    return lightness.reshape(-1, GRID, GRID) / 2.55, colour.reshape(-1, COLOUR_GRID, COLOUR_GRID, 2) - 128


@cache
def _sampler(count: int, start: float = 0, end: float = 1, blur: float = 1) -> Floats:
    """The matrix that takes `count` soft samples from a stretch of one side of the grid."""
    step = (end - start) * GRID / count
    centres = start * GRID + (np.arange(count) + 0.5) * step - 0.5
    weights = np.exp(-2 * ((np.arange(GRID) - centres[:, None]) / (step * blur)) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _resample(grids: Floats, sampler: Floats) -> Floats:
    return sampler @ grids @ sampler.T


def _orient(grids: Floats, way: int) -> Floats:
    return np.rot90(grids[..., ::-1] if way >= 4 else grids, way, axes=(-2, -1))


def _flat(grids: Floats) -> Floats:
    return grids.reshape(len(grids), int(np.prod(grids.shape[1:])))


def _normalise(grids: Floats) -> Floats:
    """Rows whose dot product is their correlation."""
    centred = _flat(grids) - _flat(grids).mean(axis=1, keepdims=True)
    unit: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-3)
    return unit
