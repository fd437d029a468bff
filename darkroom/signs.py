"""Signs that a picture is a negative, none of which proves it: its histogram, its light and shade, its border."""

from typing import NamedTuple

import numpy as np

from darkroom.base import is_orange
from darkroom.density import grey_density, to_density
from darkroom.framing.film import Film
from darkroom.framing.pieces import Border
from darkroom.pixels import Floats

SIDE = 130  # at which grain no longer counts as texture
EDGE = 0.08  # of the picture, which may hold what is left of a border


class Signs(NamedTuple):
    """All but the last few are in densities, which rise towards the dark."""

    # Film stops some light everywhere and all of it nowhere, so a negative has neither white nor black.
    thinnest: float
    whiteness: float
    brightest: float  # the light of any one channel
    densest: float
    blackness: float  # of any one channel
    excess_range: float
    flatness: float
    tails: float  # how much longer the dark one is: shadows pile up at a negative's base
    # A photograph has a smooth, bright sky on top, and more dark specks than bright ones.
    dark_texture: float
    dark_foot: float
    dark_specks: float
    dark_patches: float
    # A negative's thinnest parts all have the colour of its base.
    thin_colours: float
    dense_colours: float
    mask: float
    blue_lamp: float
    other_cast: float
    # These are 0 or 1.
    clear_border: float
    white_border: float
    black_border: float


def read_signs(light: Floats, film: Film | None, is_grey: bool) -> Signs:
    """`film` is how the scan would be laid out if it were a negative."""
    frame = film.main if film else None
    has_rebate = frame is not None and (frame.rows.has_edges or frame.columns.has_edges)
    is_enclosed = frame is not None and (has_rebate or Border.NOTHING not in frame.borders)
    picture = _small_middle(film.main.of(film.light) if film and is_enclosed else light)
    if is_grey:  # a tint is the lamp's or the paper's, and says nothing
        picture = picture.max(axis=2, keepdims=True).repeat(3, axis=2)
    detail, picture = grey_density(picture), _without_specks(picture)
    density, channels = grey_density(picture), to_density(picture)
    thinnest, thin, dense, densest = np.quantile(density, [0.002, 0.1, 0.9, 0.998])
    colour = channels - channels.mean(axis=2, keepdims=True)
    detail = detail.clip(thinnest, densest)
    fine, coarse = _blur(detail, 1), _blur(detail, 3)
    patches = fine - coarse
    base = colour[density <= thin].mean(axis=0)
    return Signs(
        thinnest=min(thinnest, 0.7),
        whiteness=max(0, 0.15 - thinnest),
        brightest=np.quantile(picture.max(axis=2), 0.998),
        densest=densest,
        blackness=np.quantile(channels.max(axis=2), 0.99),
        excess_range=max(0, densest - thinnest - 1.2),
        flatness=max(0, 0.6 - densest + thinnest),
        tails=np.log((densest - dense + 0.02) / (thin - thinnest + 0.02)),
        dark_texture=_correlation(np.log(_blur(np.abs(detail - fine), 2) + 0.003), coarse),
        dark_foot=_correlation(np.indices(density.shape)[0].astype(np.float32), density),
        dark_specks=_skew(detail - fine),
        dark_patches=_skew(patches / (_blur(np.abs(patches), 4) + 0.005)),
        thin_colours=np.log(colour[density <= thin].std(axis=0).max() + 0.01),
        dense_colours=np.log(colour[density >= dense].std(axis=0).max() + 0.01),
        mask=is_orange(base) * np.clip(np.quantile(colour[..., 2] - colour[..., 0], 0.04), 0, 0.3),
        blue_lamp=np.clip(base[0] - base[2], 0, 0.3),
        other_cast=0 if is_orange(base) else np.clip(base[2] - base[0], 0, 0.5),
        clear_border=has_rebate,
        white_border=bool(film and has_rebate and film.base.density < 0.02),
        black_border=_rim(grey_density(light)) > dense + 0.3,
    )


def _small_middle(picture: Floats) -> Floats:
    down, across = (int(EDGE * side) for side in picture.shape[:2])
    picture = picture[down : picture.shape[0] - down, across : picture.shape[1] - across]
    step = min(max(1, round(max(picture.shape[:2]) / SIDE)), *picture.shape[:2])
    rows, columns = (side // step * step for side in picture.shape[:2])
    parts = [picture[down:rows:step, across:columns:step] for down, across in np.ndindex(step, step)]
    small: Floats = np.mean(parts, axis=0)
    return small


def _without_specks(picture: Floats) -> Floats:
    """Dust and scratches are black on any film. Each pixel takes the median of five, no two in one line."""
    padded = np.pad(picture, ((2, 2), (2, 2), (0, 0)), mode="edge")
    height, width = picture.shape[:2]
    around = [padded[y : y + height, x : x + width] for y, x in ((0, 1), (1, 4), (2, 2), (3, 0), (4, 3))]
    return np.sort(np.stack(around, axis=-1))[..., 2]


def _rim(density: Floats) -> float:
    depth = min(density.shape) // 50 + 1
    sides = density[:depth], density[-depth:], density[:, :depth], density[:, -depth:]
    return float(np.median([side.mean() for side in sides]))


def _blur(plane: Floats, reach: int) -> Floats:
    width = 2 * reach + 1
    for _axis in range(2):
        sums = np.pad(plane, ((reach + 1, reach), (0, 0)), mode="edge").cumsum(axis=0, dtype=np.float64)
        plane = (sums[width:] - sums[:-width]).T / width
    return plane


def _correlation(one: Floats, other: Floats) -> float:
    return float(np.mean((one - one.mean()) * (other - other.mean())) / (one.std() * other.std() + 1e-4))


def _skew(values: Floats) -> float:
    centred = values - values.mean()
    squares = centred * centred
    return float(np.arcsinh(np.mean(squares * centred) / (squares.mean() + 1e-7) ** 1.5))
