"""From a line of text in any script to its glyphs, from left to right."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb
from bidi import algorithm as bidi

from decks.printing.typefaces import REGULAR, is_invisible, typeface_for

JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


class Cluster(NamedTuple):
    """The least that can be set apart: a letter with its marks, a ligature, a syllable."""

    text: str
    typeface: hb.Font
    glyphs: tuple[tuple[int, int, int], ...]  # each one's number, and how far right and up it lies
    width: int
    is_right_to_left: bool


class _Run(NamedTuple):
    text: str
    typeface: hb.Font
    level: int  # odd ones read from the right


@lru_cache(maxsize=4096)
def shape(text: str, style: str) -> tuple[Cluster, ...]:
    runs = list(_runs(printable(text), style))
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        runs = _turn_round(runs, level)
    return tuple(cluster for run in runs for cluster in _shape(run))


def letters(text: str) -> list[str]:
    """As a reader counts them: with their marks, and emoji that are joined as one."""
    found: list[str] = []
    for character in text:
        is_attached = unicodedata.category(character)[0] == "M" or character in JOINERS or _is_skin_tone(character)
        if found and (is_attached or found[-1][-1] == JOINERS[0] or _is_half_a_flag(found[-1], character)):
            found[-1] += character
        else:
            found.append(character)
    return found


@lru_cache(maxsize=4096)
def printable(text: str) -> str:
    """On one line, and with a character that no typeface has spelt out as its code: [U+0F40]."""
    kept = (
        each for each in unicodedata.normalize("NFC", text) if unicodedata.category(each) != "Cf" or each in JOINERS
    )
    spaced = "".join(" " if each.isspace() and each != "\N{NO-BREAK SPACE}" else each for each in kept)
    return "".join(map(_stand_in, letters(spaced)))


def lacks_letters(text: str) -> bool:
    return printable(text).count("[U+") > text.count("[U+")


def _stand_in(letter: str) -> str:
    if unicodedata.category(letter[0]) not in {"Cc", "Cs", "Co"} and typeface_for(letter, REGULAR):
        return letter
    if len(letter) > 1:  # no one typeface has them all
        return "".join(part if typeface_for(letter[0] + part, REGULAR) else _code(part) for part in letter)
    return _code(letter)


def _code(character: str) -> str:
    return "" if is_invisible(character) else f"[U+{ord(character):04X}]"


def _is_skin_tone(character: str) -> bool:
    return "\U0001f3fb" <= character <= "\U0001f3ff"


def _is_half_a_flag(letter: str, following: str) -> bool:
    return len(letter) == 1 and all("\U0001f1e6" <= each <= "\U0001f1ff" for each in (letter, following))


def _turn_round(runs: list[_Run], level: int) -> list[_Run]:
    stretches = groupby(runs, lambda run: run.level >= level)
    return [run for is_deep, stretch in stretches for run in list(stretch)[:: -1 if is_deep else 1]]


def _runs(text: str, style: str) -> Iterator[_Run]:
    parts, typeface = letters(text), None
    pieces = []
    for letter, level in zip(parts, _levels("".join(letter[0] for letter in parts)), strict=True):
        typeface = typeface_for(letter, style, typeface) or typeface_for(letter[0], style) or typeface_for(" ", style)
        pieces.append(_Run(letter, typeface, level))
    for (typeface, level), run in groupby(pieces, lambda piece: piece[1:]):
        yield _Run("".join(piece.text for piece in run), typeface, level)


def _levels(text: str) -> list[int]:
    if not any(unicodedata.bidirectional(character) in {"R", "AL"} for character in text):
        return [0] * len(text)
    # The algorithm drops characters that have no direction, and each letter needs its level.
    text = "".join(each if unicodedata.bidirectional(each) not in {"", "BN"} else "*" for each in text)
    storage = bidi.get_empty_storage()
    storage["base_level"] = bidi.get_base_level(text)
    storage["base_dir"] = "LR"[storage["base_level"]]
    bidi.get_embedding_levels(text, storage)
    bidi.explicit_embed_and_overrides(storage, False)
    for step in (bidi.resolve_weak_types, bidi.resolve_neutral_types, bidi.resolve_implicit_levels):
        step(storage, False)
    return [character["level"] for character in storage["chars"]]


def _shape(run: _Run) -> Iterator[Cluster]:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in run.text])
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if run.level % 2 else "ltr"
    hb.shape(run.typeface, buffer)
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    ends = dict(zip(starts, [*starts[1:], len(run.text)], strict=True))
    for start, shaped in groupby(
        zip(buffer.glyph_infos, buffer.glyph_positions, strict=True), lambda each: each[0].cluster
    ):
        glyphs, width = [], 0
        for info, position in shaped:
            glyphs.append((info.codepoint, width + position.x_offset, position.y_offset))
            width += position.x_advance
        yield Cluster(run.text[start : ends[start]], run.typeface, tuple(glyphs), max(width, 0), bool(run.level % 2))
