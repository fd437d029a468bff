"""One picture from two or three."""

from collections.abc import Sequence

import numpy as np

from darkroom import tones
from darkroom.developing import develop, developed_size
from darkroom.geometry import Size
from darkroom.pixels import Floats, Image, levels_of, look_up, resize, to_image, to_linear
from darkroom.raster import Scan
from darkroom.recipe import Blend, Placement, Recipe


def full_size(layers: Sequence[tuple[Scan, Recipe, Placement]]) -> Size:
    """The first layer's shape, as large as the sharpest layer can cover."""
    sizes = [developed_size(scan, recipe) for scan, recipe, _placement in layers]
    return sizes[0].scaled(max(min(size.width / sizes[0].width, size.height / sizes[0].height) for size in sizes))


def combine(layers: Sequence[tuple[Scan, Recipe, Placement]], blend: Blend, size: Size, depth: int = 8) -> Image:
    """Develop each layer, and multiply what they let through or add what they give off, in linear light."""
    first, *others = (_lay(*layer, blend, size, depth) for layer in layers)
    for other in others:
        first = first * other if blend == Blend.SANDWICH else first + other
    white = 1 if blend == Blend.SANDWICH else max(1, sum(placement.strength for *_, placement in layers))
    total = (first * (65535 / white) + 0.5).cast("ushort")
    return look_up(
        total, tones.finish(levels_of(total) * white, Recipe(), None, white), np.uint8 if depth == 8 else np.uint16
    )


def _lay(scan: Scan, recipe: Recipe, placement: Placement, blend: Blend, canvas: Size, depth: int) -> Image:
    """A layer's light on the canvas. Where it does not reach, it is clear film in a sandwich, and otherwise dark."""
    natural = developed_size(scan, recipe)
    size = natural.scaled(placement.scale * max(canvas.width / natural.width, canvas.height / natural.height))
    # Enlarging comes last, where libvips computes only the part that falls on the canvas.
    picture = resize(develop(scan, recipe, natural.fitted(min(max(size), 2 * max(canvas))), depth=depth), *size)
    table = _weigh(to_linear(levels_of(picture)), placement.strength, blend)
    left = round((canvas.width - size.width) / 2 + placement.x * canvas.width)
    top = round((canvas.height - size.height) / 2 + placement.y * canvas.height)
    empty = picture.embed(0, 0, *canvas).new_from_image(2**depth - 1 if blend == Blend.SANDWICH else 0)
    return empty.insert(picture, left, top).maplut(to_image(table[None].astype(np.float32)))


def _weigh(light: Floats, strength: float, blend: Blend) -> Floats:
    return light**strength if blend == Blend.SANDWICH else light * strength
