"""Weigh the signs of a negative. Odds are natural logarithms, so they add, and 0 is an even chance."""

from collections.abc import Iterable

from darkroom.signs import Signs

DOUBTFUL = 0  # above this, the photographer is asked
NEGATIVE = 2.5  # well above even: a positive that is left alone is a smaller harm than one that is inverted
SURE = 3  # a negative above this is not asked about
CERTAIN = 20

# For a grey picture and for a coloured one, as `python -m benchmarks.signs` prints them.
WEIGHTS = {
    "thinnest": (6.03, -0.14),
    "whiteness": (7.89, -19.87),
    "brightest": (-3.53, -3.88),
    "densest": (-4.24, -2.07),
    "blackness": (-0.53, -3.01),
    "excess_range": (-4, -3.11),
    "flatness": (-6.78, -2.31),
    "tails": (0.83, 0.49),
    "dark_texture": (-2.63, -1.75),
    "dark_foot": (-2.3, -2.29),
    "dark_specks": (-1.11, 0.61),
    "dark_patches": (-0.42, 4.04),
    "thin_colours": (0, 0.46),
    "dense_colours": (-0.02, -1.26),
    "mask": (0, 5.71),
    "blue_lamp": (0, 2.32),
    "other_cast": (0, -1.47),
    "clear_border": (2.04, 1.05),
    "white_border": (-5.13, -3.65),
    "black_border": (-0.57, 0.21),
    "constant": (6.47, 6.96),
}
LIGHT_AND_SHADE = ("dark_texture", "dark_foot")  # these outlast any stretching of the tones


def weigh(signs: Signs, is_grey: bool, names: Iterable[str] = WEIGHTS) -> float:
    values = signs._asdict() | {"constant": 1}
    return float(sum(values[name] * WEIGHTS[name][0 if is_grey else 1] for name in names))
