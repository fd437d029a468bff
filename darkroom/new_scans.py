"""Survey a new scan and make its frames' renditions, all from one reading of the file."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from darkroom.developing import develop_and_measure, developed_size
from darkroom.geometry import WHOLE
from darkroom.healing import heal
from darkroom.operations import RENDITIONS, Rendered, encode
from darkroom.raster import Raster, Scan
from darkroom.reading.scan import open_scan
from darkroom.recipe import Kind, Recipe
from darkroom.recognising import survey_side
from darkroom.rolls import Survey, survey

LARGEST = max(RENDITIONS.values())
HEADROOM = 1.5  # a frame that fills two thirds of the scan can then be cut from the first reading


@dataclass(frozen=True, slots=True)
class Developed:
    survey: Survey
    frames: list[Rendered]  # one for each of the survey's


def read_for(scan: Scan, long_side: int) -> Raster:
    """All of a scan, large enough for its survey and, as a rule, for its frame at this size."""
    whole = max(scan.size)
    most = whole // max(long_side, 2 * survey_side(scan))
    return scan.read(WHOLE, 1 / (max(1, min(most, math.ceil(whole / long_side / HEADROOM))) + 0.01))


def develop_scan(path: Path, kind: Kind | None = None, keep_at: Path | None = None) -> Developed:
    """Of a negative that is slow to decode, what was read is written to `keep_at`, for `develop_again`."""
    scan = open_scan(path)
    raster = read_for(scan, LARGEST)
    healed = heal(raster, Recipe(kind or Kind.POSITIVE))
    # Surveying keeps only one core busy. On another, bet that the scan is a positive.
    with ThreadPoolExecutor(1) as pool:
        is_worth_a_bet = kind == Kind.POSITIVE or not (kind or scan.tags.is_negative or _is_orange(raster))
        bet = pool.submit(_render, scan, healed, Recipe()) if is_worth_a_bet else None
        found = survey(scan, healed, kind)
        if bet and found.frames == (Recipe(),):
            return Developed(found, [bet.result()])
        kept = pool.submit(_keep, raster, keep_at) if keep_at and scan.is_slow else None
        # Healing is more wary once it knows that the film may be silver.
        at_hand = raster if found.recipe.kind == Kind.BW_NEGATIVE else healed
        frames = [_render(scan, at_hand, recipe) for recipe in found.frames]
        if kept:
            kept.result()
    return Developed(found, frames)


def develop_again(path: Path, recipe: Recipe, kept_at: Path) -> Rendered:
    """The same bytes as `develop_scan` would give by this recipe, whether or not its reading is still kept."""
    scan = open_scan(path)
    try:
        with kept_at.open("rb") as kept:
            raster = pickle.load(kept)  # only `_keep` writes there
    except FileNotFoundError:
        raster = read_for(scan, LARGEST)
    return _render(scan, raster, recipe)


def _keep(raster: Raster, path: Path) -> None:
    with path.open("wb") as file:
        pickle.dump(raster, file, pickle.HIGHEST_PROTOCOL)


def _render(scan: Scan, raster: Raster, recipe: Recipe) -> Rendered:
    whole = developed_size(scan, recipe)
    picture, recipe = develop_and_measure(scan, recipe, whole.fitted(LARGEST), raster)
    return encode(picture, whole, [recipe])


def _is_orange(raster: Raster) -> bool:
    """Nearly all over, as a negative's mask is. It is only a hint of what is worth beginning with."""
    some = raster.samples[::50, ::50]
    return bool(np.mean(some[..., 0] > 1.15 * some[..., -1]) > 0.7)
