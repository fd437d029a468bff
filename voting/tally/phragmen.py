"""Sequential Phragmén. A seat costs 1, shared by its picture's supporters so that their loads end up equal, and each
seat goes to the picture for which that load is least.

Floats only shortlist; whole numbers decide. Where pictures tie, every way of breaking the tie is followed: the winners
are those that win in all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from random import Random

import numpy as np
from numpy.typing import NDArray

from voting.tally.scores import Cap, Selection

MOST_BRANCHES = 1000


@dataclass(frozen=True)
class Clones:
    """Pictures that the count cannot tell apart, so that it need not try each."""

    pictures: list[str]
    supporters: list[int]
    photographer: Hashable


@dataclass(frozen=True)
class Branch:
    """The count so far, under one way of breaking its ties."""

    elected: tuple[int, ...]  # indices of clones, sorted, once for each seat
    loads: tuple[int, ...]  # each voter's, over the denominator
    denominator: int

    def load_after(self, clones: Clones) -> Fraction:
        carried = sum(map(self.loads.__getitem__, clones.supporters))
        return Fraction(self.denominator + carried, self.denominator * len(clones.supporters))

    def elect(self, index: int, clones: Clones, load: Fraction) -> "Branch":
        factor = load.denominator // gcd(load.denominator, self.denominator)
        loads = [carried * factor for carried in self.loads]
        shared = int(load * self.denominator * factor)
        for voter in clones.supporters:
            loads[voter] = shared
        common = gcd(self.denominator * factor, *set(loads))  # in lowest terms, branches that meet again are equal
        reduced = tuple(loads) if common == 1 else tuple(carried // common for carried in loads)
        return Branch(tuple(sorted((*self.elected, index))), reduced, self.denominator * factor // common)


def by_phragmen(ballots: Sequence[Collection[str]], seats: int | None, cap: Cap | None = None) -> Selection:
    """Each ballot lists the pictures that one voter approves. A picture that nobody approves never wins."""
    field = _group_clones(ballots, cap)
    approved = frozenset(picture for clones in field for picture in clones.pictures)
    seats = len(approved) if seats is None else min(seats, len(approved))
    if not approved or (seats == len(approved) and not cap):
        return Selection(approved, frozenset())
    count = _Count(field, len(ballots), seats, cap)
    branches, is_exhaustive = [Branch((), (0,) * len(ballots), 1)], True
    while branches:
        branches = list(dict.fromkeys(count.advance(branches)))
        if len(branches) > MOST_BRANCHES:
            branches, is_exhaustive = Random(0).sample(branches, MOST_BRANCHES), False
    return Selection(frozenset(count.always), frozenset(count.sometimes - count.always), is_exhaustive)


def _group_clones(ballots: Sequence[Collection[str]], cap: Cap | None) -> list[Clones]:
    supporters = defaultdict(list)
    for voter, ballot in enumerate(ballots):
        for picture in set(ballot):
            supporters[picture].append(voter)
    groups = defaultdict(list)
    for picture in sorted(supporters):  # so that no result depends on the order of pictures or ballots
        groups[tuple(supporters[picture]), cap.photographers[picture] if cap else None].append(picture)
    return [Clones(pictures, list(voters), who) for (voters, who), pictures in groups.items()]


class _Count:
    def __init__(self, field: list[Clones], voters: int, seats: int, cap: Cap | None) -> None:
        self.field, self.seats, self.cap = field, seats, cap
        self.always = {picture for clones in field for picture in clones.pictures}
        self.sometimes: set[str] = set()
        self.sizes = np.array([len(clones.pictures) for clones in field])
        numbers: dict[Hashable, int] = {}
        self.photographers = np.array([numbers.setdefault(clones.photographer, len(numbers)) for clones in field])
        self.approvals = np.zeros((len(field), voters), np.float32)
        for row, clones in zip(self.approvals, field, strict=True):
            row[clones.supporters] = 1
        self.support = self.approvals.sum(axis=1)
        self.slack = 1 + (voters + 4) * 2**-22  # more than twice what rounding can do to a sum of that many floats

    def advance(self, branches: list[Branch]) -> Iterator[Branch]:
        """Give the next seat in each branch, in every way that the rule allows."""
        loads = np.array([[load / branch.denominator for load in branch.loads] for branch in branches], np.float32)
        for branch, estimates in zip(branches, (1 + loads @ self.approvals.T) / self.support, strict=True):
            seats_left = self.seats - len(branch.elected)
            load, best = self._cheapest(branch, estimates) if seats_left else (Fraction(), [])
            apart = self._apart(best)
            if not best or (len(apart) == len(best) > seats_left):
                self._finish(branch, rivals=best)
                continue
            # One that shares no supporter with its equals wins whatever the order, if there is room for them all.
            for index in apart[:1] if apart and len(best) <= seats_left else best:
                yield branch.elect(index, self.field[index], load)

    def _cheapest(self, branch: Branch, estimates: NDArray[np.float32]) -> tuple[Fraction, list[int]]:
        standing = self._standing(branch)
        if not standing.any():
            return Fraction(), []
        shortlist = np.flatnonzero(standing & (estimates <= estimates[standing].min() * self.slack))
        loads = {int(index): branch.load_after(self.field[index]) for index in shortlist}
        least = min(loads.values())
        return least, [index for index, load in loads.items() if load == least]

    def _standing(self, branch: Branch) -> NDArray[np.bool_]:
        seated = np.bincount(np.array(branch.elected, int), minlength=len(self.field))
        standing: NDArray[np.bool_] = seated < self.sizes
        if self.cap:
            standing &= np.bincount(self.photographers, seated)[self.photographers] < self.cap.most
        return standing

    def _apart(self, equals: list[int]) -> list[int]:
        """Those whose election would change nothing for the others."""
        if len(equals) < 2:
            return equals
        rows = self.approvals[equals]
        alone = rows @ rows.sum(axis=0) == self.support[equals]
        if self.cap:
            alone &= np.bincount(self.photographers[equals])[self.photographers[equals]] == 1
        return [index for index, is_alone in zip(equals, alone, strict=True) if is_alone]

    def _finish(self, branch: Branch, rivals: list[int]) -> None:
        seated = Counter(branch.elected)
        self.always &= self._pictures(index for index, times in seated.items() if times == self.sizes[index])
        self.sometimes |= self._pictures([*seated, *rivals])

    def _pictures(self, indices: Iterable[int]) -> set[str]:
        return {picture for index in indices for picture in self.field[index].pictures}
