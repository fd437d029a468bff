"""Turn a negative's densities back into the light of the scene.

Density above the film base is free of the orange mask. Each channel's is divided by its own contrast, so that greys
agree in all three, and what remains is the logarithm of the exposure.
"""

from dataclasses import replace

import numpy as np

from darkroom.balance import Balance
from darkroom.density import to_density
from darkroom.pixels import Floats, to_encoded

EXTREMES = (0.003, 0.997)  # the quantiles taken for black and white, which leave out dust and glints
EDGE = 0.04  # of the frame, left unmeasured in case a sliver of holder shows
WIDEST_CONTRASTS = 0.4  # how far, as a natural logarithm, one channel's contrast may be from the mean
FLATTEST = 0.25  # a smaller range of density is printed flat, not stretched until only grain shows
FILM_GAMMA = 0.6
USUAL_RANGE = 1.8  # decades of light from black to white
MID_TONE = 0.43
PAPER_BLACK = 0.0015
WHITE = 1.4  # light up to this is kept on the print's shoulder


def invert(light: Floats, balance: Balance) -> Floats:
    """From the light that the negative lets through, to the light that exposed it."""
    black, span = np.array([balance.black, balance.span], np.float32)
    position = ((to_density(light, balance.flare) - black) / span).clip(0, 2)
    exposure: Floats = (10 ** (balance.decades * position) - 1) / (10**balance.decades - 1)
    return balance.gain * exposure + PAPER_BLACK


def measure(picture: Floats, base: Floats | None, is_base_exact: bool = False) -> Balance:
    """Fit a balance to a frame's linear light, in one channel or three, and to its film base if that is known.

    A stored recipe without a balance gets this one whenever it is developed, so the method must never change.
    """
    down, across = (round(EDGE * side) for side in picture.shape[:2])
    picture = picture[down : picture.shape[0] - down, across : picture.shape[1] - across]
    density = to_density(picture)
    channels = np.ascontiguousarray(density.reshape(-1, density.shape[2]).T)
    thinnest, densest = np.quantile(channels, EXTREMES, axis=1).astype(np.float32)
    if base is None:
        black = thinnest
    else:
        black = to_density(base) if is_base_exact else _black_above(to_density(base), thinnest, densest)
    contrasts = _measure_contrasts(densest - black, channels.mean(axis=1) - black, _edge_strength(density))
    levelled = (channels - black[:, None]) / contrasts[:, None]
    span = max(FLATTEST, float(np.quantile(levelled.mean(axis=0) + levelled.max(axis=0), EXTREMES[1])) / 2)
    # Cameras and scanners bend the tones that they record, so the film's own gamma gets less than half the say.
    decades = float(np.clip((span / FILM_GAMMA) ** 0.4 * USUAL_RANGE**0.6, 1, 2.6))
    balance = Balance(tuple(black.tolist()), tuple((span * contrasts).tolist()), decades)
    return replace(balance, gain=_gain_for(invert(picture[::3, ::3], balance)))


def _black_above(base: Floats, thinnest: Floats, densest: Floats) -> Floats:
    """The grey at which the first channel reaches the picture's shadows: a well-exposed negative has none at base."""
    base = np.minimum(base, thinnest + 0.02)
    grey = (densest - base).clip(0.02, None)
    black: Floats = base + grey * max(0, float(((thinnest - base) / grey).min()))
    return black


def _measure_contrasts(*witnesses: Floats) -> Floats:
    """Highlights, the mean and edges all tend to be grey. Each is misled by some scenes, so the middle one decides."""
    logarithms = np.log(np.array(witnesses).clip(0.005, None))
    middle = np.median(logarithms - logarithms.mean(axis=1, keepdims=True), axis=0)
    contrasts: Floats = np.exp((middle - middle.mean()).clip(-WIDEST_CONTRASTS, WIDEST_CONTRASTS))
    return contrasts


def _edge_strength(density: Floats) -> Floats:
    coarse = density[::3, ::3]  # further apart than grain
    steps = [np.abs(np.diff(coarse, axis=axis)).sum(axis=(0, 1)) for axis in (0, 1)]
    strength: Floats = (steps[0] + steps[1]) / coarse[..., 0].size
    return strength


def _gain_for(light: Floats) -> float:
    """Only part of the way to a middling brightness, so that night stays dark and snow light."""
    tone = float(to_encoded(light.mean(axis=2).clip(0, 1)).mean())
    return float(np.clip((MID_TONE / tone) ** 0.6, 0.8, 1.8))
