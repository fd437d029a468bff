"""Sequential Phragmén. A seat costs 1, shared by its picture's supporters so that their loads end up equal, and each
seat goes to the picture for which that load is least.

Floats only shortlist; whole numbers decide. Where pictures tie, every way of breaking the tie is followed: the winners
are those that win in all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np
from numpy.typing import NDArray

from voting.tally.scores import Cap, Selection

MOST_STEPS = 30_000  # branches times seats; in a small club, ties multiply faster than any machine could follow
FEWEST_BRANCHES = 50


@dataclass(frozen=True, eq=False)
class Clones:
    """Pictures that the count cannot tell apart, so that it need not try each."""

    pictures: list[str]
    supporters: NDArray[np.intp]
    photographer: Hashable


@dataclass(frozen=True, eq=False)
class Branch:
    """The count so far, under one way of breaking its ties.

    A voter's load is that of the last seat which they paid for. A seat's load is its numerator over the product of the
    numbers of payers of every seat up to it, so no fraction ever needs reducing.
    """

    elected: tuple[int, ...]  # indices of clones, sorted, once for each seat
    seats: tuple[tuple[int, int], ...]  # numerator and payers, from a seat 0 that costs nothing
    denominator: int
    last_paid: NDArray[np.intp]
    loads: NDArray[np.float32]  # roughly

    @classmethod
    def start(cls, voters: int) -> "Branch":
        return cls((), ((0, 1),), 1, np.zeros(voters, np.intp), np.zeros(voters, np.float32))

    def cost(self, clones: Clones) -> int:
        """One seat and its supporters' loads, over the denominator."""
        counts = np.bincount(self.last_paid[clones.supporters], minlength=len(self.seats)).tolist()
        carried = 0
        for count, (numerator, payers) in zip(counts, self.seats, strict=True):
            carried = carried * payers + count * numerator
        return self.denominator + carried

    def elect(self, index: int, clones: Clones, cost: int) -> "Branch":
        payers = len(clones.supporters)
        last_paid, loads, denominator = self.last_paid.copy(), self.loads.copy(), self.denominator * payers
        last_paid[clones.supporters] = len(self.seats)
        loads[clones.supporters] = cost / denominator
        elected = tuple(sorted((*self.elected, index)))
        return Branch(elected, (*self.seats, (cost, payers)), denominator, last_paid, loads)

    def __hash__(self) -> int:
        return hash((self.elected, self.seats[-1][0]))  # the last seat's load is the greatest

    def __eq__(self, other: object) -> bool:
        """Branches that have met again go on as one."""
        if not isinstance(other, Branch) or self.elected != other.elected:
            return False
        mine, theirs = self._numerators(), other._numerators()  # the same seats, so the same denominator
        pairs = set(zip(self.last_paid.tolist(), other.last_paid.tolist(), strict=True))
        return all(mine[my_seat] == theirs[their_seat] for my_seat, their_seat in pairs)

    def _numerators(self) -> list[int]:
        numerators, later_payers = [], 1
        for numerator, payers in reversed(self.seats):
            numerators.append(numerator * later_payers)
            later_payers *= payers
        return numerators[::-1]


