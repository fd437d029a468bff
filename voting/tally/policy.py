"""Which picture needs a vote most. The site stores each picture's rank, and deals from an index on it."""

from collections.abc import Mapping
from math import sqrt

from voting.tally.scores import Scale, Totals

FIRST_CUT = 0.5
VOTES_BETWEEN_AIMS = 200
MARGIN = 0.1  # keeps a picture that sits right on the cut from taking every vote
BATCH = 10  # the pictures that a voter's page holds
LARGEST_RESERVE = 60  # those that it keeps besides, for want of a connection


def rank(totals: Totals, scale: Scale, minimum: int, cut: float) -> float:
    """Lowest is dealt first: the least seen, up to the minimum; then the fewest standard errors from the cut."""
    if totals.votes < minimum:
        return totals.votes - minimum
    return (abs(float(scale.score(totals)) - cut) + MARGIN) * sqrt(totals.votes + 3)


def find_cut(census: Mapping[Totals, int], scale: Scale, seats: int) -> float:
    """The score of the last picture that would get a seat now. The census counts the pictures with each total."""
    cut = FIRST_CUT
    for totals in sorted(census, key=scale.score, reverse=True):
        cut = float(scale.score(totals))
        seats -= census[totals]
        if seats <= 0:
            break
    return cut
