"""Fira Sans, and Noto for the scripts that it lacks."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import uharfbuzz as hb

REGULAR, BOLD, ITALIC, BOLD_ITALIC = (
    f"FiraSans-{style}" for style in ("Regular", "SemiBold", "Italic", "SemiBoldItalic")
)
EM = 1000
SCRIPTS = (
    "Arabic Armenian Bengali Devanagari Ethiopic Georgian Gujarati Gurmukhi Hebrew Kannada Khmer Lao Malayalam "
    "Myanmar Oriya Sinhala Tamil Telugu Thai"
)
EMOJI = ("manimgx_fonts", "NotoEmoji[wght].ttf")
NOTO = (
    *(("manimgx_fonts", f"NotoSans{script}[wght].ttf") for script in ["", *SCRIPTS.split()]),
    ("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc"),
    EMOJI,
    ("manimgx_fonts", "NotoSansSymbols[wght].ttf"),
)
AS_EMOJI = "\N{VARIATION SELECTOR-16}"


def typeface_for(letter: str, style: str, so_far: hb.Font | None = None) -> hb.Font | None:
    """The first that has the letter and all its marks. Scripts share some punctuation, so the last one is preferred."""
    shown = [ord(part) for part in letter if not is_invisible(part)]
    return next((font for font in _candidates(letter, style, so_far) if all(map(font.get_nominal_glyph, shown))), None)


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, "")


def _candidates(letter: str, style: str, so_far: hb.Font | None) -> Iterator[hb.Font]:
    weight = 600 if "Bold" in style else 400
    if AS_EMOJI in letter:
        yield _open(*EMOJI, weight)
    yield _open("fontpkg_fira_sans", f"files/{style}.ttf", weight)
    if so_far and not letter[0].isalpha():
        yield so_far
    yield from (_open(package, name, weight) for package, name in NOTO)


@cache
def _open(package: str, name: str, weight: int) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(files(package) / name))))
    font.scale = EM, EM
    font.set_variations({"wght": weight})
    return font