def by_phragmen(ballots: Sequence[Collection[str]], seats: int | None, cap: Cap | None = None) -> Selection:
    """Each ballot names the pictures that one voter approves, once each. A picture that nobody approves never wins."""
    field = _group_clones(ballots, cap)
    approved = frozenset(picture for clones in field for picture in clones.pictures)
    seats = len(approved) if seats is None else min(seats, len(approved))
    if not approved or (seats == len(approved) and not cap):
        return Selection(approved, frozenset())
    count = _Count(field, len(ballots), seats, cap)
    most_branches = max(MOST_STEPS // seats, FEWEST_BRANCHES)
    branches, is_exhaustive = [Branch.start(len(ballots))], True
    while branches:
        branches = list(dict.fromkeys(count.advance(branches)))
        if len(branches) > most_branches:
            branches, is_exhaustive = Random(0).sample(branches, most_branches), False
    winners = frozenset(picture for index in count.always for picture in field[index].pictures)
    contenders = frozenset(picture for index in count.sometimes for picture in field[index].pictures)
    return Selection(winners, contenders - winners, is_exhaustive)


def _group_clones(ballots: Sequence[Collection[str]], cap: Cap | None) -> list[Clones]:
    supporters = defaultdict(list)
    for voter, ballot in enumerate(ballots):
        for picture in ballot:
            supporters[picture].append(voter)
    groups = defaultdict(list)
    for picture in sorted(supporters):  # so that no result depends on the order of pictures or ballots
        groups[tuple(supporters[picture]), cap.photographers[picture] if cap else None].append(picture)
    return [Clones(pictures, np.array(voters), who) for (voters, who), pictures in groups.items()]


class _Count:
    def __init__(self, field: list[Clones], voters: int, seats: int, cap: Cap | None) -> None:
        self.field, self.seats, self.cap = field, seats, cap
        self.always, self.sometimes = set(range(len(field))), set[int]()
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
        seats_left = self.seats - len(branches[0].elected)
        for branch, shortlist in zip(branches, self._shortlists(branches), strict=True):
            best = self._cheapest(branch, shortlist.nonzero()[0].tolist()) if seats_left else {}
            apart = self._apart(list(best))
            if not best or len(apart) == len(best) > seats_left:
                self._finish(branch, rivals=best)
                continue
            # One that shares no supporter with its equals wins whatever the order, if there is room for them all.
            for index in apart[:1] if apart and len(best) <= seats_left else best:
                yield branch.elect(index, self.field[index], best[index])

    def _shortlists(self, branches: list[Branch]) -> NDArray[np.bool_]:
        """For each branch, the clones whose load is least as far as floats can tell."""
        loads = np.array([branch.loads for branch in branches])
        estimates = (1 + loads @ self.approvals.T) / self.support
        elected = np.array([branch.elected for branch in branches], np.intp)
        standing = self._times(elected) < self.sizes
        if self.cap:
            standing &= self._times(self.photographers[elected])[:, self.photographers] < self.cap.most
        least = np.where(standing, estimates, np.inf).min(axis=1, keepdims=True)
        shortlists: NDArray[np.bool_] = standing & (estimates <= least * self.slack)
        return shortlists

    def _times(self, indices: NDArray[np.intp]) -> NDArray[np.intp]:
        """How often each index comes in each row."""
        rows, width = len(indices), len(self.field)
        apart = indices + width * np.arange(rows)[:, None]
        return np.bincount(apart.ravel(), minlength=rows * width).reshape(rows, width)

    def _cheapest(self, branch: Branch, shortlist: list[int]) -> dict[int, int]:
        """Those whose load is exactly least, with their costs."""
        costs = {index: branch.cost(self.field[index]) for index in shortlist}
        if len(costs) < 2:
            return costs
        shares = {index: Fraction(cost, len(self.field[index].supporters)) for index, cost in costs.items()}
        least = min(shares.values())
        return {index: cost for index, cost in costs.items() if shares[index] == least}

    def _apart(self, equals: list[int]) -> list[int]:
        """Those whose election would change nothing for the others."""
        if len(equals) < 2:
            return equals
        rows = self.approvals[equals]
        alone = rows @ rows.sum(axis=0) == self.support[equals]
        if self.cap:
            alone &= np.bincount(self.photographers[equals])[self.photographers[equals]] == 1
        return [index for index, is_alone in zip(equals, alone, strict=True) if is_alone]

    def _finish(self, branch: Branch, rivals: Collection[int]) -> None:
        seated = Counter(branch.elected)
        self.always &= {index for index, times in seated.items() if times == self.sizes[index]}
        self.sometimes |= {*seated, *rivals}
