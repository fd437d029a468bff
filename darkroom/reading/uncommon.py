"""BMP, which minilabs write, and JPEG 2000, which archives do. libvips's wheel has neither."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from openjpeg import utils as openjpeg
from PIL.BmpImagePlugin import BmpImageFile
from PIL.ImageFile import ImageFile
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile

from darkroom.geometry import Box, Size
from darkroom.pixels import Samples, to_image
from darkroom.reading.everyday import flatten
from darkroom.reading.shrinking import shrink_image
from darkroom.reading.source import Source

# Not `Image.open`, which would try other formats too, and has a lower limit of pixels than ours.
PLUGINS = {"bmp": BmpImageFile, "jpeg2000": Jpeg2KImageFile}
MODES = ("L", "LA", "RGB", "RGBA", "CMYK")
PROFILE_BOX = re.compile(rb"(....)colr[\x02\x03]..", re.DOTALL)
HEADER_BYTES = 2**20


def open_uncommon(path: Path, format: str) -> Source:
    def decode(window: Box, most: float) -> Samples:
        with _opened(path, format) as file:
            samples = _decode_deep(path) if format == "jpeg2000" else None
            if samples is None:
                samples = np.asarray(file if file.mode in MODES else file.convert("RGB"))
            image = to_image(np.atleast_3d(samples))
            return shrink_image(image if file.mode == "CMYK" else flatten(image), window, most)

    with _opened(path, format) as header:
        size = Size(*header.size)
    is_jpeg_2000 = format == "jpeg2000"
    return Source(format, size, decode, profile=_read_profile(path) if is_jpeg_2000 else None, is_slow=is_jpeg_2000)


@contextmanager
def _opened(path: Path, format: str) -> Iterator[ImageFile]:
    with path.open("rb") as file:
        try:
            yield PLUGINS[format](file)
        except (OSError, AssertionError) as error:  # which is how Pillow reports a damaged file
            raise ValueError(error) from error


def _decode_deep(path: Path) -> Samples | None:
    """A JPEG 2000 of more than 8 bits. Pillow would cut its colours to 8, and turn its white black."""
    with path.open("rb") as file:
        header = openjpeg.get_parameters(file)
        if (bits := int(header["precision"])) <= 8:
            return None
        file.seek(0)
        samples = openjpeg.decode(file)
    deep: Samples = (samples << 16 - bits if bits <= 16 else samples >> bits - 16).astype(np.uint16, copy=False)
    return deep ^ np.uint16(0x8000) if header["is_signed"] else deep


def _read_profile(path: Path) -> bytes | None:
    """Pillow passes over the box that holds it."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES).partition(b"jp2c\xff\x4f")[0]
    box = PROFILE_BOX.search(header)
    return header[box.end() : box.start() + int.from_bytes(box[1])] if box else None
