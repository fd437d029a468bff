"""JPEG, PNG, WebP and AVIF, which libvips reads as they are."""

from pathlib import Path
from typing import Any

from darkroom.geometry import Box, Size
from darkroom.pixels import Image, Samples
from darkroom.reading.shrinking import shrink_image
from darkroom.reading.source import Source

# Named, because left to choose libvips would also run loaders that nobody here has vetted.
LOADERS = {"jpeg": "jpegload", "png": "pngload", "webp": "webpload", "avif": "heifload"}
STREAMED = {"access": "sequential", "fail_on": "error"}  # by default, half a file decodes without complaint


def open_everyday(path: Path, format: str) -> Source:
    def load(**options: int) -> Image:
        return getattr(Image, LOADERS[format])(str(path), **STREAMED, **options)

    def decode(window: Box, most: float) -> Samples:
        if format != "jpeg":
            return shrink_image(flatten(load()), window, most)
        free = max(factor for factor in (1, 2, 4, 8) if factor <= max(1, min(most, *size)))  # skipped, not decoded
        return shrink_image(load(shrink=free), window, most / free)

    header = load()
    size = Size(header.width, header.height)
    return Source(
        format,
        size,
        decode,
        orientation=_field(header, "orientation") or 1,
        profile=_field(header, "icc-profile-data"),
        xmp=_field(header, "xmp-data"),
        exif=_field(header, "exif-data"),
        is_slow=format == "png",
    )


def flatten(image: Image) -> Image:
    """Lay a transparent picture on white paper."""
    if image.bands not in (2, 4):
        return image
    white = 65535 if image.format == "ushort" else 255
    return image.flatten(background=white, max_alpha=white)


def _field(image: Image, name: str) -> Any:
    return image.get(name) if image.get_typeof(name) else None
