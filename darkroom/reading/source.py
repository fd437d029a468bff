"""What every decoder hands over."""

from collections.abc import Callable
from dataclasses import dataclass

from darkroom.geometry import Box, Size
from darkroom.pixels import Samples


@dataclass(frozen=True, slots=True)
class Source:
    """A file whose headers have been read. Sizes and windows are as stored, before the orientation is applied."""

    format: str
    size: Size
    # Decodes a window, shrunk by at most the given factor: grey, RGB or CMYK, without alpha.
    decode: Callable[[Box, float], Samples]
    orientation: int = 1
    profile: bytes | None = None
    xmp: bytes | None = None
    exif: bytes | None = None
    is_linear: bool | None = None  # None if the format leaves it open
    has_infrared: bool = False  # which `decode` then gives as one more channel
    is_slow: bool = False  # decoding takes far longer than anything that follows, however much is shrunk
