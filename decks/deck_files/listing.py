"""Finds files by the names that people give them."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from decks.deck_files.contents import BadDeckFiles
from translations import gettext as _

MOST_FILES = 30_000  # macOS adds a hidden twin for each picture
CLUTTER = re.compile(r"(^|/)(\.[^/.]|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)|/$", re.IGNORECASE)
PICTURE = re.compile(
    r"\.(jpe?g|jfif|png|tiff?|webp|avif|hei[cf]|dng|cr[23w]|nef|nrw|arw|raf|orf|rw2|pef|srw|gif|bmp|jxl|jp2|psd)$",
    re.IGNORECASE,
)


def is_clutter(name: str) -> bool:
    """What systems and editors leave in a folder; and folders themselves."""
    return bool(CLUTTER.search(name))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip") and not is_clutter(name)


def check_count(files: int) -> None:
    if files > MOST_FILES:
        reason = _("There are more than %(most)s files here. Keep just the deck’s pictures and tables.")
        raise BadDeckFiles(reason % {"most": f"{MOST_FILES:,}"})


def list_folder(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for parent, _folders, names in os.walk(folder):
        paths = (Path(parent, name) for name in names)
        files |= {_spell(path.relative_to(folder)): path for path in paths if path.is_file()}
        check_count(len(files))
    return files


def fold(name: str) -> str:
    """macOS stores an accent apart from its letter, and a table's cell has had its spaces tidied."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Listing:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted((name for name in names if not is_clutter(name)), key=_natural_order)
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        for name in self.names:
            for ending in _endings(fold(name)):
                self._by_ending[ending].append(name)
                if PICTURE.search(ending):  # a spreadsheet's column often leaves the extension off
                    self._by_ending[PICTURE.sub("", ending)].append(name)

    @property
    def pictures(self) -> list[str]:
        return [name for name in self.names if PICTURE.search(name)]

    def find_uppermost(self, *wanted: str) -> str | None:
        """The first of these names that is here, in whatever folder wraps the deck."""
        for name in wanted:
            found = self._by_ending.get(name, [])
            top = [each for each in found if each.count("/") == min(other.count("/") for other in found)]
            if len(top) > 1:
                reason = _("There are both “%(one)s” and “%(other)s”. Import one deck at a time.")
                raise BadDeckFiles(reason % {"one": top[0], "other": top[1]})
            if top:
                return top[0]
        return None

    def find(self, typed: str, beside: str) -> list[str]:
        """The files that a table could mean. The one at that very path from the table settles it."""
        path = typed.replace("\\", "/")
        exact = str(PurePosixPath(beside).parent / path)
        for ending in _endings(fold(path)):
            if found := self._by_ending.get(ending):
                return [exact] if exact in found else [name for name in found if fold(name) == fold(exact)] or found
        return []


def _endings(path: str) -> Iterator[str]:
    """Of "a/b/c.jpg": itself, "b/c.jpg" and "c.jpg"."""
    parts = path.split("/")[-10:]
    return ("/".join(parts[start:]) for start in range(len(parts)))


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), fold(name)), name


def _spell(path: Path) -> str:
    """Names in an old code page must stay apart, and hold no backslash."""
    name = os.fsencode(path.as_posix()).replace(b"\\", b"%5c")
    return name.decode(errors="backslashreplace").replace("\\x", "%")
