"""A text file does not say how it was encoded. Unicode can be told for sure, and a short table's code page cannot."""

import math
import re
from typing import NamedTuple

import charset_normalizer

from spreadsheets.sheets import BadTable
from translations import gettext as _

WESTERN = "cp1252"  # of Excel's plain "CSV" in western Europe and the Americas
ENCODINGS = ["ascii", "utf_8", "utf_32", "utf_16", WESTERN]  # the surest first
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19]")


class Decoded(NamedTuple):
    text: str
    is_guessed: bool  # so any letter beyond ASCII may be the wrong one


def decode(data: bytes) -> str:
    """For a file of which no name is kept."""
    return read_text(data).text


def read_text(data: bytes) -> Decoded:
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    reading = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    text = str(reading or "").rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
    if reading is None or len(CONTROL_CHARACTERS.findall(text)) > len(text) / 50:
        raise BadTable(_("This file is not a table, or is in an old encoding. Save it as “CSV UTF-8” or xlsx."))
    return Decoded(text.lstrip("\ufeff"), reading.encoding == WESTERN)


def blame_encoding(text: str) -> str:
    reason = _("“%(text)s” may be misread, since the file is not saved as Unicode. Save it as “CSV UTF-8” or xlsx.")
    return reason % {"text": text[:100]}
