"""Decode a text file that does not say how it was encoded."""

import codecs
import re

import charset_normalizer

from curation.spreadsheets.sheets import BadTable
from phrases import gettext as _

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, which begins the same
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LATIN_CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp850")  # the likeliest first
OTHER_CODE_PAGES = ("cp1251", "cp1253", "cp932", "gb18030", "cp949", "big5", "cp1255", "cp1256", "koi8_r", "cp874")

WORD_IN_ANOTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}|(?:[\x81-\x9f][\x40-\xfc]){3}")
SIGNS_OF_A_WRONG_CODE_PAGE = re.compile(
    r"""[^\x00-\x7fÀ-ž€£¥\xa0‘’“”„«»–—…°®™©]  # a character that tables do not hold
    | [a-z][À-ÖØ-ÞŠŽŸŒ]                        # a capital that ends a word, or is inside one
    | [A-Za-z][‘“”„«»…°®™©£¥][a-z]             # a symbol inside a word
    | (?<![^\W\d])[À-ÖØ-ÞŠŽŸŒ](?![^\W\d])      # a lone capital, where a currency sign was""",
    re.VERBOSE,
)
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> str:
    text = _decode(data).rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
    if len(CONTROL_CHARACTERS.findall(text)) > len(text) / 50:
        raise BadTable(_("This file is not a table. Save the table as CSV or xlsx."))
    return text.lstrip("\ufeff")


def _decode(data: bytes) -> str:
    if encoding := _detect_wide_encoding(data):
        return data.decode(encoding, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_other_script(data) or _decode_latin(data)


def _detect_wide_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) / 8:  # in UTF-16, every other byte of a digit or separator is zero
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_other_script(data: bytes) -> str | None:
    if not WORD_IN_ANOTHER_SCRIPT.search(data):
        return None
    best = charset_normalizer.from_bytes(data, cp_isolation=list(OTHER_CODE_PAGES)).best()
    return str(best) if best else None


def _decode_latin(data: bytes) -> str:
    """One accent or euro sign is too little for statistics, so take the reading that looks least wrong."""
    readings = (data.decode(code_page, "replace") for code_page in LATIN_CODE_PAGES)
    return min(readings, key=lambda text: len(SIGNS_OF_A_WRONG_CODE_PAGE.findall(text)))
