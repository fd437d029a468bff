"""A picture's score, and the rules that rank pictures by a number."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple


class Totals(NamedTuple):
    votes: int
    points: int  # yeses, or stars added up


@dataclass(frozen=True)
class Scale:
    name: str
    lowest: int
    highest: int
    shown_as: tuple[int, int]  # the range in which people read scores and thresholds

    def score(self, totals: Totals) -> Fraction:
        """The mean from 0 to 1, as if one more voter had given the lowest mark and another the highest.

        So one yes out of one (67%) ranks below nine out of ten (83%).
        """
        earned = Fraction(totals.points - self.lowest * totals.votes, self.highest - self.lowest)
        return (earned + 1) / (totals.votes + 2)

    def camps(self, mark: int | None) -> tuple[bool, bool]:
        """Whether a mark is for the picture, and whether it is against. Three stars are neither."""
        middle = (self.lowest + self.highest) / 2
        return (False, False) if mark is None else (mark > middle, mark < middle)

    def show(self, score: float) -> float:
        start, end = self.shown_as
        return start + score * (end - start)

    def read(self, shown: Decimal) -> Fraction:
        start, end = self.shown_as
        return (Fraction(shown) - start) / (end - start)

    def has_support(self, totals: Totals) -> bool:
        return totals.points > self.lowest * totals.votes


YES_NO = Scale("yes-no", 0, 1, (0, 100))
STARS = Scale("stars", 1, 5, (1, 5))
SCALES = {scale.name: scale for scale in (YES_NO, STARS)}


@dataclass(frozen=True)
class Selection:
    winners: frozenset[str]
    tied: frozenset[str]  # these compete for the seats left over
    is_exhaustive: bool = True  # false if there were too many ways of breaking ties to follow them all

    @property
    def contenders(self) -> frozenset[str]:
        return self.winners | self.tied


@dataclass(frozen=True)
class Cap:
    most: int
    photographers: Mapping[str, Hashable]


def by_score(
    totals: Mapping[str, Totals], scale: Scale, threshold: Fraction, seats: int | None, cap: Cap | None = None
) -> Selection:
    # Far fewer totals than pictures. Rounded once, such small fractions keep their order and their ties as floats.
    exact = {total: scale.score(total) for total in set(totals.values()) if scale.has_support(total)}
    scores = {total: float(score) for total, score in exact.items() if score >= threshold}
    return top({picture: scores[total] for picture, total in totals.items() if total in scores}, seats, cap)


def by_approval(totals: Mapping[str, Totals], seats: int | None) -> Selection:
    return top({picture: total.points for picture, total in totals.items() if total.points}, seats)


def top(merits: Mapping[str, Fraction | float], seats: int | None, cap: Cap | None = None) -> Selection:
    """The best, as far as seats and cap allow. Equals win together or are tied together."""
    cap = cap or Cap(1, {picture: picture for picture in merits})
    seats_left = len(merits) if seats is None else seats
    winners: set[str] = set()
    tied: set[str] = set()
    taken: Counter[Hashable] = Counter()
    for _merit, group in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.__getitem__):
        if seats_left <= 0:
            break
        equals = [picture for picture in group if taken[cap.photographers[picture]] < cap.most]
        wanted = Counter(cap.photographers[picture] for picture in equals)
        allowed = {who: min(count, cap.most - taken[who]) for who, count in wanted.items()}
        seats_left -= sum(allowed.values())
        taken.update(allowed)
        for picture in equals:
            who = cap.photographers[picture]
            (winners if seats_left >= 0 and wanted[who] == allowed[who] else tied).add(picture)
    return Selection(frozenset(winners), frozenset(tied))
