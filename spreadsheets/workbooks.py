"""Excel's xlsx files."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from spreadsheets.sheets import LAST_ROW, MEGABYTE, MOST_COLUMNS, BadTable, Sheet, collect_rows
from translations import gettext as _

LARGEST_UNPACKED = 20 * MEGABYTE
MOST_SHEETS = 50

# A bare "$" is left out: Excel's built-in formats are stored with it, but show the reader's own currency.
CURRENCY_IN_FORMAT = re.compile(r'\[\$([^\]-]+)|"\s*([A-Z]{3})\s*"|([€£¥₹₩₽₺])')


def read_workbook(data: bytes) -> list[Sheet]:
    """Every sheet that is not hidden, with the values that the workbook last showed."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
            return _read_sheets(data)
    except BadTable:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib and XML raise
        raise BadTable(_("This workbook is damaged or cut off. Save it again, as xlsx or CSV.")) from error


def _check_archive(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()
        unpacked = sum(member.file_size for member in archive.infolist())  # zipfile never reads past these sizes
    if "content.xml" in names:
        raise BadTable(_("This is an OpenDocument file (.ods). Save it as xlsx or CSV."))
    if any(name.endswith(".iwa") for name in names):
        raise BadTable(_("This is a Numbers file. Export it to Excel or CSV."))
    if "xl/workbook.bin" in names:
        raise BadTable(_("This is a binary Excel workbook (.xlsb). Save it as xlsx or CSV."))
    if not any(name.startswith("xl/") for name in names):
        raise BadTable(_("This is a ZIP archive or a document, not a workbook. Send the table itself, as xlsx or CSV."))
    if unpacked > LARGEST_UNPACKED:
        reason = _("This workbook unpacks to more than %(most)d MB. Save the sheet as CSV.")
        raise BadTable(reason % {"most": LARGEST_UNPACKED // MEGABYTE})


def _read_sheets(data: bytes) -> list[Sheet]:
    with (
        closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as values,
        closing(load_workbook(BytesIO(data), read_only=True, keep_links=False)) as formulas,
    ):
        visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        if len(visible) > MOST_SHEETS:
            reason = _("This workbook has more than %(most)d sheets. Save the one that is needed as CSV.")
            raise BadTable(reason % {"most": MOST_SHEETS})
        return [Sheet(collect_rows(_read_rows(sheet, formulas[sheet.title])), sheet.title) for sheet in visible]


def _read_rows(values: Any, formulas: Any) -> Iterator[tuple[int, Iterator[str]]]:
    values.reset_dimensions()  # many programs state a wrong size
    formulas.reset_dimensions()
    rows = zip(
        values.iter_rows(max_col=MOST_COLUMNS), formulas.iter_rows(max_col=MOST_COLUMNS, values_only=True), strict=True
    )
    for number, (cells, sources) in enumerate(islice(rows, LAST_ROW), start=1):
        if sources.count(None) < len(sources):
            yield number, map(_show, cells, sources)


def _show(cell: Any, source: object) -> str:
    match cell.value:
        case None:  # a formula that was never worked out must not pass for an empty cell
            return source if isinstance(source, str) and cell.data_type == "n" else ""
        case bool() as truth:
            return str(truth).upper()
        case int() | float() as number:  # 15 digits, as in Excel, hide the noise of binary fractions
            return f"{number:.15g} {_find_currency(cell.number_format)}"
        case datetime() as moment if moment.time() == time.min:
            return moment.date().isoformat()
    return str(cell.value)


def _find_currency(number_format: str) -> str:
    found = CURRENCY_IN_FORMAT.search(number_format)
    return "".join(found.groups("")) if found else ""
