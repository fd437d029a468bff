"""Take a scan for a negative, and find its base, its tilt and its frames."""

from dataclasses import dataclass

import numpy as np

from darkroom.base import is_orange, measure_rebate, thinnest_part
from darkroom.density import grey_density, to_density
from darkroom.framing.cutting import cut_up
from darkroom.framing.guessing import SAME_DENSITY, guess_bases
from darkroom.framing.lines import REACH, Base
from darkroom.framing.pieces import FILM_BORDERS, Border, Piece
from darkroom.framing.rebate import find_rebate
from darkroom.framing.tilt import measure_tilt, rotate
from darkroom.pixels import Floats, Mask

SLIGHTEST_TILT = 0.15  # degrees; anything less is not worth resampling for
WHOLE_FRAME = 0.8  # of the largest one's area; a smaller piece is a neighbour that the scan cuts off


@dataclass(frozen=True, slots=True)
class Film:
    light: Floats  # the straightened survey, linear
    density: Floats
    degrees: float
    base: Base
    pieces: list[Piece]

    @property
    def frames(self) -> list[Piece]:
        """The whole ones, in reading order: row by row from the top, and each row from the left."""
        largest = max(piece.area for piece in self.pieces)
        whole = [piece for piece in self.pieces if piece.area >= WHOLE_FRAME * largest]
        rows: list[list[Piece]] = []
        for piece in sorted(whole, key=lambda piece: piece.rows.start):
            if not rows or piece.rows.start - rows[-1][0].rows.start > len(piece.rows) / 2:
                rows.append([])
            rows[-1].append(piece)
        return [piece for row in rows for piece in sorted(row, key=lambda piece: piece.columns.start)]

    @property
    def main(self) -> Piece:
        """Of several whole frames, the first that is not clearly smaller than another."""
        largest = max(piece.area for piece in self.pieces)
        return next(piece for piece in self.pieces if piece.area >= 0.93 * largest)

    @property
    def has_neighbours(self) -> bool:
        """Whether it looks like a strip. Just two whole frames might be a diptych or a stereo card."""
        main = self.main
        in_line = [piece for piece in self.pieces if piece.is_in_line_with(main) and self._is_on_film(piece)]
        return len(in_line) > 2 or any(piece.area < main.area / 2 for piece in in_line)

    @property
    def shows_bare_light(self) -> bool:
        return bool(np.mean(self.density < self.base.bare_below) > 0.003)

    def _is_on_film(self, piece: Piece) -> bool:
        """Whether its rebate is really there. The table beside a print is cut out with the print's, but has none."""
        top, bottom, left, right = piece.bounds
        beyond = (
            self.density[max(0, top - REACH) : top, left:right],
            self.density[bottom : bottom + REACH, left:right],
            self.density[top:bottom, max(0, left - REACH) : left].T,
            self.density[top:bottom, right : right + REACH].T,
        )
        rebates = [lines for lines, border in zip(beyond, piece.borders, strict=True) if border == Border.REBATE]
        return all(lines.min(axis=0).mean() < self.base.density + 3 * SAME_DENSITY for lines in rebates if lines.size)

    def rebate_of(self, frame: Piece) -> Floats | None:
        return find_rebate(frame, self.light, self.base)

    def base_light(self) -> Floats:
        """The colour of the rebate, or without one that of the deepest shadows."""
        rebate = self.rebate_of(self.main)
        if rebate is None:  # a sliver will do
            rebate = measure_rebate(self.light, self.main.rows.slice, self.main.columns.slice)
        return thinnest_part(self.main.of(self.light)) if rebate is None else rebate

    def bare_light(self) -> Floats | None:
        """The lamp's own colour, if enough of it shows."""
        if not self.shows_bare_light:
            return None
        return thinnest_part(self.light[self.density < self.base.bare_below][::5], share=0.5)


def find_film(light: Floats) -> Film | None:
    """Lay out a small picture of a scan's linear light. None if nothing borders the picture."""
    if min(light.shape[:2]) < 12 * REACH:
        return None
    degrees = _round_off(measure_tilt(grey_density(light)))
    if (film := _lay_out(light, degrees)) is None:
        return None
    # That tilt may have been the holder's, or a horizon's. The frames' own edges have the last word.
    corrected = _round_off(degrees + measure_tilt(film.density, _outlines(film)))
    return film if abs(corrected - degrees) < SLIGHTEST_TILT else _lay_out(light, corrected) or film


def _round_off(degrees: float) -> float:
    return round(degrees, 2) if abs(degrees) >= SLIGHTEST_TILT else 0.0


def _outlines(film: Film) -> Mask:
    outlines = np.zeros(film.light.shape[:2], bool)
    for frame in film.frames:
        top, bottom, left, right = np.add(frame.bounds, np.multiply((-1, 1, -1, 1), 3 * REACH)).clip(0, None)
        outlines[top:bottom, left:right] = True
        outlines[frame.rows.slice, frame.columns.slice][REACH:-REACH, REACH:-REACH] = False
    return outlines


def _lay_out(light: Floats, degrees: float) -> Film | None:
    """Cut the scan up for each guess at its base, from thin to dense, and keep the best result."""
    light = rotate(light, degrees)
    density = grey_density(light)
    best = None
    for base in sorted(guess_bases(density), key=lambda base: base.density):
        film = Film(light, density, degrees, base, cut_up(density, base))
        if film.pieces and _is_credible(film) and (best is None or _improves(film, best)):
            best = film
            if film.main.film_sides == 4 and film.shows_bare_light:
                break
    return best


def _improves(film: Film, thinner: Film) -> bool:
    """Film on a light table looks like a frame in its rebate, until a denser base reveals the real frame within."""
    frame, outer = film.main, thinner.main
    if thinner.shows_bare_light and outer.film_sides >= 3:  # that was no light table
        return frame.film_sides > outer.film_sides and frame.area > 0.7 * outer.area
    if outer.film_sides == 4 and not frame.is_perforated:  # then a shadow within must not pass for a rebate
        is_lamp = not is_orange(to_density(thinner.base_light()))
        if not (is_lamp and frame.film_sides == 4 and film.rebate_of(frame) is not None):
            return False
    insets = np.subtract(frame.bounds, outer.bounds) * (1, -1, 1, -1)
    is_new = [border in FILM_BORDERS and inset > REACH for border, inset in zip(frame.borders, insets, strict=True)]
    return frame.is_perforated > outer.is_perforated or sum(is_new) >= 2


def _is_credible(film: Film) -> bool:
    """Nothing in a frame is thinner than the base, and something borders it."""
    frame, density = film.main, film.density
    inside = frame.of(density)[REACH:-REACH, REACH:-REACH]
    if frame.area < 0.02 * density.size or np.mean(inside < film.base.bare_below) > 0.004:
        return False
    sides = sum(border != Border.NOTHING for border in frame.borders)
    return sides >= 2 or (sides == 1 and (frame.is_perforated or frame.area > 0.8 * density.size))
