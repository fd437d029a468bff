"""What is kept of a file, so that it can be judged with others without being read again."""

import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from darkroom.framing.layout import survey_side
from darkroom.geometry import WHOLE, Size
from darkroom.kinds import Clues
from darkroom.raster import Raster, Scan
from darkroom.reading.scan import open_scan
from darkroom.recipe import Kind, Recipe
from darkroom.rolls.findings import Findings
from darkroom.rolls.judging import Judged, judge
from darkroom.rolls.samples import Sample
from darkroom.tags import FilmTags

VERSION = 1
DEPTH = 65535


class Survey(Findings):
    @cached_property
    def alone(self) -> Judged:
        return develop_together([self])[0]

    @property
    def frames(self) -> tuple[Recipe, ...]:
        """As judged alone, and ready to be shown."""
        return self.alone.frames

    @property
    def recipe(self) -> Recipe:
        return self.alone.recipe

    def to_bytes(self) -> bytes:
        header = {
            "version": VERSION,
            "format": self.format,
            "size": self.size,
            "tags": asdict(self.tags),
            "given": self.given,
            "clues": asdict(self.clues),
            "is_linear": self.is_linear,
            "cuts": [cut.to_json() for cut in self.cuts],
            "rebates": [None if sample.rebate is None else sample.rebate.tolist() for sample in self.samples],
            "main": self.main,
        }
        stored = io.BytesIO()
        pixels = ((sample.pixels * DEPTH).round().astype(np.uint16) for sample in self.samples)
        np.savez_compressed(stored, *pixels, header=np.frombuffer(json.dumps(header).encode(), np.uint8))
        return stored.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        header = json.loads(arrays["header"].tobytes())
        if header["version"] != VERSION:
            raise ValueError(f"This survey is of version {header['version']}, and only {VERSION} can be read.")
        return cls(
            format=header["format"],
            size=Size(*header["size"]),
            tags=FilmTags(**header["tags"]),
            given=header["given"] and Kind(header["given"]),
            clues=Clues(**header["clues"]),
            is_linear=header["is_linear"],
            cuts=tuple(map(Recipe.from_json, header["cuts"])),
            samples=tuple(
                Sample(arrays[f"arr_{index}"].astype(np.float32) / DEPTH, rebate and np.array(rebate, np.float32))
                for index, rebate in enumerate(header["rebates"])
            ),
            main=header["main"],
        )


def survey(scan: Scan, raster: Raster, kind: Kind | None = None) -> Survey:
    """The raster is of the whole scan, and best no shorter than twice `survey_side`."""
    return Survey.of(scan, raster, kind)


def survey_file(path: Path, kind: Kind | None = None) -> Survey:
    scan = open_scan(path)
    return survey(scan, scan.read(WHOLE, 2 * survey_side(scan) / max(scan.size)), kind)


def develop_together(surveys: Sequence[Survey], kinds: Sequence[Kind | None] | None = None) -> list[Judged]:
    """Judge a folder's files. A kind in `kinds` is kept, and failing that one which a survey was given."""
    given = [kind or each.given for each, kind in zip(surveys, kinds or [None] * len(surveys), strict=True)]
    return judge(surveys, given)
