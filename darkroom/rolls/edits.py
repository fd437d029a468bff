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
from darkroom.rolls.colour import Emulsion, find_bases, measure_emulsion
from darkroom.rolls.printing import HAZE, balance_frame, best_channel
from darkroom.rolls.samples import rebate_in_numbers, take_sample


def rebalance(scan: Scan, raster: Raster, recipe: Recipe, earlier: Balance | None = None) -> Recipe:
    """The recipe with a fresh balance, in the colours of the earlier one if that came from a roll.

    The raster is of the whole scan. A picked base overrules the roll's.
    """
    if recipe.kind == Kind.POSITIVE:
        return replace(recipe, balance=None)
    is_colour = recipe.kind == Kind.COLOUR_NEGATIVE
    roll = earlier if earlier and earlier.is_from_roll and is_colour == (earlier.channel is None) else None
    _, film, looks_linear = survey_film(scan, raster)
    is_linear = raster.may_be_linear and earlier.is_linear if earlier else looks_linear
    rebate = rebate_in_numbers(film.main, film, looks_linear) if film else None
    picked = np.array(recipe.base, np.float32) if recipe.base else None
    frame = take_sample(raster, Cut.of(recipe, scan.size), rebate if picked is None else picked).densities(is_linear)
    channel = roll.channel if roll else None if is_colour else best_channel([frame])
    if channel is not None:
        frame = frame.only(channel)

    if roll:
        base = np.array(roll.black) if frame.rebate is None or not recipe.base else frame.rebate
        emulsion = Emulsion(np.divide(roll.span, roll.decades), white=roll.decades)
    else:
        [base] = find_bases([frame])
        emulsion = measure_emulsion([frame.pixels - base])
    # The roll's black is already above its base, and must not creep upwards with every edit.
    balance = balance_frame(frame.pixels, base, emulsion, haze=0 if roll or recipe.base else HAZE)
    return replace(recipe, balance=replace(balance, is_linear=is_linear, channel=channel, is_from_roll=bool(roll)))


def rebalance_file(path: Path, recipe: Recipe, earlier: Balance | None = None) -> Recipe:
    """The path may be that of a proof."""
    scan = open_scan(path)
    return rebalance(scan, scan.read(WHOLE, 2 * survey_side(scan) / max(scan.size)), recipe, earlier)
