"""What one scan says of its kind: positive, colour negative or black-and-white negative."""

from dataclasses import dataclass

import numpy as np

from darkroom.base import is_orange, thinnest_part
from darkroom.density import grey_density, to_density
from darkroom.framing.film import Film
from darkroom.framing.pieces import Border
from darkroom.odds import CERTAIN, LIGHT_AND_SHADE, weigh
from darkroom.pixels import Floats, to_encoded
from darkroom.raster import Scan
from darkroom.signs import read_signs

# These are densities.
DEEP_MASK = 0.56
FAINT_MASK = 0.12  # of blue above red, which is left even under the most colourful parts of a picture
DENSEST_RED = 1.9  # a negative has no black
PLAIN, USUAL_RANGE = 0.05, 1.15  # of red; with less, it is a sheet of card
BLUE = -0.2  # of blue above red
PAPER = 0.1  # a border that is thinner than this may well be a print's
THINNEST_BASE = 0.18  # above bare light; a cream border on a scanner's white lid differs by less
COLOURFUL, COLOURLESS = 0.07, 0.025  # see `colourfulness`
SMALLEST = 32  # pixels; a narrower picture shows no signs
# These are odds.
BLANK = -3  # a positive, unless it is a blank frame of a roll
UNDEVELOPED = 1.5  # few ask a scanner for its raw numbers, except to invert them
BLUE_REBATE = 2.5  # a print's border is white or cream
DARK_POSITIVE = 1.5  # taken for linear light, a dark positive seems as flat as a negative


@dataclass(frozen=True, slots=True)
class Clues:
    negative: float  # the odds that it is one
    colour: float  # and, if so, that it is of colour film
    is_grey: bool  # under whatever tint
    inverse: float = 0  # the odds that its inverse is the photograph, by light and shade alone


def read_clues(scan: Scan, light: Floats, film: Film | None, is_guessed_linear: bool) -> Clues:
    """`film` is how the scan would be laid out if it were a negative."""
    tags, picture = scan.tags, inner_pixels(film.main.of(film.light) if film else light)
    is_grey = colourfulness(picture) < COLOURFUL
    if tags.is_black_and_white is None:
        colour = _odds_of_colour(picture, film)
    else:
        colour = -CERTAIN if tags.is_black_and_white else CERTAIN
    if tags.is_negative or (film and _borders_like_film(film, picture)) or _is_masked(picture):
        return Clues(CERTAIN, colour, is_grey)
    if min(light.shape[:2]) < SMALLEST or np.ptp(grey_density(picture)) < 2 * PLAIN:
        return Clues(BLANK, colour, is_grey)
    signs = read_signs(light, film, is_grey)
    is_undeveloped = tags.is_linear or (scan.format == "raw" and is_grey)
    negative = weigh(signs, is_grey) + UNDEVELOPED * is_undeveloped - DARK_POSITIVE * is_guessed_linear
    negative += BLUE_REBATE * bool(film and _has_blue_rebate(film))
    return Clues(negative, colour, is_grey, weigh(signs, is_grey, LIGHT_AND_SHADE))


def inner_pixels(picture: Floats) -> Floats:
    down, across = picture.shape[0] // 20, picture.shape[1] // 20
    return picture[down : picture.shape[0] - down : 3, across : picture.shape[1] - across : 3].reshape(-1, 3)


def _is_masked(picture: Floats) -> bool:
    """Orange where it is brightest, and orange throughout. A sunset has blacks, and a sepia print has paler whites."""
    thinnest = thinnest_part(picture, 0.02)
    if not (is_orange(to_density(thinnest)) and _is_warm_throughout(picture)):
        return False
    palest, densest = np.quantile(to_density(picture[:, 0]), [0.01, 0.98])
    if _warmth(thinnest) > DEEP_MASK:
        return bool(palest + PLAIN < densest < DENSEST_RED)
    # Lamplight gives a positive this much of a cast, so it must also be as flat and as dull as a negative is.
    return bool(palest > PAPER / 2 and PLAIN < densest - palest < USUAL_RANGE)


def _is_warm_throughout(picture: Floats) -> bool:
    return bool(np.quantile(_warmth(picture), 0.04) > FAINT_MASK)


def _warmth(light: Floats) -> Floats:
    return to_density(light[..., 2]) - to_density(light[..., 0])


def _borders_like_film(film: Film, picture: Floats) -> bool:
    """A clear border alone proves nothing, since prints have one too. Something else about it must be film's own."""
    frame = film.main
    if frame.is_perforated:
        return Border.REBATE in frame.borders and frame.film_sides >= 2
    if not (frame.rows.has_edges or frame.columns.has_edges) or film.base.density < PAPER:
        return False
    return (
        film.has_neighbours
        or is_orange(to_density(film.base_light()))
        or _lies_on_a_lamp(film, picture)
        or (_is_warm_throughout(picture) and colourfulness(picture) > 2.5 * COLOURFUL)  # balanced on the base already
    )


def _has_blue_rebate(film: Film) -> bool:
    rebate = film.rebate_of(film.main)
    return rebate is not None and bool(_warmth(rebate) < BLUE)


def _lies_on_a_lamp(film: Film, picture: Floats) -> bool:
    """The surround is far brighter than the border. Round a colourful picture, the border must be a mask as well."""
    lamp, base = film.bare_light(), film.base_light()
    if lamp is None or grey_density(base) - grey_density(lamp) < THINNEST_BASE:
        return False
    return colourfulness(picture) < COLOURFUL or is_orange(to_density(base) - to_density(lamp))


def _odds_of_colour(picture: Floats, film: Film | None) -> float:
    """A cast does not prove colour film, since it may be the lamp's. A base more orange than the lamp does."""
    base = film.base_light() if film else thinnest_part(picture, 0.02)
    lamp = film.bare_light() if film else None
    if np.ptp(picture, axis=1).max() == 0:
        return -CERTAIN
    # Under a warm lamp the comparison fails: a camera's tone curve leaves the bright holes paler than the base.
    if lamp is not None and _warmth(lamp) < FAINT_MASK and _warmth(base) - _warmth(lamp) > 2 * FAINT_MASK:
        return CERTAIN
    usual = COLOURLESS if lamp is None and is_orange(to_density(base)) else COLOURFUL
    return float(3 * np.log(max(colourfulness(picture), COLOURLESS / 2) / usual))


def colourfulness(picture: Floats) -> float:
    """The colour that brightness does not predict, relative to the contrast. Silver has none, under any lamp."""
    values = to_encoded(picture).astype(float)
    brightness = values.mean(axis=1)
    curves = np.vander(brightness, 4)
    unexplained = values - curves @ np.linalg.lstsq(curves, values)[0]
    return float(unexplained.std(axis=0).max() / (brightness.std() + 0.01))
