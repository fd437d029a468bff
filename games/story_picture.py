"""Draws a game's story as one picture: lengths of film on a light table. No Django, since it runs isolated."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont, ImageOps

WIDTH = 3000
MARGIN = 90
HEADING = 250
PHOTO = 440  # the height of a frame
NARROWEST, WIDEST = 340, 1100
GAP = 28
REBATE = 76  # above and below the frames, with the holes and the edge print
CAPTION = 310
LEADING = 1.3

ROOM, FILM, HOLE, TEXT, SOFT, SAFELIGHT = "#232323", "#060606", "#3d3d3d", "#eeebe6", "#aeaba6", "#ff9248"


@dataclass(frozen=True)
class Frame:
    picture: bytes
    films: str
    line: str
    credit: str


Exposed = tuple[Frame, Image.Image]


def draw(title: str, subtitle: str, frames: Sequence[Frame]) -> bytes:
    """A JPEG."""
    lengths = list(_cut([(frame, _expose(frame)) for frame in frames]))
    heights = [PHOTO + 2 * REBATE + (CAPTION if any(frame.line for frame, _ in row) else 130) for row in lengths]
    sheet = Image.new("RGB", (WIDTH, HEADING + sum(heights) + MARGIN // 2), ROOM)
    _write(sheet, title, (MARGIN, 60), WIDTH - 2 * MARGIN, _font("Medium", 76), TEXT)
    _write(sheet, subtitle, (MARGIN, 160), WIDTH - 2 * MARGIN, _font("Regular", 36), SOFT)
    for length, top in zip(lengths, accumulate(heights, initial=HEADING), strict=False):
        _draw_length(sheet, length, top)
    saved = io.BytesIO()
    sheet.save(saved, "JPEG", quality=90)
    return saved.getvalue()


def _expose(frame: Frame) -> Image.Image:
    """The whole picture at the film's height. A panorama or a very narrow one gets black around it."""
    with Image.open(io.BytesIO(frame.picture)) as picture:
        width = min(max(round(PHOTO * picture.width / picture.height), NARROWEST), WIDEST)
        return ImageOps.pad(picture.convert("RGB"), (width, PHOTO), Image.Resampling.LANCZOS, color=FILM)


def _cut(frames: Sequence[Exposed]) -> Iterator[list[Exposed]]:
    length: list[Exposed] = []
    for frame, image in frames:
        if _film_width([*length, (frame, image)]) > WIDTH - 2 * MARGIN:
            yield length
            length = []
        length.append((frame, image))
    yield length


def _film_width(length: Sequence[Exposed]) -> int:
    return GAP + sum(image.width + GAP for _, image in length)


def _draw_length(sheet: Image.Image, length: Sequence[Exposed], top: int) -> None:
    pen, right, bottom = ImageDraw.Draw(sheet), MARGIN + _film_width(length), top + PHOTO + 2 * REBATE
    pen.rectangle((MARGIN, top, right, bottom), FILM)
    for left in range(MARGIN + 20, right - 30, 58):
        for hole_top in (top + 34, bottom - 62):
            pen.rounded_rectangle((left, hole_top, left + 24, hole_top + 30), 5, HOLE)
    left = MARGIN + GAP
    for frame, image in length:
        sheet.paste(image, (left, top + REBATE))
        _write(sheet, frame.films.upper(), (left, top + 6), image.width, _font("SemiBold", 20), SAFELIGHT)
        below = _write(sheet, frame.line, (left, bottom + 16), image.width, _font("Italic", 32), TEXT, most_lines=5)
        _write(sheet, frame.credit, (left, below + 4), image.width, _font("Regular", 24), SOFT, most_lines=3)
        left += image.width + GAP


def _write(
    sheet: Image.Image,
    text: str,
    corner: tuple[int, int],
    width: int,
    font: ImageFont.FreeTypeFont,
    colour: str,
    most_lines: int = 1,
) -> int:
    """Set text in a column, smaller if it would need more lines. Returns where it ends."""
    left, top = corner
    room = most_lines * font.size
    while len(lines := list(_wrap(text, width, font))) * font.size > room and font.size > 10:
        font = font.font_variant(size=font.size - 1)
    for line in lines:
        ImageDraw.Draw(sheet).text((left, top), line, colour, font)
        top += round(font.size * LEADING)
    return top


def _wrap(text: str, width: int, font: ImageFont.FreeTypeFont) -> Iterator[str]:
    text = " ".join(text.split())
    while text:
        fits = next(end for end in range(len(text), 0, -1) if end == 1 or font.getlength(text[:end]) <= width)
        if fits < len(text) and " " in text[: fits + 1]:
            fits = text.rindex(" ", 0, fits + 1)
        yield text[:fits]
        text = text[fits:].lstrip()


@cache
def _font(style: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("fontpkg_fira_sans") / "files" / f"FiraSans-{style}.ttf"), size)
