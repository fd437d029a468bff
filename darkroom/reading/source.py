"""What every decoder hands over."""

from collections.abc import Callable
from dataclasses import dataclass

from darkroom.geometry import Box, Size
from darkroom.pixels import Samples

Decode = Callable[[Box, float], Samples]  # a window, shrunk by at most a factor: grey, RGB or CMYK, without alpha


@dataclass(frozen=True, slots=True)
class Source:
    """A file whose headers have been read. Sizes and windows are as stored, before the orientation is applied."""

    format: str
    size: Size
    decode: Decode
    orientation: int = 1
    profile: bytes | None = None
    xmp: bytes | None = None
    exif: bytes | None = None
    is_linear: bool | None = None  # None if the format leaves it open
    has_infrared: bool = False  # which `decode` then gives as one more channel
    is_slow: bool = False  # decoding takes far longer than anything that follows, however much is shrunk
