"""The benchmark's scans, and what Pillow and libvips make of them: the site's sizes, quality and effort.

Neither looks for a frame or inverts a negative. At their best they encode on two cores, as the site does.
"""

import io
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pyvips
from PIL import Image

from darkroom.geometry import Size
from darkroom.operations import RENDITIONS, WEBP_QUALITY, webp_effort
from darkroom.recipe import Kind
from tests.darkroom.simulation import Setup, scan_negative, scene

FORMATS = {"16-bit TIFF": "plain.tif", "LZW TIFF": "lzw.tif[compression=lzw]", "JPEG": "scan.jpg[Q=92]"}
GRAIN = 250  # in 16-bit steps; without it, the scans would compress and encode as no real one does


@cache
def write_scan(folder: Path, kind: Kind, width: int, format: str) -> Path:
    """Of 3:2. The negative lies askew on a light table, with its sprocket holes."""
    picture = scene(1, (1200, 800))
    if kind == Kind.POSITIVE:
        small = pyvips.Image.new_from_array(picture * 65535)
    else:
        setup = Setup(linear=format != "JPEG", tilt=1.2, neighbours=0.25, surround=0.02)
        scan_negative(folder / "small.tif", [picture], setup)
        small = pyvips.Image.new_from_file(str(folder / "small.tif")).cast("ushort", shift=True)
    large = small.cast("ushort").resize(width / small.width, vscale=width * 2 / 3 / small.height, kernel="linear")
    grain = pyvips.Image.gaussnoise(1009, 1013, mean=0, sigma=GRAIN, seed=1).cast("short").copy_memory()
    grainy = large + grain.embed(0, 0, large.width, large.height, extend="repeat")
    name = str(folder / f"{kind}-{width}-{FORMATS[format]}")
    grainy.cast("ushort").copy(interpretation="rgb16").write_to_file(name)
    return Path(name.partition("[")[0])


def with_pillow(path: Path) -> None:
    """At its best: it skips what it can of a JPEG, and averages blocks first, as the site does."""
    with Image.open(path) as file, ThreadPoolExecutor(2) as pool:
        whole, picture, jobs = Size(*file.size), file, []
        file.draft("RGB", whole.fitted(RENDITIONS["large"]))
        for size in map(whole.fitted, RENDITIONS.values()):
            picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=1)
            jobs.append(pool.submit(picture.save, io.BytesIO(), "WEBP", quality=WEBP_QUALITY, method=webp_effort(size)))
        for job in jobs:
            job.result()


def with_pillow_plainly(path: Path) -> None:
    """As its manual shows, on one core."""
    with Image.open(path) as picture:
        for long_side in RENDITIONS.values():
            picture.thumbnail((long_side, long_side))
            picture.save(io.BytesIO(), "WEBP", quality=WEBP_QUALITY, method=webp_effort(picture.size))


def with_libvips(path: Path) -> None:
    with ThreadPoolExecutor(2) as pool:
        picture, jobs = pyvips.Image.thumbnail(str(path), RENDITIONS["large"]), []
        for long_side in RENDITIONS.values():
            picture = picture.thumbnail_image(long_side) if jobs else picture.colourspace("srgb")
            picture, effort = picture.copy_memory(), webp_effort((long_side, long_side))
            jobs.append(pool.submit(picture.webpsave_buffer, Q=WEBP_QUALITY, effort=effort, keep="none"))
        for job in jobs:
            job.result()


def thumbnail_with_pillow(path: Path, long_side: int) -> None:
    with Image.open(path) as picture:
        picture.thumbnail((long_side, long_side))
        picture.save(io.BytesIO(), "JPEG")
