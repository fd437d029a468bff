"""The recipe's sliders. All but saturation act on one channel at a time, so a whole development is one table.

The editor's preview does the same sums in static/js/editor/tones.js, and a test holds the two together.
"""

import numpy as np

from darkroom.pixels import LUMINANCE, Floats, Image, label, to_encoded
from darkroom.recipe import COLOUR_RANGES, TONE_RANGES, Recipe

# In stops of red, green and blue, at a slider's end. Each leaves brightness about as it was.
WARMTH = np.array([0.6, -0.1, -0.8], np.float32)
TINT = np.array([0.45, -0.2, 0.45], np.float32)
STRONGEST_FILTER = 8  # a neutral point picked on a pure colour must not ask for the impossible
KNEE = 0.5  # light above this is rolled off towards white rather than clipped
MID_GREY = 0.46


def changes_tones(recipe: Recipe) -> bool:
    return any(getattr(recipe, name) != getattr(Recipe(), name) for name in ("neutral", *TONE_RANGES, *COLOUR_RANGES))


def finish(light: Floats, recipe: Recipe, neutral: Floats | None, white: float = 1) -> Floats:
    """From linear light to sRGB. `neutral` is the light that shall be grey, and `white` the brightest worth keeping."""
    gains = filter_for(neutral) * 2 ** (recipe.exposure + recipe.warmth * WARMTH + recipe.tint * TINT)
    rolled = _roll_off(light * gains, white * float(gains.max()))
    value = _lift(_bend(to_encoded(rolled).clip(0, 1), recipe.contrast), recipe.shadows)
    if recipe.highlights:
        value = 1 - _lift(1 - value, -recipe.highlights)
    return (value - recipe.black_point) / (recipe.white_point - recipe.black_point)


def saturate(picture: Image, saturation: float) -> Image:
    """Move each pixel's sRGB values towards its own grey, or away."""
    if not saturation:
        return picture
    mix = (1 + saturation) * np.eye(3) - saturation * LUMINANCE
    return label((picture.recomb(mix.tolist()) + 0.5).cast(picture.format))


def filter_for(neutral: Floats | None) -> Floats:
    if neutral is None:
        return np.ones(3, np.float32)
    light = neutral + 1e-5
    gains: Floats = (light @ LUMINANCE / light).clip(1 / STRONGEST_FILTER, STRONGEST_FILTER)
    return gains


def _roll_off(light: Floats, white: float) -> Floats:
    """Bring `white` down to 1 along a shoulder that leaves the knee without a kink."""
    if white <= 1:
        return light
    over = (light - KNEE).clip(0, None)
    softness = 1 / (1 - KNEE) - 1 / (white - KNEE)
    return np.minimum(light, KNEE) + over / (1 + softness * over)


def _lift(value: Floats, amount: float) -> Floats:
    """Black stays black, but the slope there is at most tripled or cut to a third. Light tones hardly move."""
    lifted: Floats = value + (3**amount - 1) * value * (1 - value) ** 3 if amount else value
    return lifted


def _bend(value: Floats, contrast: float) -> Floats:
    """An S-curve that keeps black, mid-grey and white, and at most doubles or halves the slope between them."""
    if not contrast:
        return value
    slope = 2**contrast
    shadows = MID_GREY * (value / MID_GREY) ** slope
    highlights = 1 - (1 - MID_GREY) * ((1 - value) / (1 - MID_GREY)) ** slope
    return np.where(value < MID_GREY, shadows, highlights)
