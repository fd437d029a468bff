"""The scores, best first, as the outline of an SVG drawing that is 100 units each way."""

from dataclasses import dataclass
from itertools import groupby

from voting.models import Entry, Place, Round, Rule


@dataclass(frozen=True)
class Plot:
    outline: str
    above_cut: str  # the outline of the part that made the cut
    cut_x: str
    threshold_y: str
    last_in: Entry | None


def draw(round: Round, entries: list[Entry]) -> Plot:
    """It goes by score alone: colouring each picture by its place would point at those that the cap held back."""
    scores = [entry.score if entry.vote_count else 0 for entry in entries]
    by_score = round.rule == Rule.SCORE
    cut = max((rank for rank, entry in enumerate(entries, 1) if by_score and entry.place == Place.IN), default=0)
    step = 100 / max(len(entries), 1)
    return Plot(
        outline=_outline(scores, step),
        above_cut=_outline(scores[:cut], step),
        cut_x=f"{cut * step:.2f}" if by_score else "",
        threshold_y=f"{float(100 - 100 * round.scale.read(round.threshold)):.2f}" if by_score else "",
        last_in=entries[cut - 1] if cut else None,
    )


def _outline(scores: list[float], step: float) -> str:
    steps = (f"V{100 - 100 * score:.2f}h{len(list(equals)) * step:.3f}" for score, equals in groupby(scores))
    return f"M0 100{''.join(steps)}V100z"
