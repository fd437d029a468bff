"""Give one frame the look of another."""

from dataclasses import replace

import numpy as np

from darkroom.balance import Balance
from darkroom.density import to_light
from darkroom.inversion import PAPER_BLACK, invert
from darkroom.pixels import to_encoded
from darkroom.recipe import COLOUR_RANGES, TONE_RANGES, Colour, Kind, Recipe


def with_look(recipe: Recipe, look: Recipe, *, in_colour: bool = True) -> Recipe:
    """With the other's tones and colours, and its picked points if it has any. No look fits another kind."""
    if look.kind != recipe.kind:
        return recipe
    names = [*TONE_RANGES, *COLOUR_RANGES] if in_colour else [*TONE_RANGES]
    toned = replace(recipe, **{name: getattr(look, name) for name in names})
    if not in_colour:
        return toned
    neutral = look.neutral
    if neutral and look.kind == Kind.COLOUR_NEGATIVE and look.balance and recipe.balance and not look.base:
        neutral = _printing_alike(neutral, look.balance, recipe.balance)
    return replace(toned, base=look.base or recipe.base, neutral=neutral or recipe.neutral)


def _printing_alike(colour: Colour, balance: Balance, other: Balance) -> Colour:
    """The colour that the other balance prints the same: a scanner may have exposed each frame differently."""
    if balance == other:
        return colour
    exposure = (invert(to_light(colour, balance.is_linear), balance) - PAPER_BLACK) / other.gain
    position = np.log10(exposure * (10**other.decades - 1) + 1) / other.decades
    light = 10 ** -(np.array(other.black) + position * other.span) - other.flare
    red, green, blue = (light if other.is_linear else to_encoded(light)).clip(0, 1).tolist()
    return red, green, blue
