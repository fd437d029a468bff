"""From a file to a finished JPEG in one step, for those who store no recipe."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from darkroom.developing import develop, developed_size
from darkroom.new_scans import read_for
from darkroom.pixels import to_jpeg
from darkroom.raster import Raster, Scan
from darkroom.reading.scan import open_scan
from darkroom.recipe import Kind, Recipe
from darkroom.recognising import propose
from darkroom.tags import FilmTags


@dataclass(frozen=True, slots=True)
class Developed:
    jpeg: bytes = field(repr=False)
    kind: Kind
    width: int
    height: int
    tags: FilmTags


def develop_jpeg(path: Path, kind: Kind | None, size: int) -> Developed:
    """Examine and develop. The file is read once, unless its frame turns out to be a small part of it."""
    scan = open_scan(path)
    raster = read_for(scan, size)
    finish = partial(_finish, scan, raster, size)
    # Examining keeps only one core busy. On another, bet that the scan is a positive.
    with ThreadPoolExecutor(1) as pool:
        bet = None if kind else pool.submit(finish, Recipe())
        recipe, _ = propose(scan, raster, kind)
        return bet.result() if bet and recipe == Recipe() else finish(recipe)


def develop_jpegs(path: Path, recipes: Sequence[Recipe], size: int) -> list[Developed]:
    """Frames of one file, whose recipes are known."""
    scan = open_scan(path)
    raster = read_for(scan, size)
    return [_finish(scan, raster, size, recipe) for recipe in recipes]


def _finish(scan: Scan, raster: Raster, size: int, recipe: Recipe) -> Developed:
    picture = develop(scan, recipe, developed_size(scan, recipe).fitted(size), at_hand=raster)
    return Developed(to_jpeg(picture, quality=89), recipe.kind, picture.width, picture.height, scan.tags)
