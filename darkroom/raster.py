"""A scan, and the pixels that have been read from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from darkroom.geometry import Box, Cut, Size
from darkroom.pixels import Floats, Image, Samples, resize, rotate_about, to_fractions, to_image
from darkroom.reading.profiles import ColourSpace
from darkroom.reading.shrinking import average_blocks, pick, whole_factor
from darkroom.tags import FilmTags

SURVEY_SAMPLES = 3  # a survey's pixel averages about this many squared, enough to quieten grain


@dataclass(frozen=True, slots=True)
class Raster:
    """A window of the upright scan, shrunk, in the file's own depth and colours."""

    samples: Samples
    window: Box
    space: ColourSpace
    infrared: Samples | None = None  # one channel of the same size

    @property
    def size(self) -> Size:
        return Size(self.samples.shape[1], self.samples.shape[0])

    @property
    def image(self) -> Image:
        return to_image(self.samples)

    @property
    def may_be_linear(self) -> bool:
        """Nobody stores linear light in 8 bits."""
        return self.space.is_assumed and self.samples.dtype == np.uint16

    def resized(self, size: Size) -> Image:
        return resize(self.image, *size)

    def survey(self, cut: Cut, long_side: int) -> Floats:
        """A small sRGB picture of a cut, for measuring. Most pixels are skipped, so it is quick at any size."""
        size = cut.size.fitted(long_side)
        excess = self.size.width / self.window.width * cut.box.width / size.width
        step = whole_factor(excess / SURVEY_SAMPLES + 0.5, self.size)
        picked = pick(self.samples, step)
        small = replace(
            self, samples=average_blocks(picked, whole_factor(excess / step + 0.1, Size(*picked.shape[:2])))
        )
        return to_fractions(self.space.to_srgb(small.extract(small.image, cut, size, for_measuring=True)))

    def extract(self, image: Image, cut: Cut, size: Size, for_measuring: bool = False) -> Image:
        """Take a cut out of this raster's image, or out of a recolouring of it.

        Corners that the rotation leaves empty are black. Measuring must not be misled by them, nor by the halo that
        a sharp kernel draws round an edge.
        """
        kernel = "linear" if for_measuring else "lanczos3"
        area = cut.window().within(self.window).snapped(self.size)
        part, window = image.crop(*area.area_in(self.size)), self.window.part(area)
        if not cut.degrees:
            return resize(part, *size, kernel)
        whole = (size.width / cut.box.width, size.height / cut.box.height)  # the scan, at the size asked for
        scaled = Size(max(1, round(window.width * whole[0])), max(1, round(window.height * whole[1])))
        if for_measuring or scaled.width < part.width:  # enlarging is left to the rotation, which resamples anyway
            part = resize(part, *scaled, kernel)
        zoom = (scaled.width / part.width, scaled.height / part.height)
        x, y = cut.locate(cut.box.left + 0.5 / whole[0], cut.box.top + 0.5 / whole[1])  # the result's first pixel
        pivot = ((x - window.left) * whole[0] / zoom[0] - 0.5, (y - window.top) * whole[1] / zoom[1] - 0.5)
        part = part.copy_memory()  # or rotating asks for overlapping tiles, and all before it is done several times
        return rotate_about(part, cut.degrees, pivot, (0, 0), size, for_measuring, zoom)


@dataclass(frozen=True, slots=True)
class Scan:
    """An opened file. Its size, and the windows that are read from it, are upright."""

    format: str
    size: Size
    tags: FilmTags
    read: Callable[[Box, float], Raster]  # at least this window, at no less than this share of the full resolution
    is_slow: bool = False  # to read
