"""A row for each picture. Every row repeats the terms, so that the file stays one plain table."""

from spreadsheets import BadTable, Column, Row, read_table, write_table
from voting.records.record import BadRecord, Record, check_totals, read_count, read_scale, read_threshold
from voting.tally.scores import Totals

HEADINGS = ["picture", "code", "votes", "points", "score", "marks", "threshold", "seats"]
COLUMNS = [Column(name) for name in ("picture", "votes", "points", "marks", "threshold")]
COLUMNS.append(Column("seats", required=False))


def write(record: Record, codes: dict[str, str]) -> bytes:
    terms = [record.scale.name, *("" if term is None else str(term) for term in (record.threshold, record.seats))]
    rows = []
    for picture, totals in record.totals.items():
        score = f"{record.scale.show(float(record.scale.score(totals))):.2f}" if totals.votes else ""
        rows.append([picture, codes[picture], str(totals.votes), str(totals.points), score, *terms])
    return write_table(HEADINGS, rows)


def read(data: bytes) -> Record:
    try:
        rows = read_table(data, COLUMNS)
    except BadTable as error:
        raise BadRecord(f"It has no META, PROJECTS or VOTES section, and is no table of totals. {error}") from None
    if not rows:
        raise BadRecord("It has headings, but no pictures.")
    scale = read_scale(_term(rows, "marks"))
    totals: dict[str, Totals] = {}
    for row in rows:
        if not row["picture"] or row["picture"] in totals:
            raise BadRecord(f"{row.place} needs a picture's id of its own, and has “{row['picture']}”.")
        counts = Totals(*(read_count(row[name], f"{row.place}: {name}") for name in Totals._fields))
        totals[row["picture"]] = check_totals(row["picture"], counts, scale)
    seats = _term(rows, "seats")
    threshold = read_threshold(_term(rows, "threshold"), scale)
    return Record(totals, scale, threshold, read_count(seats, "The seats") if seats else None)


def _term(rows: list[Row], name: str) -> str:
    given = {row[name].casefold(): row for row in rows if row[name]}
    if len(given) > 1:
        one, other, *_rest = given.values()
        raise BadRecord(f"{one.place} has {name} “{one[name]}”, but {other.place} has “{other[name]}”.")
    return next(iter(given), "")
