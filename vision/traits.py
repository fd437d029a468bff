"""Pictures reduced to named traits: their subjects, their moods or, without the model, their colours.

Two pictures are never compared as a whole. That would match film, grain and scanner too, and so gather one
photographer's pictures while authors are secret. A trait is only what anybody sees at a glance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from translations import gettext_noop
from vision import vocabulary
from vision.vectors import Vectors
from vision.vocabulary import Term

PLAIN = 0.6  # the strength of a trait that one would name in describing the picture
FAINT = 0.25  # and of one that a story could pick up
AGREEMENT_FADES = vocabulary.NEARLY_AS_GOOD / (1 - PLAIN)  # so far behind the main trait, nothing is left of another
COLOUR_FADES = 16  # the same, as a distance in CIELAB

COLOURS = {
    Term(gettext_noop("dark"), ""): (14, 0, 0),
    Term(gettext_noop("grey"), ""): (46, 0, 0),
    Term(gettext_noop("light"), ""): (74, 0, 0),
    Term(gettext_noop("brown"), ""): (35, 8, 14),
    Term(gettext_noop("golden"), ""): (60, 6, 28),
    Term(gettext_noop("red"), ""): (40, 30, 16),
    Term(gettext_noop("green"), ""): (45, -14, 16),
    Term(gettext_noop("blue"), ""): (45, -2, -20),
    Term(gettext_noop("violet"), ""): (40, 15, -17),
}


@dataclass(frozen=True)
class Traits:
    terms: Sequence[Term]
    strength: NDArray[np.float32]  # a row for each picture: 1 for its main trait, down to 0; all 0 if nothing is known

    @cached_property
    def main(self) -> NDArray[np.intp]:
        return np.asarray(self.strength.argmax(axis=1))

    @cached_property
    def is_known(self) -> NDArray[np.bool_]:
        return np.asarray(self.strength.any(axis=1))

    def main_term(self, picture: int) -> Term | None:
        return self.terms[self.main[picture]] if self.is_known[picture] else None

    def known(self, pictures: Sequence[int]) -> list[int]:
        return [picture for picture in pictures if self.is_known[picture]]


def from_vectors(pictures: Vectors, terms: Sequence[Term]) -> Traits:
    """A row of zeros is a picture that is not described."""
    agreement = pictures @ vocabulary.vectors_of(terms).T
    return _relative(terms, agreement / AGREEMENT_FADES, pictures.any(axis=1))


def from_colours(means: Sequence[tuple[float, float, float] | None]) -> Traits:
    """Of each picture's mean L*, a* and b*."""
    colours = np.array([mean or (0, 0, 0) for mean in means], np.float32).reshape(-1, 1, 3)
    distances = np.linalg.norm(colours - list(COLOURS.values()), axis=2)
    return _relative(list(COLOURS), -distances / COLOUR_FADES, np.array([bool(mean) for mean in means], bool))


def _relative(terms: Sequence[Term], fit: NDArray[np.float32], is_known: np.bool_ | NDArray[np.bool_]) -> Traits:
    strength = np.maximum(1 + fit - fit.max(axis=1, keepdims=True), 0)
    return Traits(terms, (strength * np.reshape(is_known, (-1, 1))).astype(np.float32))
