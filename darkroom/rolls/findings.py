"""All that one file says about its film, whatever kind it turns out to be."""

from dataclasses import dataclass

from darkroom.density import looks_linear
from darkroom.geometry import Cut
from darkroom.kinds import judge_kind
from darkroom.raster import Raster, Scan
from darkroom.recipe import Kind, Recipe
from darkroom.recognising import propose, survey_film, survey_side
from darkroom.rolls.samples import PIXELS, Sample, take_sample

MOST_PIXELS = 15_000  # of all a file's samples, which are stored


@dataclass(frozen=True, slots=True, eq=False)
class Findings:
    kind: Kind
    is_linear: bool
    cuts: tuple[Recipe, ...]  # where the frames lie if it is a negative, in reading order
    samples: tuple[Sample, ...]  # one for each
    main: int


def find(scan: Scan, raster: Raster) -> Findings:
    is_linear = raster.may_be_linear and looks_linear(raster.survey(Cut(scan.size), survey_side(scan)))
    main, cuts = propose(scan, raster, Kind.COLOUR_NEGATIVE)
    pixels = min(PIXELS, MOST_PIXELS // len(cuts))
    samples = tuple(take_sample(raster, Cut.of(cut, scan.size), is_linear, pixels) for cut in cuts)
    return Findings(judge_kind(scan.tags, *survey_film(scan, raster)), is_linear, cuts, samples, cuts.index(main))
