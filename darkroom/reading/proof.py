"""The editor's working copy: a line of JSON about the scan, then bare pixels, so that opening one takes no time.

A proof is not an accepted upload, and `sniff` refuses it, so its claims about the scan are always our own.
"""

import json
import math
from dataclasses import asdict
from pathlib import Path

import numpy as np

from darkroom.geometry import WHOLE, Box, Size
from darkroom.pixels import resize, to_array, to_image
from darkroom.raster import Raster, Scan
from darkroom.reading.profiles import ColourSpace
from darkroom.tags import FilmTags

MAGIC = b"Photocracy proof 1\n"
LONG_SIDE = 1200


def write_proof(scan: Scan) -> bytes:
    size = scan.size.fitted(round(LONG_SIDE * scan.size.elongation))
    raster = scan.read(WHOLE, size.width / scan.size.width)
    samples = to_array(raster.space.to_srgb(raster.resized(size)))
    header = {
        "format": scan.format,
        "size": scan.size,
        "tags": asdict(scan.tags),
        "is_assumed": raster.space.is_assumed,
        "shape": samples.shape,
        "type": samples.dtype.str,
    }
    infrared = b""
    if raster.infrared is not None:
        infrared = to_array(resize(to_image(raster.infrared), *size)).tobytes()
        header["infrared_type"] = raster.infrared.dtype.str
    return b"".join([MAGIC, json.dumps(header).encode(), b"\n", samples.data.cast("B"), infrared])


def open_proof(path: Path) -> Scan:
    with path.open("rb") as file:
        file.seek(len(MAGIC))
        header = json.loads(file.readline())
        samples = np.fromfile(file, header["type"], math.prod(header["shape"])).reshape(header["shape"])
        infrared = None
        if "infrared_type" in header:
            infrared = np.fromfile(file, header["infrared_type"]).reshape(*samples.shape[:2], 1)
    raster = Raster(samples, WHOLE, ColourSpace(is_assumed=header["is_assumed"]), infrared)

    def read(window: Box, scale: float) -> Raster:
        return raster

    return Scan(header["format"], Size(*header["size"]), FilmTags(**header["tags"]), read)
