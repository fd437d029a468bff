"""Read tables however people have saved them, and write ones that any spreadsheet opens safely."""

from curation.spreadsheets.delimited import write_table
from curation.spreadsheets.encodings import blame_encoding
from curation.spreadsheets.headings import Column
from curation.spreadsheets.sheets import LARGEST_FILE, BadTable
from curation.spreadsheets.tables import Row, read_table

__all__ = ["LARGEST_FILE", "BadTable", "Column", "Row", "blame_encoding", "read_table", "write_table"]
