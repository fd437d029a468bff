"""What every kind of file is first read into: numbered rows of text, with no meaning yet."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from translations import gettext as _

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5 * MEGABYTE
MOST_ROWS = 20_000
MOST_COLUMNS = 100
LAST_ROW = 50_000  # formatting alone can stretch a sheet to a million rows

# A terminal's colour codes, control characters, soft hyphens and spaces of no width.
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff]")


class BadTable(ValueError):
    """A file that cannot be read as a table. The message gives the cause and what to do."""


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows; empty rows are left out
    name: str = ""
    separator: str = ""
    unclosed_quotes: list[int] = field(default_factory=list)  # the rows that have one
    is_guessed: bool = False  # its encoding


def collect_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> dict[int, list[str]]:
    """The rows that hold anything, tidied."""
    filled = {}
    for number, row in rows:
        if any(cells := [tidy_cell(cell) for cell in islice(row, MOST_COLUMNS)]):
            filled[number] = cells
        if len(filled) > MOST_ROWS:
            reason = _("The table has more than %(most)s rows. Remove those that are not needed.")
            raise BadTable(reason % {"most": f"{MOST_ROWS:,}"})
    return filled


def tidy_cell(text: str) -> str:
    """A cell on one line, without the characters that nobody can see."""
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))
