"""Some pixels of a frame, and the colour of its rebate: all that its balance is measured from."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from darkroom.density import to_density, to_light
from darkroom.framing.film import Film
from darkroom.framing.pieces import Piece
from darkroom.geometry import Cut
from darkroom.pixels import Floats, to_encoded
from darkroom.raster import Raster

SIDE = 300
EDGE = 0.04  # of the frame, left unmeasured in case a sliver of holder shows
PIXELS = 3000
NEIGHBOURHOOD = 5
DUST = 0.8  # as a share of the file's number for the picture's densest part
FLARE = 0.0002  # only enough to keep black finite: more would flatten the dense blue of a masked negative


@dataclass(frozen=True, slots=True, eq=False)
class Densities:
    """A sample, once it is settled whether its numbers are linear."""

    pixels: Floats
    rebate: Floats | None

    @property
    def shadows(self) -> Floats:
        """The mean of the thinnest pixels."""
        grey = self.pixels.sum(axis=1)
        shadows: Floats = self.pixels[grey <= np.quantile(grey, 0.01)].mean(axis=0)
        return shadows

    @property
    def thinnest(self) -> Floats:
        return self.shadows if self.rebate is None else self.rebate

    def only(self, channel: int | None) -> "Densities":
        if channel is None:
            return self
        return Densities(self.pixels[:, [channel]], None if self.rebate is None else self.rebate[[channel]])


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    """In the file's own numbers, from 0 to 1."""

    pixels: Floats  # a row for each
    rebate: Floats | None

    def densities(self, is_linear: bool) -> Densities:
        pixels = to_density(to_light(self.pixels, is_linear), FLARE)
        return Densities(pixels, None if self.rebate is None else to_density(to_light(self.rebate, is_linear), FLARE))


def take_sample(raster: Raster, cut: Cut, rebate: Floats | None, most_pixels: int = PIXELS) -> Sample:
    return Sample(_typical_pixels(raster.survey(cut.grown(-EDGE), SIDE), most_pixels), rebate)


def rebate_in_numbers(frame: Piece, film: Film, is_linear: bool) -> Floats | None:
    light = film.rebate_of(frame)
    return light if is_linear or light is None else to_encoded(light)


def _typical_pixels(picture: Floats, most: int) -> Floats:
    """From each of many small squares the pixel of middling brightness, which is neither dust nor a scratch."""
    side = min(NEIGHBOURHOOD, *picture.shape[:2])
    step = int((picture[..., 0].size / most) ** 0.5) + 1
    squares = sliding_window_view(picture, (side, side), axis=(0, 1))[::step, ::step].reshape(-1, 3, side**2)
    brightness = squares.sum(axis=1)
    ranked = np.sort(brightness, axis=1)
    middling = (brightness == ranked[:, [side**2 // 2]]).argmax(axis=1)
    # Scratches side by side can fill half a square. They are darker than anything that fills a whole one.
    is_clean = ranked[:, 0] >= DUST * np.quantile(ranked[:, -side], 0.003)
    pixels: Floats = squares[np.arange(len(squares)), :, middling]
    return pixels[is_clean] if is_clean.mean() > 0.5 else pixels
