"""What the frames of one roll share: a film base, and a contrast for each channel.

Density above the base is the contrast times log10(1 + exposure), so all greys lie on one straight line from the base.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from darkroom.pixels import Floats
from darkroom.rolls.samples import Densities

WHITE = 0.998  # the quantile that is taken for it
AGREEMENT = 0.05  # how far, as a natural logarithm, a frame's highlights may be from the roll's and still count
WIDEST_CONTRASTS = 0.4  # and one channel's contrast from the mean
USUAL_CONTRAST = 0.6
USUAL_RANGE = 2  # decades of exposure from the base to white
BY_RANGE = 0.6  # how much say that has in the contrast
CONTRASTS = (0.2, 1.3)  # as cameras and scanners record them
FAINTEST = 0.02  # a density that says nothing


@dataclass(frozen=True, slots=True, eq=False)
class Emulsion:
    contrasts: Floats
    white: float  # decades of exposure above the base, in the roll's usual frame


def find_bases(frames: Sequence[Densities]) -> list[Floats]:
    """Each frame's own rebate, since a scanner may expose each differently; without one, what the roll shows."""
    rebates = [frame.rebate for frame in frames if frame.rebate is not None]
    if len(rebates) == len(frames):
        return rebates
    shared = np.median(rebates, axis=0) if rebates else _base_under(np.array([frame.shadows for frame in frames]))
    return [
        shared + min(0, (frame.shadows - shared).mean()) if frame.rebate is None else frame.rebate for frame in frames
    ]


def _base_under(shadows: Floats) -> Floats:
    """The deepest shadows of a roll are nearly clear film, and so have more of its colour and less of the scene's."""
    depth = shadows.mean(axis=1)
    is_deep = depth <= np.median(depth)
    base: Floats = np.median((shadows - depth[:, None])[is_deep], axis=0) + np.quantile(depth, 0.1)
    return base


def measure_emulsion(above_base: Sequence[Floats]) -> Emulsion:
    """From the pixels of each frame, in density above its base."""
    ratios = _measure_ratios(above_base)
    white = max(FAINTEST, float(np.median([white_of(pixels / ratios) for pixels in above_base])))
    # A long range is either the scene's or the film's, and cameras and scanners bend the tones that they record.
    contrast = float(np.clip(USUAL_CONTRAST ** (1 - BY_RANGE) * (white / USUAL_RANGE) ** BY_RANGE, *CONTRASTS))
    return Emulsion(ratios * contrast, white / contrast)


def white_of(pixels: Floats) -> float:
    return float(np.quantile(pixels.max(axis=1) + pixels.mean(axis=1), WHITE)) / 2


def _measure_ratios(above_base: Sequence[Floats]) -> Floats:
    """Highlights tend to be white. A frame whose highlights are not, as in a meadow, is outvoted by the rest."""
    logarithms: Floats = np.zeros(above_base[0].shape[1])
    for _ in range(2):  # which pixels are the palest depends a little on the answer
        highlights = np.log(np.concatenate([_highlights(pixels, np.exp(logarithms)) for pixels in above_base]))
        logarithms = _consensus(highlights - highlights.mean(axis=1, keepdims=True))
    ratios: Floats = np.exp(logarithms.clip(-WIDEST_CONTRASTS, WIDEST_CONTRASTS))
    return ratios


def _highlights(pixels: Floats, ratios: Floats) -> Floats:
    """Three opinions on white: the palest pixels, each channel's peak, and the level of its bright parts."""
    paleness = (pixels / ratios).min(axis=1)
    palest = pixels[paleness >= np.quantile(paleness, 0.99)].mean(axis=0)
    opinions: Floats = np.vstack([palest, np.quantile(pixels, [0.997, 0.95], axis=0)]).clip(FAINTEST, None)
    return opinions


def _consensus(opinions: Floats) -> Floats:
    """Where most of them crowd."""
    centre: Floats = np.median(opinions, axis=0)
    for _ in range(12):
        weights = (1 + ((opinions - centre) ** 2).sum(axis=1) / AGREEMENT**2) ** -2
        centre = weights @ opinions / weights.sum()
    return centre
