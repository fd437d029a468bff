"""Read tables however people have saved them, and write ones that any spreadsheet opens safely."""

from spreadsheets.delimited import write_table
from spreadsheets.encodings import blame_encoding
from spreadsheets.headings import Column
from spreadsheets.sheets import LARGEST_FILE, BadTable
from spreadsheets.tables import Row, read_table

__all__ = ["LARGEST_FILE", "BadTable", "Column", "Row", "blame_encoding", "read_table", "write_table"]
