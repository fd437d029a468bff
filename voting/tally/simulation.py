"""A made-up round, dealt by the site's policy and counted by its rule, in which the true order is known."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from voting.tally import policy
from voting.tally.scores import YES_NO, Totals, by_score

TURN = 10
HARSHNESS, UNEVEN_HARSHNESS = 0.5, 1.0
YES_RATE = 0.2


def bar(harshness: float) -> float:
    """The opinion that earns a yes."""
    return NormalDist(0, sqrt(1 + 1 + harshness**2)).inv_cdf(1 - YES_RATE)


@dataclass(frozen=True)
class Club:
    pictures: int
    voters: int
    votes_each: int
    seats: int
    minimum: int
    sittings: bool = False  # each voter casts all their votes in one go; otherwise all take turns of ten
    uneven: bool = False  # some cast far more votes than others, and some are far harsher


class Queue:
    """What the site keeps in its tables, and each voter's page holds. It never sees the pictures' quality."""

    def __init__(self, club: Club, turns: NDArray[np.float64]) -> None:
        """`turns`, all below 1, is the order in which equals are dealt at first."""
        self.club, self.dealt_at = club, turns
        self.totals = [Totals(0, 0)] * club.pictures
        self.hands = [deque[int]() for _ in range(club.voters)]
        self.dealt = np.zeros((club.voters, club.pictures), bool)
        self.votes = self.deals = 0
        self._aim(policy.FIRST_CUT)

    def next_picture(self, voter: int) -> int:
        if not self.hands[voter]:
            self._top_up(voter)
        return self.hands[voter][0]

    def vote(self, voter: int, value: int) -> None:
        picture = self.hands[voter].popleft()
        votes, points = self.totals[picture]
        self.totals[picture] = Totals(votes + 1, points + value)
        self.ranks[picture] = policy.rank(self.totals[picture], YES_NO, self.club.minimum, self.cut)
        self._top_up(voter)
        self.votes += 1
        if self.votes % policy.VOTES_BETWEEN_AIMS == 0:
            self._aim(policy.find_cut(Counter(self.totals), YES_NO, self.club.seats))

    def _top_up(self, voter: int) -> None:
        hand, dealt = self.hands[voter], self.dealt[voter]
        self.deals += 1
        while len(hand) < policy.BATCH and not dealt.all():
            ranks = np.where(dealt, np.inf, self.ranks)
            picture = int(np.where(ranks == ranks.min(), self.dealt_at, np.inf).argmin())
            hand.append(picture)
            dealt[picture], self.dealt_at[picture] = True, self.deals

    def _aim(self, cut: float) -> None:
        ranks = {totals: policy.rank(totals, YES_NO, self.club.minimum, cut) for totals in set(self.totals)}
        self.cut = cut
        self.ranks = np.array([ranks[totals] for totals in self.totals], float)


@dataclass(frozen=True)
class Simulated:
    quality: NDArray[np.float64]
    yeses: NDArray[np.bool_]  # what each voter would say of each picture
    totals: list[Totals]


def hold_round(club: Club, rng: np.random.Generator) -> Simulated:
    quality, harshness = rng.normal(size=club.pictures), UNEVEN_HARSHNESS if club.uneven else HARSHNESS
    tastes = rng.normal(size=(club.voters, club.pictures)) - rng.normal(0, harshness, (club.voters, 1))
    yeses, queue = quality + tastes > bar(harshness), Queue(club, rng.random(club.pictures))
    for voter in _voters_vote_by_vote(club, rng):
        queue.vote(voter, int(yeses[voter, queue.next_picture(voter)]))
    return Simulated(quality, yeses, queue.totals)


def share_found(round: Simulated, seats: int) -> float:
    """Of the truly best. Tied pictures count by their chance of a seat."""
    chosen = by_score({str(picture): totals for picture, totals in enumerate(round.totals)}, YES_NO, Fraction(), seats)
    best = {str(picture) for picture in np.argsort(-round.quality)[:seats]}
    chance = (seats - len(chosen.winners)) / len(chosen.tied) if chosen.tied else 0
    return (len(chosen.winners & best) + chance * len(chosen.tied & best)) / len(best)


def _voters_vote_by_vote(club: Club, rng: np.random.Generator) -> Iterator[int]:
    zeal = rng.exponential(size=club.voters) if club.uneven else np.ones(club.voters)
    left = np.minimum(np.rint(club.votes_each * zeal / zeal.mean()), club.pictures).astype(int)
    order = rng.permutation(club.voters).tolist()
    while left.any():
        for voter in order:
            votes = left[voter] if club.sittings else min(TURN, left[voter])
            left[voter] -= votes
            yield from [voter] * votes
