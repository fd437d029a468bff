"""The scores, best first, as the outline of an SVG drawing that is 100 units each way."""

from dataclasses import dataclass
from itertools import groupby

from voting.models import Round, Rule
from voting.queries.results import Line
from voting.tally.result import Reason


@dataclass(frozen=True)
class Plot:
    outline: str
    above_cut: str  # the outline of the part that made the cut
    cut_x: str
    threshold_y: str
    score_at_cut: str


def draw(round: Round, lines: list[Line]) -> Plot:
    """It goes by score alone: colouring each picture by its place would point at those that the cap held back."""
    scores = [line.score if line.vote_count else 0 for line in lines]
    by_score = round.rule == Rule.SCORE
    cut = max((rank for rank, line in enumerate(lines, 1) if by_score and line.reason == Reason.EARNED), default=0)
    step = 100 / max(len(lines), 1)
    return Plot(
        outline=_outline(scores, step),
        above_cut=_outline(scores[:cut], step),
        cut_x=f"{cut * step:.2f}" if by_score else "",
        threshold_y=f"{float(100 - 100 * round.scale.read(round.threshold)):.2f}" if by_score else "",
        score_at_cut=round.show(scores[cut - 1]) if cut else "",
    )


def _outline(scores: list[float], step: float) -> str:
    steps = (f"V{100 - 100 * score:.2f}h{len(list(equals)) * step:.3f}" for score, equals in groupby(scores))
    return f"M0 100{''.join(steps)}V100z"
