"""Deadlines as an iCalendar file (RFC 5545)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

LONGEST_LINE = 75  # bytes


@dataclass(frozen=True)
class Event:
    uid: str  # stays the same when the date moves, so that importing again updates the event
    summary: str
    at: datetime
    url: str


def write_calendar(events: Iterable[Event], now: datetime, revision: int) -> bytes:
    """Calendars keep the date that they have unless `revision` has grown."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Photocracy//Deadlines//EN"]
    for event in events:
        lines += [
            "BEGIN:VEVENT",
            f"UID:{event.uid}",
            f"DTSTAMP:{_moment(now)}",
            f"SEQUENCE:{revision}",
            f"DTSTART:{_moment(event.at)}",
            f"SUMMARY:{_text(event.summary)}",
            f"URL:{event.url}",
            "END:VEVENT",
        ]
    return "".join("\r\n ".join(_fold(line)) + "\r\n" for line in [*lines, "END:VCALENDAR"]).encode()


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split()))


def _fold(line: str) -> Iterator[str]:
    """Break between characters, never inside one, and leave room for the space that begins the next line."""
    piece = ""
    for character in line:
        if len((piece + character).encode()) >= LONGEST_LINE:
            yield piece
            piece = ""
        piece += character
    yield piece
