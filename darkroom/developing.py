"""Apply a recipe to a scan."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from darkroom import inversion, likeness, tones
from darkroom.base import measure_rebate
from darkroom.density import looks_linear, to_light
from darkroom.geometry import WHOLE, Cut, Size
from darkroom.healing import heal
from darkroom.pixels import Floats, Image, levels_of, look_up, resize, to_8_bits, to_array, to_linear, turn
from darkroom.raster import Raster, Scan
from darkroom.recipe import Kind, Recipe

SURVEY_SIDE = 260
REBATE = 0.04  # how far round a frame its film base is looked for
NEARLY = 0.95  # of the size that is wanted: enlarging by so little shows less than grain, and saves a second reading


class Light(NamedTuple):
    """A scan's samples, and the light of the scene that each value stands for, before any slider."""

    image: Image
    table: Floats
    neutral: Floats | None  # the light that shall be grey
    white: float  # the brightest worth keeping


def developed_size(scan: Scan, recipe: Recipe) -> Size:
    """At the scan's full resolution."""
    return Cut.of(recipe, scan.size).size.turned(recipe.turns)


def develop(scan: Scan, recipe: Recipe, size: Size, at_hand: Raster | None = None, depth: int = 8) -> Image:
    """The finished picture, in sRGB. A raster of the whole scan that is at hand may save reading it again."""
    return develop_and_measure(scan, recipe, size, at_hand, depth)[0]


def develop_and_measure(
    scan: Scan, recipe: Recipe, size: Size, at_hand: Raster | None = None, depth: int = 8
) -> tuple[Image, Recipe]:
    """Also gives the recipe with the balance that was used."""
    cut, size = Cut.of(recipe, scan.size), size.turned(recipe.turns)
    if at_hand is None or any(np.less(cut.box.size_in(at_hand.size), np.multiply(size, NEARLY) - 1)):
        at_hand = scan.read(cut.grown(REBATE).window(), max(size) / max(cut.size))
    at_hand = heal(at_hand, recipe)
    recipe = balanced(at_hand, recipe, cut)
    return turn(_print(at_hand, recipe, cut, size, depth), recipe.turns, recipe.mirror), recipe


def develop_whole(scan: Scan, recipe: Recipe, size: Size) -> Image:
    """All of the straightened scan, in the tones that its crop gives."""
    cut, raster = Cut.of(recipe, scan.size), heal(scan.read(WHOLE, max(size) / max(scan.size)), recipe)
    return _print(raster, balanced(raster, recipe, cut), cut._replace(box=WHOLE), size)


def likeness_of(picture: Image) -> bytes:
    grid = resize(picture, likeness.GRID, likeness.GRID, "linear")
    return likeness.describe(to_array(grid.colourspace("srgb").colourspace("lab")))


def light_of(raster: Raster, recipe: Recipe) -> Light:
    """A negative's recipe must have its balance."""
    image, balance = raster.space.to_srgb(raster.image), recipe.balance
    if not balance:
        return Light(image, to_linear(levels_of(image)), to_linear(recipe.neutral) if recipe.neutral else None, 1)
    if balance.channel is not None:
        image = image[min(balance.channel, image.bands - 1)]
    neutral = None
    if recipe.neutral:
        picked = to_light(recipe.neutral, balance.is_linear)[_only(balance.channel)]
        neutral = inversion.invert(picked, balance) * np.ones(3)
    table = inversion.invert(to_light(levels_of(image), balance.is_linear), balance)
    return Light(image, table, neutral, balance.gain * inversion.WHITE)


def _print(raster: Raster, recipe: Recipe, shown: Cut, size: Size, depth: int = 8) -> Image:
    # Tones come first and mostly end in 8 bits, which libvips resamples many times faster than 16.
    if depth == 8 and raster.space.is_even and not (recipe.balance or tones.changes_tones(recipe)):
        return raster.space.to_srgb(raster.extract(to_8_bits(raster.image), shown, size), depth=8)
    light = light_of(raster, recipe)
    table = tones.finish(light.table, recipe, light.neutral, light.white)
    toned = look_up(light.image, table, np.uint8 if depth == 8 else np.uint16)
    return tones.saturate(raster.extract(toned, shown, size), recipe.saturation)


def balanced(raster: Raster, recipe: Recipe, cut: Cut) -> Recipe:
    """A negative's recipe that has no balance is from release 0.1, and is measured as it was then."""
    if recipe.kind == Kind.POSITIVE:
        return replace(recipe, balance=None)
    if recipe.balance:
        return recipe
    picture, rebate, is_linear = _survey_negative(raster, cut)
    # From one channel alone, a black-and-white negative is neutral under any lamp.
    channel = _best_channel(picture) if recipe.kind == Kind.BW_NEGATIVE else None
    base = to_light(recipe.base, is_linear) if recipe.base else rebate
    used = _only(channel)
    balance = inversion.measure(picture[..., used], None if base is None else base[used], bool(recipe.base))
    return replace(recipe, balance=replace(balance, is_linear=is_linear, channel=channel))


def _only(channel: int | None) -> slice:
    return slice(None) if channel is None else slice(channel, channel + 1)


def _survey_negative(raster: Raster, cut: Cut) -> tuple[Floats, Floats | None, bool]:
    """The light of the frame, that of its rebate if there is one, and whether the file's numbers are linear."""
    around = cut.grown(REBATE)
    values = raster.survey(around, SURVEY_SIDE)
    is_linear = raster.may_be_linear and looks_linear(values)
    light = to_light(values, is_linear)
    frame = cut.box.within(around.box).slices_in(Size(light.shape[1], light.shape[0]))
    return light[frame], measure_rebate(light, *frame), is_linear


def _best_channel(picture: Floats) -> int:
    """Green is the sharpest and least noisy, unless the lamp has hardly any."""
    brightness = picture.mean(axis=(0, 1))
    return 1 if brightness[1] > brightness.max() / 4 else int(brightness.argmax())
