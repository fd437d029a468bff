"""The logs that Lightme, Crown+Flint and Exif Notes keep of a roll, and which scan each entry describes."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import PureWindowsPath

from darkroom.tag_blocks import tidy
from darkroom.tags import LONGEST_NAME, LONGEST_TITLE, FilmTags, join_name, parse_gauge, parse_speed
from translations import gettext as _

LARGEST_LOG = 5 * 1024 * 1024
MOST_FRAMES = 2000


class BadRollLog(ValueError):
    """A file that is no roll log. The message gives the cause and what to do."""


@dataclass(frozen=True, slots=True)
class LogEntry:
    tags: FilmTags
    file_name: str = ""  # of the scan, where the log knows it

    @property
    def number(self) -> int | None:
        """The frame's number: 12 for "12" and for "12A"."""
        digits = re.search(r"\d+", self.tags.frame)
        return int(digits[0]) if digits else None


class Record:
    """A JSON object, read without regard to the case of its keys or the type of its values."""

    def __init__(self, value: object) -> None:
        items = value.items() if isinstance(value, dict) else ()
        # exiftool may put a group before each name, as in "EXIF:Make".
        self.fields: dict[str, object] = {re.sub(r"^.*:|[\W_]", "", key[:80]).casefold(): item for key, item in items}

    def get(self, key: str) -> object:
        return self.fields.get(key.casefold())

    def text(self, key: str, limit: int = 2000) -> str:
        match self.get(key):
            case str() as text:
                return tidy(text, limit)
            case int() | float() as number if not isinstance(number, bool):
                return tidy(str(number).removesuffix(".0"), limit)
        return ""

    def name(self, key: str) -> str:
        """The full name of the film or camera that this key holds."""
        thing = Record(self.get(key))
        return join_name(thing.text("make"), thing.text("model"))


def read_roll_log(data: bytes) -> list[LogEntry]:
    """One entry for each frame of the log."""
    document = _parse_json(data)
    records = document if isinstance(document, list) else [document]
    _check_length(records)
    entries = [entry for record in map(Record, records) for entry in _read_record(record)]
    _check_length(entries)
    if not any(entry.tags.film or entry.tags.frame for entry in entries):
        raise _no_log(_("This file names no film and no frames."))
    return entries


def match_log(entries: Sequence[LogEntry], file_names: Sequence[str]) -> list[FilmTags | None]:
    """The tags of each file: its own frame's where that is clear, or else those that the whole roll shares."""
    stems = [_stem(name) for name in file_names]
    pairs = _pair_by_name(entries, stems) or _pair_by_position(entries, sorted(set(stems), key=_natural_key))
    shared = _find_shared_tags(entries)
    return [pairs[stem].tags if stem in pairs else shared for stem in stems]


