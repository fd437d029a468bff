"""A small copy of a frame, in densities, from which its balance is measured."""

from dataclasses import dataclass

from darkroom.base import measure_rebate
from darkroom.density import to_density, to_light
from darkroom.geometry import Cut, Size
from darkroom.pixels import Floats
from darkroom.raster import Raster

SIDE = 260
REBATE = 0.04  # how far round a frame its film base is looked for
EDGE = 0.04  # of the frame, left unmeasured in case a sliver of holder shows
PIXELS = 5000


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    density: Floats  # rows × columns × 3
    rebate: Floats | None  # the density of the clear film round it


def take_sample(raster: Raster, cut: Cut, is_linear: bool, pixels: int = PIXELS) -> Sample:
    around = cut.grown(REBATE)
    light = to_light(raster.survey(around, SIDE), is_linear)
    frame = cut.box.within(around.box).slices_in(Size(light.shape[1], light.shape[0]))
    rebate = measure_rebate(light, *frame)
    picture = light[frame]
    down, across = (round(EDGE * side) for side in picture.shape[:2])
    picture = picture[down : picture.shape[0] - down, across : picture.shape[1] - across]
    step = int((picture[..., 0].size / pixels) ** 0.5) + 1
    return Sample(to_density(picture[::step, ::step]), None if rebate is None else to_density(rebate))
