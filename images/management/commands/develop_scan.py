import json
from argparse import ArgumentParser, ArgumentTypeError
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from darkroom.errors import UnreadableScan
from darkroom.jpegs import develop_jpeg
from darkroom.recipe import Kind
from films import catalogue
from runtime.isolation import Overrun, isolated

LARGEST_JPEG = 65_500


def pixels(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= LARGEST_JPEG:
        raise ArgumentTypeError(f"{text!r} is not a number of pixels from 1 to {LARGEST_JPEG}")
    return int(text)


class Command(BaseCommand):
    help = "Develop scans as the site does, into DIR/<stem>.jpg, and print one line of JSON for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--out", required=True, type=Path, metavar="DIR")
        parser.add_argument("--kind", default="auto", choices=["auto", *map(str, Kind)])
        parser.add_argument("--size", default=2048, type=pixels, help="the long side, at most (default: %(default)s)")

    def handle(self, *args: Any, files: list[str], out: Path, kind: str, size: int, **options: Any) -> None:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot write to {out}: {error.strerror}.") from None
        failures = 0
        for name, target in zip(files, targets(files, out), strict=True):
            try:
                self.stdout.write(json.dumps(develop(name, target, None if kind == "auto" else Kind(kind), size)))
                self.stdout.flush()
            except (UnreadableScan, Overrun, OSError) as error:
                failures += 1
                self.stderr.write(f"{name}: {getattr(error, 'strerror', None) or error}")
        if failures:
            raise CommandError(f"{failures} of {len(files)} files could not be developed.")


def targets(files: list[str], out: Path) -> list[Path]:
    """`<stem>.jpg`, or `<stem>-2.jpg` and so on where that would overwrite a scan or an earlier result."""
    taken = {str(Path(name).resolve()).casefold() for name in files}
    found = []
    for stem in (Path(name).stem for name in files):
        choices = (out / (f"{stem}.jpg" if number == 1 else f"{stem}-{number}.jpg") for number in count(1))
        found.append(next(path for path in choices if str(path.resolve()).casefold() not in taken))
        taken.add(str(found[-1].resolve()).casefold())
    return found


def develop(name: str, target: Path, kind: Kind | None, size: int) -> dict[str, Any]:
    developed = isolated(develop_jpeg, Path(name), kind, size)
    target.write_bytes(developed.jpeg)
    tags = developed.tags
    return {
        "file": name,
        "out": str(target),
        "kind": str(developed.kind),
        "width": developed.width,
        "height": developed.height,
        "film": str(catalogue.find(tags.film) or tags.film) or None,
        "roll": tags.roll or None,
        "frame": tags.frame or None,
    }
