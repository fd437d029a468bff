"""From a file's own colours to sRGB."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
import pyvips

from darkroom.pixels import Image, label, levels_of, look_up, to_encoded, to_fractions, to_image

PROFILE_KINDS = {1: b"GRAY", 3: b"RGB ", 4: b"CMYK"}  # by channels, as a profile's header names them
PROBE_LEVELS = (20, 70, 128, 230)
SAME_COLOUR = 1.5 / 255


@dataclass(frozen=True, slots=True)
class ColourSpace:
    """What a file's numbers mean. The default is sRGB."""

    profile: bytes | None = None
    is_linear: bool = False  # with sRGB's primaries
    is_assumed: bool = False  # the file does not say, and might be linear after all
    is_even: bool = True  # its steps look about equally large, so that 8 bits of it are enough for a positive

    def to_srgb(self, image: Image, depth: int = 16) -> Image:
        if self.profile:
            return _transform(image, self.profile, depth)
        return look_up(image, to_encoded(levels_of(image)), np.uint16) if self.is_linear else image


def choose_space(profile: bytes | None, channels: int, is_linear: bool | None) -> ColourSpace:
    """Honour a profile unless it is broken or of the wrong kind."""
    if profile and profile[16:20] == PROFILE_KINDS[channels] and (space := _try_profile(profile, channels)):
        return space
    if channels == 4:
        return ColourSpace(built_in_profile("cmyk"))
    return ColourSpace(is_linear=bool(is_linear), is_assumed=is_linear is None, is_even=not is_linear)


@cache
def built_in_profile(name: str) -> bytes:
    return bytes(Image.black(1, 1, bands=3).icc_transform(name, input_profile="srgb").get("icc-profile-data"))


def _try_profile(profile: bytes, channels: int) -> ColourSpace | None:
    """Convert a few colours, to learn whether the profile works and whether it changes anything."""
    probe = to_image(np.array([list(product(PROBE_LEVELS, repeat=channels))], np.uint8))
    try:
        converted = to_fractions(_transform(probe, profile, 16))
    except pyvips.Error:
        return None
    if channels == 4:
        return ColourSpace(profile)
    change = converted - to_fractions(probe)
    if np.abs(change).max() < SAME_COLOUR:
        return ColourSpace()
    return ColourSpace(profile, is_even=bool(change[0, 0].max() < 0.1))  # a linear profile lifts dark grey far more


def _transform(image: Image, profile: bytes, depth: int) -> Image:
    tagged = label(image)
    tagged.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    return tagged.icc_transform("srgb", embedded=True, intent="relative", black_point_compensation=True, depth=depth)
