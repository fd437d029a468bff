"""The scores, best first, as the outline of an SVG drawing that is 100 units each way."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voting.models import Round, Rule
from voting.outcomes import Lines, having
from voting.tally.result import Reason


@dataclass(frozen=True)
class Plot:
    outline: str
    above_cut: str  # the outline of the part that made the cut
    cut_x: str
    threshold_y: str
    score_at_cut: str


def draw(round: Round, lines: Lines) -> Plot:
    """It goes by score alone: colouring each picture by its place would point at those that the cap held back."""
    scores = np.where(lines["votes"], lines["score"], 0)
    by_score = round.rule == Rule.SCORE
    cut = int(np.flatnonzero(having(lines, Reason.EARNED)).max(initial=-1)) + 1 if by_score else 0
    step = 100 / max(len(lines), 1)
    return Plot(
        outline=_outline(scores, step),
        above_cut=_outline(scores[:cut], step),
        cut_x=f"{cut * step:.2f}" if by_score else "",
        threshold_y=f"{float(100 - 100 * round.scale.read(round.threshold)):.2f}" if by_score else "",
        score_at_cut=round.show(scores[cut - 1]) if cut else "",
    )


def _outline(scores: NDArray[np.float64], step: float) -> str:
    heights, widths = np.unique(100 - 100 * scores, return_counts=True)
    steps = (f"V{height:.2f}h{width * step:.3f}" for height, width in zip(heights, widths, strict=True))
    return f"M0 100{''.join(steps)}V100z"
