"""The darkroom's entry points. Arguments, results and exceptions all pickle, to cross between processes."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from darkroom.combining import combine, full_size
from darkroom.developing import develop_and_measure, develop_whole, likeness_of
from darkroom.errors import BadRecipe
from darkroom.geometry import WHOLE, Box, Cut, Size
from darkroom.pixels import Image, resize, to_array, to_image, to_jpeg
from darkroom.raster import Scan
from darkroom.reading.proof import write_proof
from darkroom.reading.scan import open_scan
from darkroom.recipe import MOST_LAYERS, Blend, Colour, Kind, Placement, Recipe
from darkroom.recognising import propose, survey_side
from darkroom.tags import FilmTags

RENDITIONS = {"large": 2048, "medium": 1024, "small": 480}  # by long side
WEBP_QUALITY = 86
SAMPLE_RADIUS = 0.003  # of the scan's long side: wider than grain, narrower than a rebate


@dataclass(frozen=True, slots=True)
class Examination:
    format: str
    width: int
    height: int
    tags: FilmTags
    recipe: Recipe
    frames: tuple[Recipe, ...]


@dataclass(frozen=True, slots=True)
class Layer:
    path: Path
    recipe: Recipe
    placement: Placement = field(default_factory=Placement)

    def open(self) -> Scan:
        return open_scan(self.path, self.recipe.old_reading)


@dataclass(frozen=True, slots=True)
class Rendered:
    files: dict[str, bytes] = field(repr=False)
    width: int  # at the scan's full resolution
    height: int
    likeness: bytes = field(repr=False)
    recipes: list[Recipe]  # each layer's; a single one has gained the balance that was measured


def examine(path: Path, kind: Kind | None = None) -> Examination:
    """Read a scan to its end, and propose a recipe. The kind is recognised unless it is given."""
    scan = open_scan(path)
    raster = scan.read(WHOLE, 2 * survey_side(scan) / max(scan.size))
    return Examination(scan.format, *scan.size, scan.tags, *propose(scan, raster, kind))


def render(layers: Sequence[Layer], blend: Blend | None = None) -> Rendered:
    """Make a picture's renditions: sRGB WebP without metadata, and never enlarged."""
    return encode(*_compose(layers, blend, max(RENDITIONS.values())))


def encode(picture: Image, whole: Size, recipes: list[Recipe]) -> Rendered:
    """Each size is made from the one before, while that is being encoded."""
    sizes = {name: whole.fitted(long_side) for name, long_side in RENDITIONS.items()}
    with ThreadPoolExecutor(2) as pool:
        encoded = {}
        for size in dict.fromkeys(sizes.values()):  # of a small picture, several are the same
            picture = to_image(to_array(resize(picture, *size)))
            encoded[size] = pool.submit(picture.webpsave_buffer, Q=WEBP_QUALITY, effort=webp_effort(size), keep="none")
        likeness = likeness_of(picture)
    return Rendered({name: encoded[size].result() for name, size in sizes.items()}, *whole, likeness, recipes)


def webp_effort(size: tuple[int, int]) -> int:
    """At none, a photograph looks the same in a tenth more bytes and half the time. Small ones are fetched most."""
    return 0 if max(size) > RENDITIONS["medium"] else 2


def describe(path: Path) -> bytes:
    """The likeness of a finished picture."""
    return likeness_of(_compose([Layer(path, Recipe())], None, RENDITIONS["small"])[0])


def make_proof(path: Path, old_reading: bool = False) -> bytes:
    """A small working copy. Saved to a file, it stands in for the scan in every operation."""
    return write_proof(open_scan(path, old_reading))


def preview(layers: Sequence[Layer], blend: Blend | None = None, *, size: int = 1000, whole: bool = False) -> bytes:
    """A JPEG for the editor. `whole` shows the first layer alone: straightened, but not cropped, turned or mirrored."""
    if whole and layers:
        scan = layers[0].open()
        return to_jpeg(develop_whole(scan, layers[0].recipe, scan.size.fitted(size)), quality=85)
    return to_jpeg(_compose(layers, blend, size)[0], quality=85)


def sample(path: Path, recipe: Recipe, x: float, y: float) -> Colour:
    """The value for `base` or `neutral` at these fractions of the whole preview."""
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise BadRecipe("x and y", "must be numbers from 0 to 1.")
    scan = Layer(path, recipe).open()
    across, down = (SAMPLE_RADIUS * max(scan.size) / side for side in scan.size)
    spot = Cut(scan.size, Box.between(x - across, y - down, x + across, y + down), recipe.straighten)
    colours = scan.read(spot.window(), 7 / max(spot.size)).survey(spot, 7)
    red, green, blue = (round(float(value), 5) for value in np.median(colours, axis=(0, 1)))
    return red, green, blue


def _compose(layers: Sequence[Layer], blend: Blend | None, long_side: int) -> tuple[Image, Size, list[Recipe]]:
    """The picture, its size at full resolution, and the recipes that were used."""
    if not 1 <= len(layers) <= MOST_LAYERS:
        raise BadRecipe("layers", f"must number from 1 to {MOST_LAYERS}.")
    if len(layers) > 1 and blend not in list(Blend):
        raise BadRecipe("blend", f"must be one of {', '.join(Blend)}.")
    opened = [(layer.open(), layer.recipe, layer.placement) for layer in layers]
    whole = full_size(opened)
    if blend and len(layers) > 1:
        return combine(opened, blend, whole.fitted(long_side)), whole, [layer.recipe for layer in layers]
    picture, recipe = develop_and_measure(*opened[0][:2], whole.fitted(long_side))
    return picture, whole, [recipe]
