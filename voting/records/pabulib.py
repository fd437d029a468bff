"""Pabulib's .pb format: three tables, META, PROJECTS and VOTES, with semicolons between their cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from secrets import SystemRandom

from voting.records.record import BadRecord, Record, check_totals, read_count, read_scale, read_threshold
from voting.tally.scores import STARS, YES_NO, Scale, Totals

SECTIONS = {"META": ("key", "value"), "PROJECTS": ("project_id",), "VOTES": ("voter_id", "vote")}
SECTION = re.compile(rf"""^[ \t"]*({"|".join(SECTIONS)})[ \t";,|]*$""", re.IGNORECASE | re.MULTILINE)
TERMS = "Photocracy counted by "  # begins the comment that holds them
SEEN = "Seen by "  # begins a picture's description

Table = list[tuple[int, dict[str, str]]]  # each row with the number of its line


@dataclass(frozen=True)
class Election:
    call: str
    round: int
    rule: str
    began: date
    ended: date


def write(record: Record, codes: dict[str, str], election: Election) -> bytes:
    """Ballots are shuffled, and say nothing of the order of voting. How often a picture was seen is only a total."""
    ballots = [ballot for ballot in record.ballots or [] if ballot]
    SystemRandom().shuffle(ballots)
    has_stars = record.scale == STARS
    output = io.StringIO()
    rows = csv.writer(output, delimiter=";", lineterminator="\n")
    rows.writerows([["META"], ["key", "value"], *_meta(record, election, len(ballots)).items()])
    rows.writerows([["PROJECTS"], ["project_id", "cost", "votes", *["score"] * has_stars, "name", "description"]])
    for picture, (votes, points) in record.totals.items():
        rows.writerow([picture, 1, *[votes] * has_stars, points, codes[picture], f"{SEEN}{votes}"])
    rows.writerows([["VOTES"], ["voter_id", "vote", *["points"] * has_stars]])
    for number, ballot in enumerate(ballots, start=1):
        pictures = sorted(sorted(ballot), key=ballot.__getitem__, reverse=True)
        marks = ",".join(str(ballot[picture]) for picture in pictures)
        rows.writerow([number, ",".join(pictures), *[marks] * has_stars])
    return output.getvalue().encode()


def _meta(record: Record, election: Election, ballots: int) -> dict[str, object]:
    """In Pabulib's order. Its checker allows no key of our own and no empty ballot, so those go into the comment."""
    terms = {"rule": election.rule, "marks": record.scale.name, "threshold": record.threshold, "seats": record.seats}
    comments = [
        TERMS + " ".join(f"{name}={value}" for name, value in terms.items() if value is not None),
        "The rule is none of Pabulib's, and the site does not know the club's country.",
    ]
    if empty := len(record.ballots or []) - ballots:
        comments.append(f"Ballots that approve of nothing are left out: {empty}.")
    budget = record.seats or len(record.totals)
    return {
        "description": f"Photocracy, {election.call}-round-{election.round}",
        "country": "Worldwide",
        "unit": election.call,
        "instance": f"round-{election.round}",
        "num_projects": len(record.totals),
        "num_votes": ballots,
        "budget": budget,
        "vote_type": "scoring" if record.scale == STARS else "approval",
        "rule": "unknown",
        "date_begin": f"{election.began:%d.%m.%Y}",
        "date_end": f"{election.ended:%d.%m.%Y}",
        **({"fully_funded": 1} if budget >= len(record.totals) else {}),
        "comment": " ".join(f"#{number}: {comment}" for number, comment in enumerate(comments, start=1)),
    }


def recognises(text: str) -> bool:
    return bool(SECTION.search(_with_newlines(text)))


