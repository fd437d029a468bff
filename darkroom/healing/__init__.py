"""Take dust and scratches out of a scan: those that its infrared channel shows, and those that a recipe marks."""

from dataclasses import replace

import numpy as np

from darkroom.geometry import Size
from darkroom.healing.filling import fill
from darkroom.healing.infrared import find_dust
from darkroom.pixels import Mask
from darkroom.raster import Raster
from darkroom.recipe import Kind, Recipe


def heal(raster: Raster, recipe: Recipe) -> Raster:
    """The result has no infrared left, so healing it again by a recipe without spots costs nothing."""
    may_be_silver = recipe.kind == Kind.BW_NEGATIVE or raster.samples.shape[2] == 1
    masks = (find_dust(raster, may_be_silver) if recipe.infrared else None, _draw_spots(raster, recipe))
    marked = [mask for mask in masks if mask is not None]
    samples = fill(raster.samples, marked[0] | marked[-1]) if marked else raster.samples
    return replace(raster, samples=samples, infrared=None)


def _draw_spots(raster: Raster, recipe: Recipe) -> Mask | None:
    if not recipe.spots:
        return None
    from PIL import Image, ImageDraw  # few recipes need it, and it takes memory in every process

    window = raster.window
    whole = Size(round(raster.size.width / window.width), round(raster.size.height / window.height))
    canvas = Image.new("1", raster.size)
    pen = ImageDraw.Draw(canvas)
    for spot in recipe.spots:
        radius = round(spot.radius * max(whole) + 0.5)  # shrinking has smeared the speck by half a pixel
        points = [(int((x - window.left) * whole.width), int((y - window.top) * whole.height)) for x, y in spot.points]
        pen.line(points, fill=1, width=2 * radius + 1)
        for point in points:
            pen.circle(point, radius, fill=1)
    return np.asarray(canvas)
