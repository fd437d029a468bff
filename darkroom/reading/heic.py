"""HEIC, for which libvips's wheel has no decoder."""

from pathlib import Path

import numpy as np
import pillow_heif

from darkroom.geometry import Box, Size
from darkroom.pixels import Samples, to_image
from darkroom.reading.everyday import flatten
from darkroom.reading.profiles import built_in_profile
from darkroom.reading.shrinking import shrink_image
from darkroom.reading.source import Source

DISPLAY_P3 = 12  # among the colour primaries that ITU-T H.273 numbers


def open_heic(path: Path) -> Source:
    """libheif turns the picture upright itself, so EXIF's orientation must not be applied again."""
    heif = pillow_heif.open_heif(path, convert_hdr_to_8bit=False)

    def decode(window: Box, most: float) -> Samples:
        return shrink_image(flatten(to_image(np.atleast_3d(np.asarray(heif)))), window, most)

    is_p3 = heif.info.get("nclx_profile", {}).get("color_primaries") == DISPLAY_P3
    profile = heif.info.get("icc_profile") or (built_in_profile("p3") if is_p3 else None)
    return Source(
        "heic", Size(*heif.size), decode, profile=profile, xmp=heif.info.get("xmp"), exif=heif.info.get("exif")
    )
