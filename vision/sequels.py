"""Which picture can come after which. One leads to another that makes its main trait of something in the first.

So a harbour with a small boat leads to a boat, but a boat on the open sea does not lead to a harbour. Pictures are
rows of `Traits`.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.traits import FAINT, Traits
from vision.vocabulary import Term


class Link(NamedTuple):
    picture: int
    thread: Term  # what is carried from the earlier picture to the later


def thread(traits: Traits, earlier: int, later: int) -> Term | None:
    return traits.main_term(later) if traits.strength[earlier, traits.main[later]] >= FAINT else None


def leads_to(traits: Traits, picture: int, others: Sequence[int]) -> list[Link]:
    """The best along each thread come first, so that a few of them show the different ways on."""
    links = [
        Link(other, term) for other in _closest(traits, picture, others) if (term := thread(traits, picture, other))
    ]
    taken, turn = Counter[Term](), {}
    for link in links:
        turn[link] = taken[link.thread]
        taken[link.thread] += 1
    return sorted(links, key=turn.__getitem__)


def follows(traits: Traits, picture: int, others: Sequence[int]) -> list[Link]:
    return [
        Link(other, term) for other in _closest(traits, picture, others) if (term := thread(traits, other, picture))
    ]


def dead_ends(traits: Traits, cards: Sequence[int]) -> list[int]:
    """Those that lead to no other card."""
    cards = traits.known(cards)
    mains = np.bincount(traits.main[cards], minlength=len(traits.terms))
    ways_on = (traits.strength[cards] >= FAINT) @ mains - 1  # each would lead to itself
    return [card for card, ways in zip(cards, ways_on, strict=True) if not ways]


def _closest(traits: Traits, picture: int, others: Sequence[int]) -> list[int]:
    others = [other for other in traits.known(others) if other != picture]
    theirs = traits.strength[others]
    shared = theirs @ traits.strength[picture] / np.linalg.norm(theirs, axis=1)
    return [others[index] for index in np.argsort(-shared, kind="stable")]
