"""From a round's totals to a reason for every picture."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from voting.tally.phragmen import by_phragmen
from voting.tally.scores import Cap, Scale, Selection, Totals, by_score, top

MOST_DISPUTED = 10
FEWEST_NEAR_MISSES = 10


class Reason(StrEnum):
    EARNED = "earned"
    TIED = "tied"
    NEAR_MISS = "near-miss"
    DISPUTED = "disputed"
    UNSEEN = "unseen"
    NO_PLACE = "no-place"
    CAPPED = "capped"
    BELOW = "below"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Poll:
    """All that a count needs. With ballots it is proportional; without them it goes by score."""

    scale: Scale
    totals: Mapping[str, Totals]
    dissent: Mapping[str, int]  # the size of the smaller camp, for or against
    threshold: Fraction
    seats: int | None
    cap: Cap | None = None
    ballots: Sequence[Collection[str]] | None = None


@dataclass(frozen=True)
class Result:
    reasons: dict[str, Reason]
    is_exhaustive: bool


def decide(poll: Poll) -> Result:
    chosen = _select(poll, poll.cap)
    reasons = dict.fromkeys(chosen.winners, Reason.EARNED) | dict.fromkeys(chosen.tied, Reason.TIED)
    reasons |= dict.fromkeys(_held_back(poll, chosen), Reason.CAPPED)
    rest = {picture: totals for picture, totals in poll.totals.items() if picture not in reasons}
    disputed = _most_disputed(poll, rest)
    # Twice the empty seats, so that the discussion has a choice.
    wanted = max(FEWEST_NEAR_MISSES, 2 * ((poll.seats or 0) - len(chosen.winners)) - len(chosen.tied) - len(disputed))
    undisputed = {picture: totals for picture, totals in rest.items() if picture not in disputed}
    why_out = {totals: _why_out(poll, totals) for totals in set(rest.values())}
    reasons |= {picture: why_out[totals] for picture, totals in rest.items()}
    reasons |= dict.fromkeys(by_score(undisputed, poll.scale, Fraction(), wanted).contenders, Reason.NEAR_MISS)
    reasons |= dict.fromkeys(disputed, Reason.DISPUTED)
    return Result(reasons, chosen.is_exhaustive)


def _select(poll: Poll, cap: Cap | None) -> Selection:
    if poll.ballots is not None:
        return by_phragmen(poll.ballots, poll.seats, cap)
    return by_score(poll.totals, poll.scale, poll.threshold, poll.seats, cap)


def _held_back(poll: Poll, chosen: Selection) -> set[str]:
    if not (cap := poll.cap):
        return set()
    placed = Counter(cap.photographers[picture] for picture in chosen.contenders)
    missing = _select(poll, None).contenders - chosen.contenders
    return {picture for picture in missing if placed[cap.photographers[picture]] >= cap.most}


def _most_disputed(poll: Poll, rest: Mapping[str, Totals]) -> frozenset[str]:
    """Those with at least two voters, and a third of all, on each side."""
    splits = {
        picture: dissent / (totals.votes + 2)
        for picture, totals in rest.items()
        if (dissent := poll.dissent.get(picture, 0)) >= max(2, totals.votes / 3)
    }
    return top(splits, MOST_DISPUTED).contenders


def _why_out(poll: Poll, totals: Totals) -> Reason:
    if not totals.votes:
        return Reason.UNSEEN
    if not poll.scale.has_support(totals):
        return Reason.UNSUPPORTED
    return Reason.BELOW if poll.scale.score(totals) < poll.threshold else Reason.NO_PLACE