def _parse_json(data: bytes) -> object:
    if len(data) > LARGEST_LOG:
        raise _no_log(
            _("This file is larger than %(most)d MB, too large for a roll log.") % {"most": LARGEST_LOG // 2**20}
        )
    if data.startswith(b"PK\3\4"):
        raise BadRollLog(_("This is a ZIP archive. Unpack it, and choose the JSON file inside."))
    text = _decode(data).strip("\ufeff\0\x1a \t\r\n")
    if not text.startswith(("[", "{")):
        raise _no_log(_("This file is not JSON.") if text else _("This file is empty."))
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = _("This JSON is damaged or cut off at line %(line)d, column %(column)d (%(fault)s).")
        raise _no_log(cause % {"line": error.lineno, "column": error.colno, "fault": error.msg}) from error
    except (RecursionError, ValueError) as error:
        raise _no_log(_("This JSON is nested too deeply, or holds a huge number.")) from error


def _no_log(cause: str) -> BadRollLog:
    return BadRollLog(" ".join([cause, _("Export the roll as JSON from Lightme, Crown+Flint or Exif Notes.")]))


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise _no_log(_("This file is not saved as Unicode, so its names could be misread.")) from None


def _check_length(frames: Sequence[object]) -> None:
    if len(frames) > MOST_FRAMES:
        reason = _("This log has more than %(most)s frames. Export one roll at a time.")
        raise BadRollLog(reason % {"most": f"{MOST_FRAMES:,}"})


def _read_record(record: Record) -> list[LogEntry]:
    if record.get("frames") is not None or record.get("filmStock") is not None:
        return _read_exif_notes(record)
    entry = _read_exiftool_frame(record)
    return [entry] if entry.tags != FilmTags() else []


def _read_exiftool_frame(frame: Record) -> LogEntry:
    """Lightme and Crown+Flint both write what exiftool can apply to the scans."""
    film = frame.text("DocumentName", LONGEST_NAME) or frame.text("SpectralSensitivity", LONGEST_NAME)
    model = re.sub(r" \([^()]*\)$", "", frame.text("Model"))  # Lightme adds a label in brackets
    gauge = re.search(r"\(([^()]*)\)$", frame.text("Description"))  # Lightme's is "Ilford SFX 200 (135)"
    tags = FilmTags(
        film=film,
        speed=parse_speed(frame.text("ISOSpeed") or frame.text("ISO")),
        gauge=parse_gauge(gauge[1]) if gauge else "",
        roll=frame.text("ReelName", LONGEST_NAME),
        frame=frame.text("ImageNumber", LONGEST_NAME),
        camera=join_name(frame.text("Make"), model),
        title=frame.text("Title", LONGEST_TITLE),
        description=frame.text("Notes"),
    )
    file_name = PureWindowsPath(frame.text("SourceFile")).name
    return LogEntry(tags, "" if _stem(file_name).isdigit() else file_name)  # "./1." only repeats the frame's number


def _read_exif_notes(roll: Record) -> list[LogEntry]:
    stock = Record(roll.get("filmStock"))
    kind = stock.text("type").casefold().removeprefix("motionpicture")  # as in "MotionPictureBWNegative"
    tags = FilmTags(
        film=roll.name("filmStock"),
        speed=parse_speed(stock.text("iso")) or parse_speed(roll.text("iso")),
        gauge=parse_gauge(roll.text("format")),
        roll=roll.text("name", LONGEST_NAME),
        camera=roll.name("camera"),
        is_black_and_white=kind.startswith("bw") if kind.startswith(("bw", "color")) else None,
    )
    frames = roll.get("frames")
    if not (isinstance(frames, list) and frames):
        return [LogEntry(tags)]
    _check_length(frames)
    return [
        LogEntry(replace(tags, frame=frame.text("count", LONGEST_NAME), description=frame.text("note")))
        for frame in map(Record, frames)
    ]


def _stem(file_name: str) -> str:
    """A name without its folders and extension, since the TIFF in the log may be uploaded as a JPEG."""
    return re.sub(r"\.(?:[a-z]\w{1,3})?$", "", PureWindowsPath(tidy(file_name).casefold()).name)


def _natural_key(stem: str) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", stem))]


def _pair_by_name(entries: Sequence[LogEntry], stems: Sequence[str]) -> dict[str, LogEntry]:
    by_stem = {_stem(entry.file_name): entry for entry in entries if entry.file_name}
    uses = Counter(_stem(entry.file_name) for entry in entries)
    return {stem: by_stem[stem] for stem in stems if stem in by_stem and uses[stem] == 1}


def _pair_by_position(entries: Sequence[LogEntry], stems: Sequence[str]) -> dict[str, LogEntry]:
    frames = {entry.number: entry for entry in entries if entry.number is not None}
    if len(frames) < sum(entry.number is not None for entry in entries):
        return {}  # numbers repeat, so this is several rolls
    by_number = max(_pair_by_each_number(frames, stems), key=len, default={})
    if len(by_number) < len(stems) == len(entries):
        return dict(zip(stems, sorted(entries, key=lambda entry: entry.number or 0), strict=True))
    # A few hits among many misses are chance: the numbers are a scanner's count, not the film's.
    return by_number if len(by_number) > min(len(stems), len(frames)) / 2 else {}


def _pair_by_each_number(frames: dict[int, LogEntry], stems: Sequence[str]) -> Iterator[dict[str, LogEntry]]:
    """Try each number in the names, the last first. A date or a roll's number is the same in all, a frame's in none."""
    numbers = {stem: [int(digits) for digits in re.findall(r"\d+", stem)] for stem in stems}
    places = max(map(len, numbers.values()), default=0) if len(stems) > 1 else 1
    for place in range(1, places + 1):
        chosen = {stem: found[-place] for stem, found in numbers.items() if len(found) >= place}
        if len(set(chosen.values())) == len(chosen):
            yield {stem: frames[number] for stem, number in chosen.items() if number in frames}


def _find_shared_tags(entries: Sequence[LogEntry]) -> FilmTags | None:
    if not entries:
        return None
    first, *others = (asdict(replace(entry.tags, frame="", title="", description="")) for entry in entries)
    shared = FilmTags(**{name: value for name, value in first.items() if all(tags[name] == value for tags in others)})
    return shared if shared != FilmTags() else None
