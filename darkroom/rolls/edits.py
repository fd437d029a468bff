"""Balance one frame again, after its crop, its kind or its base has been changed."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from darkroom.balance import Balance
from darkroom.framing.layout import survey_film, survey_side
from darkroom.geometry import WHOLE, Cut
from darkroom.raster import Raster, Scan
from darkroom.reading.scan import open_scan
from darkroom.recipe import Kind, Recipe
from darkroom.rolls.colour import Emulsion
from darkroom.rolls.printing import HAZE, balance_frame, balance_frames, best_channel
from darkroom.rolls.samples import rebate_in_numbers, take_sample


def rebalance(scan: Scan, raster: Raster, recipe: Recipe, earlier: Balance | None = None) -> Recipe:
    """The recipe with a fresh balance, in the colours of the earlier one if that came from a roll.

    The raster is of the whole scan. A picked base overrules the roll's.
    """
    if recipe.kind == Kind.POSITIVE:
        return replace(recipe, balance=None)
    _, film, looks_linear = survey_film(scan, raster)
    is_linear = raster.may_be_linear and (earlier.is_linear if earlier else looks_linear)
    rebate = rebate_in_numbers(film.main, film, looks_linear) if film else None
    picked = np.array(recipe.base, np.float32) if recipe.base else None
    frame = take_sample(raster, Cut.of(recipe, scan.size), rebate if picked is None else picked).densities(is_linear)

    is_colour = recipe.kind == Kind.COLOUR_NEGATIVE
    if earlier and earlier.is_from_roll and is_colour == (earlier.channel is None):
        emulsion = Emulsion(np.divide(earlier.span, earlier.decades), earlier.roll_white)
        frame = frame.only(earlier.channel)
        base = frame.thinnest if recipe.base else np.array(earlier.black)
        # No haze is taken away, or black would creep upwards with every edit.
        balance = replace(
            balance_frame(frame.pixels, base, emulsion, haze=0), channel=earlier.channel, is_from_roll=True
        )
    else:
        channel = None if is_colour else best_channel([frame])
        [balance] = balance_frames([frame.only(channel)], haze=0 if recipe.base else HAZE)
        balance = replace(balance, channel=channel)
    return replace(recipe, balance=replace(balance, is_linear=is_linear))


def rebalance_file(path: Path, recipe: Recipe, earlier: Balance | None = None) -> Recipe:
    """The path may be that of a proof."""
    scan = open_scan(path)
    return rebalance(scan, scan.read(WHOLE, 2 * survey_side(scan) / max(scan.size)), recipe, earlier)
