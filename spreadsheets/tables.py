"""From a file's bytes to rows whose cells are found by column name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from spreadsheets.delimited import split_every_way
from spreadsheets.encodings import blame_encoding, read_text
from spreadsheets.headings import Column, Header, find_header, find_missing
from spreadsheets.sheets import LARGEST_FILE, MEGABYTE, BadTable, Sheet
from spreadsheets.workbooks import read_workbook
from translations import gettext as _
from translations import gettext_noop

OTHER_FORMATS: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": gettext_noop("an old Excel workbook (.xls), or one with a password"),
    b"%PDF": gettext_noop("a PDF"),
    b"{\\rtf": gettext_noop("a rich text document"),
    (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*", b"GIF8"): gettext_noop("a picture"),
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html", b"<table"): gettext_noop("a web page or XML"),
    b"\x1f\x8b": gettext_noop("a compressed archive"),
}
RULED_LINE = re.compile(r"[-=_:+]{3,}|```\w*")  # as in Markdown


@dataclass(frozen=True, slots=True)
class Row:
    """One row below the headings. `row["film"]` is a tidied cell, and is empty where the file has no such column."""

    number: int  # as a spreadsheet shows it
    cells: Mapping[str, str]
    headings: Mapping[str, str]  # as typed, for the columns that the file has
    title: str = ""  # whatever stands above the headings
    sheet: str = ""  # named only where rows come from several
    is_guessed: bool = False  # the file's encoding

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    @property
    def doubtful(self) -> dict[str, str]:
        """The cells that may be misread. They must not be saved unseen."""
        return {column: cell for column, cell in self.cells.items() if self.is_guessed and not cell.isascii()}

    @property
    def place(self) -> str:
        """Where a message should send its reader: "Row 4"."""
        place = _("Row %(row)d of sheet “%(sheet)s”") if self.sheet else _("Row %(row)d")
        return place % {"row": self.number, "sheet": self.sheet}


def read_table(data: bytes, columns: Sequence[Column]) -> list[Row]:
    """The rows of a CSV, TSV or xlsx file, from every sheet that has the required columns."""
    headers = [header for readings in _read_sheets(data) if (header := find_header(readings, columns))]
    complete = [header for header in headers if not find_missing(header, columns)]
    if not complete:
        raise BadTable(_blame_headings(headers, columns))
    rows = [row for header in complete for row in _read_rows(header, columns)]
    return rows if len(complete) > 1 else [replace(row, sheet="") for row in rows]


def _read_sheets(data: bytes) -> list[list[Sheet]]:
    """For each sheet of the file, the ways in which it could be read."""
    if len(data) > LARGEST_FILE:
        reason = _("This file is larger than %(most)d MB. Save just the table, as CSV.")
        raise BadTable(reason % {"most": LARGEST_FILE // MEGABYTE})
    for signature, name in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise BadTable(_("This is %(format)s. Save the table as xlsx or CSV.") % {"format": _(name)})
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return [[sheet, *_split_again(sheet)] for sheet in read_workbook(data)]
    text, is_guessed = read_text(data)
    readings = list(split_every_way(text))
    return [[replace(reading, is_guessed=is_guessed) for reading in (*readings, *_split_again(readings[0]))]]


def _split_again(sheet: Sheet) -> Iterator[Sheet]:
    """A spreadsheet that opens a CSV file with the wrong separator puts each line in one cell, and saves it so."""
    if sheet.rows and not any(any(cells[1:]) for cells in sheet.rows.values()):
        lines = (sheet.rows.get(number, [""])[0] for number in range(1, max(sheet.rows) + 1))
        yield from (replace(reading, name=sheet.name) for reading in split_every_way("\n".join(lines)))


def _blame_headings(headers: Sequence[Header], columns: Sequence[Column]) -> str:
    if not headers:
        return _("This file is empty. Check that the table was saved.")
    nearest = min(headers, key=lambda header: len(find_missing(header, columns)))
    missing = _list([column.name for column in find_missing(nearest, columns)], _("%(some)s or %(last)s"))
    found = ", ".join(filter(None, nearest.cells))[:100]
    wanted = ", ".join(column.name for column in columns if column.required)
    reason = _("No column is headed %(missing)s: row %(row)d has “%(found)s”. Put these headings in a row: %(wanted)s.")
    reason %= {"missing": missing, "row": nearest.row, "found": found, "wanted": wanted}
    return f"{reason} {blame_encoding(found)}" if nearest.sheet.is_guessed and not found.isascii() else reason


def _list(headings: Sequence[str], pattern: str) -> str:
    *some, last = (f"“{heading}”" for heading in headings)
    return pattern % {"some": ", ".join(some), "last": last} if some else last


def _read_rows(header: Header, columns: Sequence[Column]) -> Iterator[Row]:
    headings = {name: header.cells[positions[0]] for name, positions in header.positions.items()}
    title = header.title
    for number, cells in header.sheet.rows.items():
        if number > header.row and cells != header.cells and not RULED_LINE.fullmatch("".join(cells)):
            _check_splitting(header, number)
            values = {column.name: _read_cell(header, number, column) for column in columns}
            if any(values.values()):
                yield Row(number, values, headings, title, header.sheet.name, header.sheet.is_guessed)


def _check_splitting(header: Header, number: int) -> None:
    cells = header.sheet.rows[number]
    if number in header.sheet.unclosed_quotes:
        reason = _("Row %(row)d opens a quotation mark that is never closed. Close it or remove it.")
        raise BadTable(reason % {"row": number})
    if header.sheet.separator == "," and any(cells[len(header.cells) :]):  # or "9,50" would pass for 9
        reason = _(
            "Row %(row)d, “%(cells)s”, has more cells than there are headings. "
            'Put a value that holds a comma in quotation marks, as in "9,50".'
        )
        raise BadTable(reason % {"row": number, "cells": ",".join(cells)[:100]})


def _read_cell(header: Header, number: int, column: Column) -> str:
    cells = header.sheet.rows[number]
    positions = header.positions.get(column.name, [])
    values = {cells[position] for position in positions if position < len(cells)} - {""}
    if len(values) > 1:
        rivals = _list([header.cells[position] for position in positions], _("%(some)s and %(last)s"))
        reason = _(
            "The columns %(rivals)s could each be the %(column)s, and they differ in row %(row)d. "
            "Head just one of them “%(column)s”."
        )
        raise BadTable(reason % {"rivals": rivals, "column": column.name, "row": number})
    return values.pop() if values else ""
