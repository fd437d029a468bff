"""Find dust by infrared light, which passes through a film's dyes but not through dirt or a scratch.

Silver stops it too, and Kodachrome's cyan dye much of it. There the infrared shows the picture, and is left unused.
"""

import numpy as np

from darkroom.pixels import Floats, Image, Mask, levels_of, to_array, to_image
from darkroom.raster import Raster
from darkroom.reading.shrinking import pick

GRID = 200  # cells along the scan's long side, on which the clean film's level is measured
WIDEST_SPECK = 7  # cells; a wider shadow is a holder, a label or tape
FLOOR = 0.004  # added before a logarithm, which would magnify the noise in black
MOST_LEAK = 0.25  # of the red's density that shows in infrared: about a tenth for dyes, and all of it for silver
TELLING_STEP = 0.2  # between the logarithms of two reds, for their infrared to tell the leak
FAINTEST = 0.06  # the least share of the infrared that a speck takes
ABOVE_NOISE = 7  # and in median deviations
NOISIEST = 0.04
MOST_DUST = 0.08  # of the scan; what marks more is not an infrared channel
HALO = 1 / 15  # of a cell, beyond the next pixel: so far round a speck the picture is dimmed a little


def find_dust(raster: Raster, may_be_silver: bool) -> Mask | None:
    if raster.infrared is None:
        return None
    cell = max(1, round(max(raster.size.width / raster.window.width, raster.size.height / raster.window.height) / GRID))
    if min(raster.size) < WIDEST_SPECK * cell:
        return None
    red, infrared = raster.samples[..., :1], raster.infrared
    coarse_red, coarse_infrared = (
        to_array(_logarithm(to_image(pick(plane, cell))).median(3)) for plane in (red, infrared)
    )
    leak = _measure_leak(coarse_red, coarse_infrared)
    if may_be_silver if leak is None else leak > MOST_LEAK:
        return None
    leak = leak or 0
    clean = _without_specks(to_image(coarse_infrared - np.float32(leak) * coarse_red))
    expected = clean.zoom(cell, cell).embed(0, 0, *raster.size, extend="copy")
    # A red that is nearly black may stand for any amount of dye, and gets the benefit of the doubt.
    dimming = expected + _logarithm(raster.image[0], FLOOR / 100, leak) - _logarithm(to_image(infrared))
    some = to_array(dimming.subsample(cell, cell))
    usual = float(np.median(some))
    noise = float(np.median(np.abs(some - usual)))
    specks = (dimming > usual + max(FAINTEST, ABOVE_NOISE * noise)).copy_memory()
    if noise > NOISIEST or not _show_in_picture(to_array(specks)[..., 0], raster, cell):
        return None
    return to_array(specks.dilate(_disc(1 + int(HALO * cell))))[..., 0] > 0


def _logarithm(plane: Image, floor: float = FLOOR, times: float = 1) -> Image:
    return plane.maplut(to_image(np.float32(times) * np.log(levels_of(plane) + np.float32(floor))[None]))


def _measure_leak(red: Floats, infrared: Floats) -> float | None:
    """How closely the infrared follows the picture: the median slope between pairs of places. None if all is flat."""
    is_lit = infrared[..., 0] > np.quantile(infrared, 0.99) - 1.5
    film = np.ix_(is_lit.mean(axis=1) > 0.05, is_lit.mean(axis=0) > 0.05)  # a holder is dark in both, as silver is
    reds, infrareds = red[film].ravel(), infrared[film].ravel()
    others = np.random.default_rng(0).permutation(len(reds))
    steps = reds - reds[others]
    telling = np.abs(steps) > TELLING_STEP
    if telling.sum() <= len(reds) / 100:
        return None
    return max(0.0, float(np.median((infrareds - infrareds[others])[telling] / steps[telling])))


def _without_specks(level: Image) -> Image:
    """Close the small dark places. The large ones grow by a cell, or their soft edges would count as dust."""
    brightest = level.rank(WIDEST_SPECK, WIDEST_SPECK, WIDEST_SPECK**2 - 1)
    return brightest.rank(WIDEST_SPECK + 4, WIDEST_SPECK + 4, 0).copy_memory()


def _show_in_picture(specks: np.ndarray, raster: Raster, distance: int) -> bool:
    """An extra sample may as well be transparency or a saved selection, which marks nothing that can be seen."""
    rows, columns = np.divmod(np.flatnonzero(specks), specks.shape[1])
    if not 0 < len(rows) < MOST_DUST * specks.size:
        return False
    step = len(rows) // 5000 + 1
    rows, columns, reach = rows[::step], columns[::step], 2 * distance + 2

    def brightness(down: int, across: int) -> Floats:
        there = (rows + down).clip(0, specks.shape[0] - 1), (columns + across).clip(0, specks.shape[1] - 1)
        total: Floats = raster.samples[there].sum(axis=1, dtype=np.float32)
        return np.log1p(total)

    around = np.median([brightness(down, across) for down in (-reach, reach) for across in (-reach, reach)], axis=0)
    return bool(abs(np.median(brightness(0, 0) - around)) > FAINTEST / 3)


def _disc(radius: int) -> Image:
    """As libvips's morphology takes it: 255 is set, and 128 is of no account."""
    steps = np.arange(-radius, radius + 1)
    return Image.new_from_list(np.where(np.hypot(*np.meshgrid(steps, steps)) < radius + 0.5, 255, 128).tolist())
