"""CSV and its relatives."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from spreadsheets.sheets import LAST_ROW, BadTable, Sheet, collect_rows, tidy_cell
from translations import gettext as _

SEPARATORS = ",;\t|"
DECLARED_SEPARATOR = re.compile(r'\s*"?sep=(.)', re.IGNORECASE)

# A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
# Where the local separator is a semicolon, it also begins a cell after each of those.
FORMULA = re.compile(r"""(^|;)(?=[ '"]*[=+\-@])""")
ESCAPED_FORMULA = re.compile(r"""(^|;)'(?=[ '"]*[=+\-@])""")
TEXT_AS_FORMULA = re.compile(r'="([^"]*)"')  # how exports keep a spreadsheet from reformatting a value


def write_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """A CSV file in which text stays text, with the byte-order mark that tells Excel it is UTF-8."""
    output = io.StringIO()
    csv.writer(output).writerows([FORMULA.sub(r"\1'", tidy_cell(cell)) for cell in row] for row in (headings, *rows))
    return output.getvalue().encode("utf-8-sig", "replace")


def split_every_way(text: str) -> Iterator[Sheet]:
    """The text as each likely separator would split it. Only the headings can tell which is right."""
    text = text.rstrip(SEPARATORS + " \r\n")  # Excel may save thousands of empty rows
    declared = DECLARED_SEPARATOR.match(text)
    for separator in dict.fromkeys((declared[1] if declared else "") + SEPARATORS):
        if separator == "," or (separator in text and separator not in '"\r'):  # one column has no separator
            yield _split(text, separator)
    if "  " in text:  # columns lined up with spaces
        yield _split(re.sub(" {2,}", "\t", text), "\t")


def _split(text: str, separator: str) -> Sheet:
    rows = collect_rows((number, map(_unescape, row)) for number, row in _parse(text, separator) if any(row))
    return Sheet(
        rows, separator=separator, unclosed_quotes=_find_unclosed_quotes(text, separator) if '"' in text else []
    )


def _parse(text: str, separator: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(re.sub(r"\r\r?\n", "\n", text), newline=None)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        yield from enumerate(islice(rows, LAST_ROW), start=1)
    except csv.Error as error:
        raise BadTable(_("A cell is far too long. Look for a quotation mark that is never closed.")) from error


def _find_unclosed_quotes(text: str, separator: str) -> list[int]:
    """Stray quotation marks are harmless, until one swallows the rows after it."""
    try:
        for _row in _parse(text, separator, strict=True):
            pass
    except BadTable:
        return [number for number, row in _parse(text, separator) if any("\n" in cell for cell in row)]
    return []


def _unescape(cell: str) -> str:
    wrapped = TEXT_AS_FORMULA.fullmatch(cell)
    return wrapped[1] if wrapped else ESCAPED_FORMULA.sub(r"\1", cell)
