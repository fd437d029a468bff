"""The editor's working copy: a line of JSON about the scan, then bare pixels, so that opening one takes no time.

A proof is not an accepted upload, and `sniff` refuses it, so its claims about the scan are always our own.
"""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from darkroom.geometry import WHOLE, Box, Size
from darkroom.pixels import to_array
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
    return MAGIC + json.dumps(header).encode() + b"\n" + samples.tobytes()


def open_proof(path: Path) -> Scan:
    with path.open("rb") as file:
        file.seek(len(MAGIC))
        header = json.loads(file.readline())
        samples = np.frombuffer(file.read(), header["type"]).reshape(header["shape"])
    raster = Raster(samples, WHOLE, ColourSpace(is_assumed=header["is_assumed"]))

    def read(window: Box, scale: float) -> Raster:
        return raster

    return Scan(header["format"], Size(*header["size"]), FilmTags(**header["tags"]), read)
