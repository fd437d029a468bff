"""A made-up round, dealt by the site's policy and counted by its rule, in which the true order is known."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

import numpy as np

from voting.tally import policy
from voting.tally.scores import YES_NO, Totals, by_score

TURN = 10
HARSHNESS = 0.5
YES_RATE = 0.2
BAR = NormalDist(0, sqrt(1 + 1 + HARSHNESS**2)).inv_cdf(1 - YES_RATE)


def simulate(pictures: int, voters: int, votes_each: int, seats: int, minimum: int, rng: np.random.Generator) -> float:
    """The share of the truly best that the round finds. Tied pictures count by their chance of a seat."""
    quality = rng.normal(size=pictures)
    opinions = quality + rng.normal(size=(voters, pictures)) - rng.normal(0, HARSHNESS, (voters, 1))
    queue = _Queue(pictures, voters, seats, minimum, rng)
    for cast in range(0, votes_each, TURN):
        for voter in range(voters):
            for picture in queue.deal(voter, min(TURN, votes_each - cast)):
                queue.record(picture, int(opinions[voter, picture] > BAR))
    chosen = by_score({str(picture): totals for picture, totals in enumerate(queue.totals)}, YES_NO, Fraction(), seats)
    best = {str(picture) for picture in np.argsort(-quality)[:seats]}
    chance = (seats - len(chosen.winners)) / len(chosen.tied) if chosen.tied else 0
    return (len(chosen.winners & best) + chance * len(chosen.tied & best)) / len(best)


class _Queue:
    """What the site keeps in its tables. It sees votes, and never the pictures' quality."""

    def __init__(self, pictures: int, voters: int, seats: int, minimum: int, rng: np.random.Generator) -> None:
        self.seats, self.minimum = seats, minimum
        self.totals = [Totals(0, 0)] * pictures
        self.dealt = np.zeros((voters, pictures), bool)
        self.dealt_at = -rng.random(pictures)
        self.votes = 0
        self._aim(policy.FIRST_CUT)

    def deal(self, voter: int, how_many: int) -> list[int]:
        order = np.lexsort((self.dealt_at, self.ranks))
        batch = order[~self.dealt[voter, order]][:how_many]
        self.dealt[voter, batch] = True
        self.dealt_at[batch] = self.votes
        return [int(picture) for picture in batch]

    def record(self, picture: int, value: int) -> None:
        votes, points = self.totals[picture]
        self.totals[picture] = Totals(votes + 1, points + value)
        self.ranks[picture] = policy.rank(self.totals[picture], YES_NO, self.minimum, self.cut)
        self.votes += 1
        if self.votes % policy.VOTES_BETWEEN_AIMS == 0:
            self._aim(policy.find_cut(Counter(self.totals), YES_NO, self.seats))

    def _aim(self, cut: float) -> None:
        ranks = {totals: policy.rank(totals, YES_NO, self.minimum, cut) for totals in set(self.totals)}
        self.cut = cut
        self.ranks = np.array([ranks[totals] for totals in self.totals], float)
