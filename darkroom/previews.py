"""What the editor's page draws from: the scan's light, healed and inverted but neither toned nor cut."""

from dataclasses import dataclass, field
from pathlib import Path

from darkroom import tones
from darkroom.developing import balanced, light_of
from darkroom.geometry import WHOLE, Box, Cut, Size
from darkroom.healing import heal
from darkroom.pixels import Image, look_up, to_encoded
from darkroom.raster import Raster
from darkroom.reading.scan import open_scan
from darkroom.recipe import RECIPE_RANGES, Recipe

BRIGHTEST = 2 ** -RECIPE_RANGES["exposure"][0]  # more light than this is white at any exposure
LARGEST_SIDE = 4096  # of a detail
MARGIN = 0.04  # of the scan, read round a detail, so that a spot on its edge is healed as in the whole


@dataclass(frozen=True, slots=True)
class Preview:
    """The file holds light from 0 to `top`, in sRGB values with a shoulder: 8 bits then serve shadows and glare."""

    content: bytes = field(repr=False)
    media_type: str
    top: float
    white: float  # see `tones.finish`
    filter: list[float]  # of the neutral point
    window: Box  # of the upright scan
    scan: Size
    has_infrared: bool


def preview_whole(proof: Path, recipe: Recipe) -> Preview:
    scan = open_scan(proof)
    raster = scan.read(WHOLE, 1)
    healed = heal(raster, recipe)
    image, figures = _encode(healed, balanced(healed, recipe, Cut.of(recipe, scan.size)))
    content, media_type = _save(image, is_exact=False)
    return Preview(content, media_type, *figures, WHOLE, scan.size, raster.infrared is not None)


def preview_detail(proof: Path, original: Path, recipe: Recipe, window: Box, scale: float) -> Preview:
    """A window of the original, at no more than this share of its resolution. At 1, those are its very pixels."""
    scan = open_scan(original, recipe.old_reading)
    recipe = balanced(heal(open_scan(proof).read(WHOLE, 1), recipe), recipe, Cut.of(recipe, scan.size))
    cut = Cut(scan.size, window.snapped(scan.size))
    size = cut.size.scaled(scale).fitted(LARGEST_SIDE)
    box = cut.box
    around = Box.between(box.left - MARGIN, box.top - MARGIN, box.right + MARGIN, box.bottom + MARGIN)
    raster = scan.read(around, max(size) / max(cut.size))
    image, figures = _encode(heal(raster, recipe), recipe)
    shown = raster.window.part(box.within(raster.window).snapped(raster.size))  # in the raster's whole pixels
    content, media_type = _save(raster.extract(image, cut, size), is_exact=scale == 1)
    return Preview(content, media_type, *figures, shown, scan.size, raster.infrared is not None)


def _encode(raster: Raster, recipe: Recipe) -> tuple[Image, tuple[float, float, list[float]]]:
    light = light_of(raster, recipe)
    top = float(light.table.max().clip(1, BRIGHTEST))
    gains = tones.filter_for(light.neutral).tolist()
    squeezed = light.table / (1 + light.table * (1 - 1 / top))
    return look_up(light.image, to_encoded(squeezed)), (top, light.white, gains)


def _save(image: Image, is_exact: bool) -> tuple[bytes, str]:
    if is_exact:
        return image.pngsave_buffer(compression=1, filter="paeth", keep="none"), "image/png"
    return image.jpegsave_buffer(Q=95, subsample_mode="off", keep="none"), "image/jpeg"
