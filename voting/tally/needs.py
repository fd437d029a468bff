"""How many votes a round needs, and what more of them could still change. The simulation checks both."""

from collections.abc import Mapping
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from voting.tally.scores import Scale, Totals

LOOKS = 4  # at each picture, before it is clear which are near the cut
PRIOR_VOTES = 3  # how strongly a picture is expected to be like the rest, before its own votes
DRAWS = 8


def votes_needed(pictures: int, voters: int, seats: int) -> int:
    """To find nine tenths of what everybody's seeing everything would: first looks, and then votes near the cut."""
    return min(round(LOOKS * pictures + 2 * sqrt(pictures * voters * min(seats, pictures))), pictures * voters)


def places_in_doubt(census: Mapping[Totals, int], scale: Scale, voters: int, seats: int, threshold: float) -> int:
    """How many places would change hands if every voter went on to judge every picture, on average over some draws."""
    if not any(totals.votes for totals in census):
        return min(seats, sum(census.values()))
    span, rng = scale.highest - scale.lowest, np.random.default_rng(0)
    votes, points = np.repeat(np.array(list(census)), list(census.values()), axis=0).T
    earned = points - scale.lowest * votes  # a mark counts as so many yeses out of `span`
    usual = float(np.clip(np.mean(earned[votes > 0] / (span * votes[votes > 0])), 0.01, 0.99))
    to_come, lots = np.maximum(voters - votes, 0), rng.random(len(votes))

    def deck(earned: NDArray[np.int64], votes: NDArray[np.int64]) -> set[int]:
        scores = (earned / span + 1) / (votes + 2)
        best = np.lexsort((lots, -scores))[:seats]
        return set(best[(scores[best] >= threshold) & (earned[best] > 0)].tolist())

    now, changes = deck(earned, votes), []
    for _draw in range(DRAWS):
        liking = rng.beta(earned + PRIOR_VOTES * usual, span * votes - earned + PRIOR_VOTES * (1 - usual))
        then = deck(earned + rng.binomial(span * to_come, liking), votes + to_come)
        changes.append(max(len(then - now), len(now - then)))
    return round(float(np.mean(changes)))