def read(text: str) -> Record:
    tables = _read_tables(_with_newlines(text))
    meta = {row["key"].casefold(): row["value"] for _line, row in tables["META"]}
    projects = _by_id(tables["PROJECTS"], "project_id")
    if terms := re.search(f"{TERMS}([^#]*)", meta.get("comment", "")):  # release 0.1 gave each a key or a column
        meta |= dict(re.findall(r"(\w+)=(\S+)", terms[1]))
        for row in projects.values():
            row["seen"] = row.get("description", "").removeprefix(SEEN)
    scale = _read_scale(meta)
    voters = _by_id(tables["VOTES"], "voter_id")
    for key, found in (("num_projects", projects), ("num_votes", voters)):
        if meta.get(key) and read_count(meta[key], key) != len(found):
            raise BadRecord(f"{key} is {meta[key]}, but the file lists {len(found)}. Has it been cut off or edited?")
    ballots = [_read_ballot(line, row, projects, scale) for line, row in tables["VOTES"]]
    points: Counter[str] = Counter()
    for ballot in ballots:
        points.update(ballot)
    totals = {}
    for picture, row in projects.items():
        seen = read_count(row["seen"], f"The views of “{picture}”") if "seen" in row else len(ballots)
        totals[picture] = check_totals(picture, Totals(seen, points[picture]), scale)
    seats = read_count(meta["seats"], "The seats") if meta.get("seats") else None
    return Record(totals, scale, read_threshold(meta.get("threshold", ""), scale), seats, ballots)


def _with_newlines(text: str) -> str:
    return re.sub(r"\r+\n?", "\n", text)


def _read_scale(meta: dict[str, str]) -> Scale:
    scale = read_scale(meta.get("marks", ""))
    if scale == YES_NO and meta.get("vote_type", "approval").casefold() not in {"approval", "choose-1"}:
        raise BadRecord(f"Its vote_type is “{meta['vote_type']}”, and only approval ballots can be recounted.")
    return scale


def _read_tables(text: str) -> dict[str, Table]:
    starts = list(SECTION.finditer(text))
    names = [start[1].upper() for start in starts]
    for name in SECTIONS:
        if names.count(name) != 1:
            raise BadRecord(f"A .pb file has one {name} section, and this has {names.count(name)}.")
    ends = [start.start() for start in starts[1:]] + [len(text)]
    return {
        name: _read_table(name, text[start.end() : end], text.count("\n", 0, start.end()))
        for name, start, end in zip(names, starts, ends, strict=True)
    }


def _read_table(name: str, text: str, lines_before: int) -> Table:
    first_line = text.strip().partition("\n")[0]
    separator = next((mark for mark in ";\t|," if mark in first_line), ";")  # as a spreadsheet may have saved it
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # one ballot may name thousands of pictures
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = [(lines_before + reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    rows = [(line, cells) for line, cells in rows if any(cells)]
    headings = [heading.casefold() for heading in rows[0][1]] if rows else []
    if missing := [heading for heading in SECTIONS[name] if heading not in headings]:
        raise BadRecord(f"{name} should begin with headings, between semicolons, that include {' and '.join(missing)}.")
    for line, cells in rows:
        if name == "VOTES" and any(cells[len(headings) :]):
            raise BadRecord(f"Line {line} has more cells than there are headings. Put commas between a ballot's ids.")
    return [(line, dict(zip(headings, cells + [""] * len(headings), strict=False))) for line, cells in rows[1:]]


def _by_id(table: Table, key: str) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for line, row in table:
        if not row[key] or row[key] in found:
            raise BadRecord(f"Line {line} needs a {key} of its own, and has “{row[key]}”.")
        found[row[key]] = row
    return found


def _read_ballot(line: int, row: dict[str, str], projects: dict[str, dict[str, str]], scale: Scale) -> dict[str, int]:
    pictures = _split(row["vote"])
    if unknown := [picture for picture in pictures if picture not in projects]:
        raise BadRecord(f"Line {line} votes for “{unknown[0]}”, which is not among the PROJECTS.")
    if scale == YES_NO:
        return dict.fromkeys(pictures, 1)
    marks = [read_count(mark, f"Line {line}: a mark") for mark in _split(row.get("points", ""))]
    if len(marks) != len(pictures) or not all(scale.lowest <= mark <= scale.highest for mark in marks):
        raise BadRecord(f"Line {line} needs from {scale.lowest} to {scale.highest} points for each id that it names.")
    return dict(zip(pictures, marks, strict=True))


def _split(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(",") if part.strip()]
