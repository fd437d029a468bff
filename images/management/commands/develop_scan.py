import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from darkroom.errors import UnreadableScan
from darkroom.jpegs import Developed, develop_jpeg, develop_jpegs
from darkroom.recipe import Kind
from darkroom.rolls import develop_together, survey_file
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
        parser.add_argument("--roll", action="store_true", help="take kind and colour from all the files together")
        parser.add_argument("--all-frames", action="store_true", help="every frame of a strip, as <stem>-1.jpg and on")

    def handle(self, *args: Any, files: list[str], out: Path, kind: str, size: int, **options: Any) -> None:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot write to {out}: {error.strerror}.") from None
        self.failures, self.targets = 0, Targets(out, files)
        given = None if kind == "auto" else Kind(kind)
        if options["roll"] or options["all_frames"]:
            for batch in [files] if options["roll"] else [[name] for name in files]:
                self.develop_batch(batch, given, size, options["all_frames"])
        else:
            for name in files:
                target = self.targets.one_for(name)
                with self.reporting(name):
                    self.write(name, target, isolated(develop_jpeg, Path(name), given, size))
        if self.failures:
            raise CommandError(f"{self.failures} of {len(files)} files could not be developed.")

    def develop_batch(self, files: list[str], kind: Kind | None, size: int, all_frames: bool) -> None:
        names, surveys = [], []
        for name in files:
            with self.reporting(name):
                surveys.append(isolated(survey_file, Path(name), kind))
                names.append(name)
        for name, judged in zip(names, develop_together(surveys), strict=True):
            recipes = judged.frames if all_frames else (judged.recipe,)
            targets = self.targets.numbered_for(name, len(recipes)) if all_frames else [self.targets.one_for(name)]
            with self.reporting(name):
                for target, frame in zip(targets, isolated(develop_jpegs, Path(name), recipes, size), strict=True):
                    self.write(name, target, frame, judged.is_unsure)

    @contextmanager
    def reporting(self, name: str) -> Iterator[None]:
        """Name a bad file, and go on to the next."""
        try:
            yield
        except (UnreadableScan, Overrun, OSError) as error:
            self.failures += 1
            self.stderr.write(f"{name}: {getattr(error, 'strerror', None) or error}")

    def write(self, name: str, target: Path, developed: Developed, is_unsure: bool = False) -> None:
        target.write_bytes(developed.jpeg)
        tags = developed.tags
        line = {
            "file": name,
            "out": str(target),
            "kind": str(developed.kind),
            "width": developed.width,
            "height": developed.height,
            "film": str(catalogue.find(tags.film) or tags.film) or None,
            "roll": tags.roll or None,
            "frame": tags.frame or None,
        }
        self.stdout.write(json.dumps(line | {"unsure": True} if is_unsure else line))
        self.stdout.flush()


class Targets:
    """Names for the results. `<stem>` becomes `<stem>-2` and so on, rather than overwrite a scan or another result."""

    def __init__(self, folder: Path, scans: list[str]) -> None:
        self.folder = folder
        self.taken = {identity(Path(name)) for name in scans}

    def one_for(self, name: str) -> Path:
        return self.take(name, [".jpg"])[0]

    def numbered_for(self, name: str, frames: int) -> list[Path]:
        return self.take(name, [f"-{number}.jpg" for number in range(1, frames + 1)])

    def take(self, name: str, endings: list[str]) -> list[Path]:
        stems = (Path(name).stem + (f"-{number}" if number > 1 else "") for number in count(1))
        choices = ([self.folder / (stem + ending) for ending in endings] for stem in stems)
        paths = next(paths for paths in choices if self.taken.isdisjoint(map(identity, paths)))
        self.taken.update(map(identity, paths))
        return paths


def identity(path: Path) -> str:
    return str(path.resolve()).casefold()
