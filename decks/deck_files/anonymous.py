"""Pictures for other people's hands. An original's tags may say who took it, with what, and where they stood."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

from PIL import ExifTags
from PIL.JpegImagePlugin import JpegImageFile

from darkroom.combining import combine, full_size
from darkroom.developing import develop
from darkroom.errors import UnreadableScan
from darkroom.formats import DAMAGED
from darkroom.pixels import label
from darkroom.reading.scan import open_scan
from darkroom.recipe import Blend
from decks.printing.deck import Negative
from translations import gettext as _

LONGEST_SIDE = 8192  # of a picture that has to be developed: over 1,700 dpi on any card
QUALITY = 95

MARKER = re.compile(rb"\xff([^\x00\x01\xd0-\xd8\xff])")  # the others occur among the pixels, or have no length
END, COMMENT, JFIF, ICC, ADOBE = 0xD9, 0xFE, 0xE0, 0xE2, 0xEE
PLAIN_JFIF = b"\xff\xe0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0"


def anonymous_jpeg(negatives: Sequence[Negative], blend: Blend | None = None) -> bytes:
    """The picture as its card shows it, with no tags. Done again to its own result, it gives the same bytes."""
    first = negatives[0]
    if not blend and first.recipe.is_plain and (jpeg := _read_upright_jpeg(first.path)):
        return strip_tags(jpeg)
    layers = [(open_scan(each.path, each.recipe.old_reading), each.recipe, each.placement) for each in negatives]
    size = full_size(layers).fitted(LONGEST_SIDE)
    picture = combine(layers, blend, size) if blend else develop(layers[0][0], first.recipe, size)
    return strip_tags(label(picture).colourspace("srgb").jpegsave_buffer(Q=QUALITY, keep="none"))


def strip_tags(jpeg: bytes) -> bytes:
    """Keep the pixels as they are, and what gives their colours. Whatever follows the picture's end goes too."""
    kept, position = [jpeg[:2]], 2
    while marker := MARKER.search(jpeg, position):
        kind = marker[1][0]
        if kind == END:
            return b"".join([*kept, jpeg[position : marker.end()]])
        end = marker.end() + int.from_bytes(jpeg[marker.end() : marker.end() + 2])
        kept += [jpeg[position : marker.start()], _without_tags(kind, jpeg[marker.start() : end])]
        position = end
    raise UnreadableScan(_(DAMAGED))


def _without_tags(kind: int, segment: bytes) -> bytes:
    if kind == JFIF and segment[4:9] == b"JFIF\0":
        return PLAIN_JFIF  # it can hold a thumbnail
    gives_colours = (kind, segment[4:9]) in {(ICC, b"ICC_P"), (ADOBE, b"Adobe")}
    return segment if gives_colours or not (JFIF <= kind <= COMMENT) else b""


def _read_upright_jpeg(path: Path) -> bytes | None:
    """None for a file that needs its tags, or a decoder of ours, to look right."""
    with path.open("rb") as file:
        if file.read(3) != b"\xff\xd8\xff":
            return None
    data = path.read_bytes()
    try:
        strip_tags(data)
        image = JpegImageFile(io.BytesIO(data))
        is_upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
    except (SyntaxError, OSError, UnreadableScan):
        return None
    return data if is_upright and image.mode in {"RGB", "L"} else None
