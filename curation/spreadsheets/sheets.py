"""What every kind of file is first read into: numbered rows of text, with no meaning yet."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5 * MEGABYTE
MOST_ROWS = 20_000
MOST_COLUMNS = 100

INVISIBLE = dict.fromkeys([*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0), *map(ord, "\xad\u200b\u2060\ufeff")])


class BadTable(ValueError):
    """A file that cannot be read as a table. The message gives the cause and what to do."""


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows; empty rows are left out
    name: str = ""
    separator: str = ""
    unclosed_quotes: list[int] = field(default_factory=list)  # the rows that have one


def collect_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> dict[int, list[str]]:
    """The rows that hold anything, tidied."""
    filled = {}
    for number, row in rows:
        if any(cells := [tidy_cell(cell) for cell in row]):
            filled[number] = cells
        if len(filled) > MOST_ROWS:
            raise BadTable(f"The table has more than {MOST_ROWS:,} rows. Remove those that are not needed.")
    return filled


def tidy_cell(text: str) -> str:
    """A cell on one line, without the characters that nobody can see."""
    return unicodedata.normalize("NFC", " ".join(text.translate(INVISIBLE).split()))
