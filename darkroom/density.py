"""Density, in which a negative is measured: the logarithm of how much light it stops."""

import numpy as np
from numpy.typing import ArrayLike

from darkroom.pixels import Floats, to_linear

FLARE = 0.002  # the light that reaches a sensor through any film; it keeps the noise of black from counting
DARKEST_ENCODED = 0.27  # the median of an encoded negative is seldom lower, and that of a linear one seldom higher


def to_density(light: Floats, flare: float = FLARE) -> Floats:
    density: Floats = -np.log10(light + flare)
    return density


def grey_density(light: Floats) -> Floats:
    return to_density(light @ np.full(3, 1 / 3, np.float32))


def looks_linear(values: Floats) -> bool:
    """Scanners write raw 16-bit negatives without saying so. A wrong guess costs little: contrast is measured later."""
    return bool(np.median(middle_of(values)[::3, ::3]) < DARKEST_ENCODED)


def to_light(values: ArrayLike, is_linear: bool) -> Floats:
    return np.asarray(values, np.float32) if is_linear else to_linear(values)


def middle_of(picture: Floats) -> Floats:
    height, width = picture.shape[:2]
    return picture[height // 4 : height - height // 4, width // 4 : width - width // 4]
