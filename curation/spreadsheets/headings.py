"""Find the row of headings in a sheet, and the wanted columns in it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from curation.spreadsheets.sheets import MOST_COLUMNS, Sheet

MOST_TITLE_ROWS = 50
LONGEST_HEADING = 60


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
    unclaimed = {position: _split_words(cell) for position, cell in enumerate(sheet.rows[row][:MOST_COLUMNS])}
    whole = _claim(unclaimed, columns, in_part=False)
    partial = _claim(unclaimed, [each for each in columns if each.required and each.name not in whole], in_part=True)
    return Header(sheet, row, whole | partial, exact_matches=len(whole))


def _claim(unclaimed: dict[int, list[str]], columns: Sequence[Column], in_part: bool) -> dict[str, list[int]]:
    claimed = {}
    for column in columns:
        for name in map(_split_words, (column.name, *column.synonyms)):
            if found := [position for position, heading in unclaimed.items() if _is_named(heading, name, in_part)]:
                claimed[column.name] = found
                for position in found:
                    del unclaimed[position]
                break
    return claimed


def _is_named(heading: list[str], name: list[str], in_part: bool) -> bool:
    return set(name) <= set(heading) if in_part else "".join(name) == "".join(heading)


def _split_words(heading: str) -> list[str]:
    if len(heading) > LONGEST_HEADING:
        return []
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)  # as in "unitPrice"
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).casefold()
    return re.findall(r"[^\W_]+", plain)
