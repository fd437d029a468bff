from spreadsheets import BadTable
from spreadsheets.encodings import decode
from voting.records import pabulib, totals
from voting.records.record import Record


def read_record(data: bytes) -> Record:
    """Either kind of file, known by its content."""
    try:
        text = decode(data)
    except BadTable:  # perhaps the totals, saved as a workbook
        return totals.read(data)
    return pabulib.read(text) if pabulib.recognises(text) else totals.read(data)
