"""DNG and camera raw, through LibRaw."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import rawpy

from darkroom.errors import UnreadableScan
from darkroom.formats import DAMAGED
from darkroom.geometry import Box, Size
from darkroom.pixels import Samples, to_image
from darkroom.reading.shrinking import shrink_image
from darkroom.reading.source import Source
from translations import gettext as _

EXIF_ORIENTATIONS = (1, 2, 4, 3, 5, 8, 6, 7)  # by LibRaw's "flip"
SRGB_CURVE = (2.4, 12.92)
CLIPPED_SHARE = 0.0001  # LibRaw brightens until 1% is white, which would cut into a negative's shadows


def open_raw(path: Path, xmp: bytes | None = None, exif: bytes | None = None) -> Source:
    def decode(window: Box, most: float) -> Samples:
        with _as_damage(), rawpy.imread(str(path)) as raw:
            samples = raw.postprocess(
                half_size=most >= 2,  # a pixel from each block of four, with nothing to interpolate
                use_camera_wb=True,
                auto_bright_thr=CLIPPED_SHARE,
                gamma=SRGB_CURVE,
                output_bps=16,
                user_flip=0,
            )
        return shrink_image(to_image(np.atleast_3d(samples)), window, most * samples.shape[1] / size.width)

    with _as_damage(), rawpy.RawPy() as header:
        try:
            header.open_file(str(path))
        except rawpy.LibRawFileUnsupportedError as error:
            reason = _("This kind of camera raw file cannot be read here. Export it as a TIFF or JPEG and upload that.")
            raise UnreadableScan(reason) from error
        sizes = header.sizes
    size = Size(sizes.width, sizes.height)
    return Source(
        "raw", size, decode, EXIF_ORIENTATIONS[sizes.flip % 8], xmp=xmp, exif=exif, is_linear=False, is_slow=True
    )


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except rawpy.LibRawError as error:
        raise UnreadableScan(_(DAMAGED)) from error
