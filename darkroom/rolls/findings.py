"""All that one file says about its film, whatever kind it turns out to be."""

from dataclasses import dataclass
from typing import Self

from darkroom.framing.layout import cut_out, survey_film
from darkroom.geometry import Cut, Size
from darkroom.kinds import Clues, read_clues
from darkroom.raster import Raster, Scan
from darkroom.recipe import Kind, Recipe
from darkroom.rolls.samples import PIXELS, Sample, rebate_in_numbers, take_sample
from darkroom.tags import FilmTags

MOST_PIXELS = 12_000  # of all a file's samples, which are stored


@dataclass(frozen=True, eq=False)
class Findings:
    format: str
    size: Size
    tags: FilmTags
    given: Kind | None  # by the photographer
    clues: Clues
    is_linear: bool | None  # whether its numbers look like light as it is; None if the file says what they are
    cuts: tuple[Recipe, ...]  # where the frames lie if it is a negative, in reading order
    samples: tuple[Sample, ...]  # one for each
    main: int

    @classmethod
    def of(cls, scan: Scan, raster: Raster, given: Kind | None) -> Self:
        light, film, is_linear = survey_film(scan, raster)
        cuts = tuple(cut_out(frame, film, scan.size) for frame in film.frames) if film else (Recipe(),)
        rebates = [rebate_in_numbers(frame, film, is_linear) for frame in film.frames] if film else [None]
        pixels = min(PIXELS, MOST_PIXELS // len(cuts))
        return cls(
            format=scan.format,
            size=scan.size,
            tags=scan.tags,
            given=given,
            clues=read_clues(scan, light, film, is_linear),
            is_linear=is_linear if raster.may_be_linear else None,
            cuts=cuts,
            samples=tuple(
                take_sample(raster, Cut.of(cut, scan.size), rebate, pixels)
                for cut, rebate in zip(cuts, rebates, strict=True)
            ),
            main=film.frames.index(film.main) if film else 0,
        )
