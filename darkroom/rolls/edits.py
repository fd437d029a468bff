"""Balance one frame again, after its crop, its kind or its base has been changed."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from darkroom.balance import Balance
from darkroom.density import looks_linear, to_density, to_light
from darkroom.geometry import WHOLE, Cut
from darkroom.raster import Raster, Scan
from darkroom.reading.scan import open_scan
from darkroom.recipe import Kind, Recipe
from darkroom.recognising import survey_side
from darkroom.rolls.colour import balance_alone, best_channel
from darkroom.rolls.samples import SIDE, take_sample


def rebalance(scan: Scan, raster: Raster, recipe: Recipe, earlier: Balance | None = None) -> Recipe:
    """The recipe with a fresh balance, in the colours of the earlier one if that came from a roll.

    The raster is of the whole scan. A picked base overrules the roll's.
    """
    if recipe.kind == Kind.POSITIVE:
        return replace(recipe, balance=None)
    is_linear = raster.may_be_linear and looks_linear(raster.survey(Cut(scan.size), SIDE))
    sample = take_sample(raster, Cut.of(recipe, scan.size), is_linear)
    base = to_density(to_light(recipe.base, is_linear)) if recipe.base else None
    balance = balance_alone(sample, best_channel(sample) if recipe.kind == Kind.BW_NEGATIVE else None, base)
    if earlier and earlier.is_from_roll and earlier.channel is None and balance.channel is None:
        span = np.multiply(earlier.span, np.mean(balance.span) / np.mean(earlier.span))
        balance = replace(balance, span=tuple(span.tolist()), is_from_roll=True)
    return replace(recipe, balance=replace(balance, is_linear=is_linear))


def rebalance_file(path: Path, recipe: Recipe, earlier: Balance | None = None) -> Recipe:
    """The path may be that of a proof."""
    scan = open_scan(path)
    return rebalance(scan, scan.read(WHOLE, 2 * survey_side(scan) / max(scan.size)), recipe, earlier)
