"""Apply a recipe to a scan."""

from dataclasses import replace

import numpy as np

from darkroom import inversion, likeness, tones
from darkroom.balance import Balance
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


def developed_size(scan: Scan, recipe: Recipe) -> Size:
    """At the scan's full resolution."""
    return Cut.of(recipe, scan.size).size.turned(recipe.turns)


def develop(scan: Scan, recipe: Recipe, size: Size, at_hand: Raster | None = None) -> Image:
    """The finished picture, in 8-bit sRGB. A raster of the whole scan that is at hand may save reading it again."""
    return develop_and_measure(scan, recipe, size, at_hand)[0]


def develop_and_measure(scan: Scan, recipe: Recipe, size: Size, at_hand: Raster | None = None) -> tuple[Image, Recipe]:
    """Also gives the recipe with the balance that was used."""
    cut, size = Cut.of(recipe, scan.size), size.turned(recipe.turns)
    if at_hand is None or any(np.less(cut.box.size_in(at_hand.size), np.multiply(size, NEARLY) - 1)):
        at_hand = scan.read(cut.grown(REBATE).window(), max(size) / max(cut.size))
    at_hand = heal(at_hand, recipe)
    recipe = _balanced(at_hand, recipe, cut)
    return turn(_print(at_hand, recipe, cut, size), recipe.turns, recipe.mirror), recipe


def develop_whole(scan: Scan, recipe: Recipe, size: Size) -> Image:
    """All of the straightened scan, in the tones that its crop gives."""
    cut, raster = Cut.of(recipe, scan.size), heal(scan.read(WHOLE, max(size) / max(scan.size)), recipe)
    return _print(raster, _balanced(raster, recipe, cut), cut._replace(box=WHOLE), size)


def likeness_of(picture: Image) -> bytes:
    grid = resize(picture, likeness.GRID, likeness.GRID, "linear")
    return likeness.describe(to_array(grid.colourspace("srgb").colourspace("lab")))


def _print(raster: Raster, recipe: Recipe, shown: Cut, size: Size) -> Image:
    # Tones come first and end in 8 bits, which libvips resamples many times faster than 16.
    if recipe.balance:
        return raster.extract(_tone_negative(raster, recipe, recipe.balance), shown, size)
    if tones.changes_tones(recipe) or not raster.space.is_even:
        return raster.extract(_tone_positive(raster, recipe), shown, size)
    return raster.space.to_srgb(raster.extract(to_8_bits(raster.image), shown, size), depth=8)


def _tone_positive(raster: Raster, recipe: Recipe) -> Image:
    image = raster.space.to_srgb(raster.image)
    neutral = to_linear(recipe.neutral) if recipe.neutral else None
    return look_up(image, tones.finish(to_linear(levels_of(image)), recipe, neutral))


def _tone_negative(raster: Raster, recipe: Recipe, balance: Balance) -> Image:
    image = raster.space.to_srgb(raster.image)
    if balance.channel is not None:
        image = image[min(balance.channel, image.bands - 1)]
    neutral = None
    if recipe.neutral:
        picked = to_light(recipe.neutral, balance.is_linear)[_only(balance.channel)]
        neutral = inversion.invert(picked, balance) * np.ones(3)
    light = inversion.invert(to_light(levels_of(image), balance.is_linear), balance)
    return look_up(image, tones.finish(light, recipe, neutral, balance.gain * inversion.WHITE))


def _balanced(raster: Raster, recipe: Recipe, cut: Cut) -> Recipe:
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
