"""Find the row of headings in a sheet, and the wanted columns in it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from spreadsheets.sheets import Sheet

MOST_TITLE_ROWS = 50
LONGEST_HEADING = 60

Headings = dict[int, list[str]]  # the words of each, by position
Finder = Callable[[Headings, "Column"], list[int]]


@dataclass(frozen=True, slots=True)
class Column:
    """A column to look for, and its other headings, the likeliest first."""

    name: str
    synonyms: tuple[str, ...] = ()
    required: bool = True


@dataclass(frozen=True, slots=True)
class Header:
    sheet: Sheet
    row: int
    positions: dict[str, list[int]]  # by column name; several where headings fit equally well
    exact_matches: int

    @property
    def cells(self) -> list[str]:
        return self.sheet.rows[self.row]

    @property
    def title(self) -> str:
        """Whatever stands above the headings."""
        above = islice(self.sheet.rows.items(), MOST_TITLE_ROWS)
        return " ".join(cell for row, cells in above if row < self.row for cell in cells if cell)

    @property
    def fit(self) -> tuple[int, int]:
        return self.exact_matches, len(self.positions)


def find_header(readings: Sequence[Sheet], columns: Sequence[Column]) -> Header | None:
    """The row that looks most like the headings, in any reading of one sheet. It may lack a required column."""
    headers = [_match_row(sheet, row, columns) for sheet in readings for row in islice(sheet.rows, MOST_TITLE_ROWS + 1)]
    return max(headers, key=lambda header: (-len(find_missing(header, columns)), header.fit), default=None)


def find_missing(header: Header, columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.required and column.name not in header.positions]


def _match_row(sheet: Sheet, row: int, columns: Sequence[Column]) -> Header:
    """Match whole headings first. Only a required column is then sought as part of one, as in "Price per roll"."""
    unclaimed = {position: _split_words(cell) for position, cell in enumerate(sheet.rows[row]) if cell}
    whole = _claim(unclaimed, columns, _find_whole)
    partial = _claim(unclaimed, [each for each in columns if each.required and each.name not in whole], _find_part)
    return Header(sheet, row, whole | partial, exact_matches=len(whole))


def _claim(unclaimed: Headings, columns: Sequence[Column], find: Finder) -> dict[str, list[int]]:
    claimed = {}
    for column in columns:
        if positions := find(unclaimed, column):
            claimed[column.name] = positions
            for position in positions:
                del unclaimed[position]
    return claimed


def _find_whole(headings: Headings, column: Column) -> list[int]:
    for name in (column.name, *column.synonyms):
        letters = "".join(_split_words(name))
        if found := [position for position, words in headings.items() if "".join(words) == letters]:
            # Beside "Price per roll", "Amount" may be a quantity: a mere synonym does not settle it.
            rivals = _containing(headings, column.name) if column.required and column.name not in name else []
            return sorted({*found, *rivals})
    return []


def _find_part(headings: Headings, column: Column) -> list[int]:
    return next(filter(None, (_containing(headings, name) for name in (column.name, *column.synonyms))), [])


def _containing(headings: Headings, name: str) -> list[int]:
    wanted = set(_split_words(name))
    return [position for position, words in headings.items() if wanted.issubset(words)]


def _split_words(heading: str) -> list[str]:
    if len(heading) > LONGEST_HEADING:
        return []
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)  # as in "unitPrice"
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).casefold()
    return re.findall(r"[^\W_]+", plain)
