"""Open a file by its content, and turn every decoder's failure into one kind of refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyvips

from darkroom.errors import UnreadableScan
from darkroom.formats import DAMAGED, HEAD_BYTES, check_bytes, check_pixels, sniff
from darkroom.geometry import Box
from darkroom.pixels import Samples, to_array, to_image, turn
from darkroom.raster import Raster, Scan
from darkroom.reading import proof
from darkroom.reading.everyday import open_everyday
from darkroom.reading.profiles import choose_space
from darkroom.reading.source import Source
from darkroom.reading.tiff import open_tiff
from darkroom.tags import parse_film_tags
from translations import gettext as _

# For each EXIF orientation, what sets the picture upright: quarter turns clockwise, and then a mirroring.
UPRIGHT = {2: (0, True), 3: (2, False), 4: (2, True), 5: (1, True), 6: (1, False), 7: (3, True), 8: (3, False)}


def open_scan(path: Path, old_reading: bool = False) -> Scan:
    """Read the headers and check the limits. No pixel is decoded until the scan is read.

    Whoever applies a stored recipe passes its `old_reading`.
    """
    with _refusing_failures():
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        if head.startswith(proof.MAGIC):
            return proof.open_proof(path)
        check_bytes(path.stat().st_size)
        source = _open_source(path, sniff(head), old_reading)
    check_pixels(*source.size)
    return _set_upright(source, old_reading)


def _open_source(path: Path, format: str, old_reading: bool) -> Source:
    """The rarer formats' libraries are loaded on need: together they take 10 MB in each process."""
    match format:
        case "tiff":
            return open_tiff(path, old_reading)
        case "heic":
            from darkroom.reading.heic import open_heic

            return open_heic(path)
        case "raw":
            from darkroom.reading.raw import open_raw

            return open_raw(path)
        case "bmp" | "jpeg2000":
            from darkroom.reading.uncommon import open_uncommon

            return open_uncommon(path, format)
    return open_everyday(path, format)


def _set_upright(source: Source, old_reading: bool) -> Scan:
    turns, mirror = UPRIGHT.get(source.orientation, (0, False))
    size = source.size.turned(turns)
    tags = parse_film_tags(source.xmp, source.exif)
    # The tags speak of the file's numbers, to which LibRaw has applied a curve.
    is_tagged_linear = tags.is_linear and (old_reading or source.format != "raw")
    # A scanner's raw mode embeds the profile of its finished pictures, which does not describe these numbers.
    profile = None if is_tagged_linear and tags.is_negative else source.profile

    def read(window: Box, scale: float) -> Raster:
        window = window.snapped(size)
        with _refusing_failures():
            samples = source.decode(window.before_turning(turns, mirror), 1 / scale)
        infrared = None
        if source.has_infrared:
            image = to_image(samples)
            samples, infrared = to_array(image[:-1]), _turn(to_array(image[image.bands - 1]), turns, mirror)
        space = choose_space(profile, samples.shape[2], is_tagged_linear or source.is_linear)
        return Raster(_turn(samples, turns, mirror), window, space, infrared)

    return Scan(source.format, size, tags, read, source.is_slow)


def _turn(samples: Samples, turns: int, mirror: bool) -> Samples:
    return to_array(turn(to_image(samples), turns, mirror)) if turns or mirror else samples


@contextmanager
def _refusing_failures() -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        reason = _("The file cannot be opened: %(cause)s. Check its path.")
        raise UnreadableScan(reason % {"cause": str(error.strerror).lower()}) from None
    except (pyvips.Error, EOFError, ValueError, RuntimeError, SyntaxError, OverflowError) as error:
        raise UnreadableScan(_(DAMAGED)) from error
