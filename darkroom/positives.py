"""The finished picture at its full size, for its photographer to keep."""

from collections.abc import Sequence
from pathlib import Path

import pyvips

from darkroom.combining import combine, full_size
from darkroom.developing import develop
from darkroom.operations import Layer
from darkroom.pixels import label
from darkroom.reading.profiles import built_in_profile
from darkroom.recipe import Blend

SUFFIXES = ("tif", "jpg")
JPEG_SIDE = 65500  # the longest that the format's library takes


def write_positive(layers: Sequence[Layer], blend: Blend | None, path: Path) -> None:
    """By the path's suffix a JPEG, or a TIFF that has had 16 bits all the way. Both are tagged as sRGB."""
    opened = [(layer.open(), layer.recipe, layer.placement) for layer in layers]
    is_tiff = path.suffix == ".tif"
    size, depth = (full_size(opened), 16) if is_tiff else (full_size(opened).fitted(JPEG_SIDE), 8)
    picture = combine(opened, blend, size, depth) if blend else develop(*opened[0][:2], size, depth=depth)
    picture = label(picture.bandjoin([picture] * 2) if picture.bands == 1 else picture)
    picture.set_type(pyvips.GValue.blob_type, "icc-profile-data", built_in_profile("srgb"))
    if is_tiff:
        picture.tiffsave(path, keep="icc")
    else:
        picture.jpegsave(path, Q=95, keep="icc")
