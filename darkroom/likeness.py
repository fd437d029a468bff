"""What a picture looks like, in a few hundred bytes. Comparing needs only numpy, so any process may do it.

A descriptor is a version byte, the lightness (L*) on a grid of 24 × 24, and the colour (a*, b*) on one of 6 × 6.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION = 1
GRID = 24
COLOUR_GRID = 6
LENGTH = 1 + GRID**2 + 2 * COLOUR_GRID**2

SHORTLIST = 3  # candidates a picture, which the rough comparison hands to the close one
ROUGHLY_ALIKE = 0.6
SAME_DETAIL = 0.8
TRIMS = (0, 0.025, 0.05, 0.075, 0.1)  # shares of each edge that a crop may have taken
BATCH = 256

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
    """How unlike two pictures are in colour, tone and layout: 0 for the same, about 0.3 for any two, rarely over 1."""
    first, second = features([a, b])
    return float(np.linalg.norm(first - second))


def near_duplicates(descriptors: Sequence[bytes]) -> list[tuple[int, int]]:
    """The pairs of indices, lower first, that show the same frame, however it was toned, turned or trimmed."""
    lightness, _ = _unpack(descriptors)
    pairs = {
        (min(one, other), max(one, other))
        for one, other, way in _shortlist(lightness)
        if _match_detail(_orient(lightness[one], way), lightness[other]) >= SAME_DETAIL
    }
    return sorted(pairs)


def _shortlist(lightness: Floats) -> Iterator[tuple[int, int, int]]:
    rough = _resample(lightness, _sampler(8))
    upright = _normalise(rough)
    ways = np.stack([_normalise(_orient(rough, way)) for way in range(8)])
    for start in range(0, len(rough), BATCH):
        scores = ways[:, start : start + BATCH] @ upright.T
        best = scores.max(axis=0)
        for row, other in zip(*np.nonzero(best > 0.85), strict=True):
            if start + row < other:
                yield int(start + row), int(other), int(scores[:, row, other].argmax())


def _match_detail(one: Floats, other: Floats) -> float:
    detail = _sampler(16) - _sampler(16, blur=3)
    return float((_normalise(_resample(one[None], detail)) * _normalise(_resample(other[None], detail))).sum())


def _unpack(descriptors: Sequence[bytes]) -> tuple[Floats, Floats]:
    if any(len(descriptor) != LENGTH or descriptor[0] != VERSION for descriptor in descriptors):
        raise ValueError(f"Not a likeness of version {VERSION}. Render the picture again.")
    values = np.frombuffer(b"".join(descriptors), np.uint8).reshape(-1, LENGTH)[:, 1:].astype(np.float32)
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
