"""Recognise the kind together. Files with one base lend each other their evidence, but never overrule a clear case."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from darkroom.odds import CERTAIN, DOUBTFUL, NEGATIVE, SURE
from darkroom.pixels import Floats
from darkroom.recipe import Kind
from darkroom.rolls.folder import Folder

BY_LIKENESS, BY_REBATE = 7, 12  # the most that a roll adds to a file's odds
AGAINST = 2  # and the most that it takes away


class Verdict(NamedTuple):
    kind: Kind
    otherwise: Kind | None = None  # if that is about as likely


def recognise(folder: Folder, given: Sequence[Kind | None]) -> list[Verdict]:
    clues = [file.clues for file in folder.files]
    alone = _odds([each.negative for each in clues], given, Kind.COLOUR_NEGATIVE, Kind.BW_NEGATIVE)
    is_grey = np.array([each.is_grey for each in clues])
    peers = folder.kinship * (np.equal.outer(is_grey, is_grey) | folder.same_rebate)
    # Up to 1 among negatives and down to -1 among positives, so a folder of both says nothing.
    support = _mean_of_others(np.tanh(alone / 2), peers) * np.where(folder.has_rebate, BY_REBATE, BY_LIKENESS)
    together = alone + support.clip(-AGAINST, None)
    is_negative = np.maximum(alone, together) > NEGATIVE

    colour = _odds([each.colour for each in clues], given, Kind.COLOUR_NEGATIVE)
    voters = folder.kinship * is_negative
    colour += BY_LIKENESS * _mean_of_others(np.tanh(colour), voters)

    def verdict(file: int) -> Verdict:
        film = Kind.COLOUR_NEGATIVE if colour[file] > 0 else Kind.BW_NEGATIVE
        if is_negative[file]:
            return Verdict(film, None if together[file] > SURE else Kind.POSITIVE)
        return Verdict(Kind.POSITIVE, film if together[file] > DOUBTFUL else None)

    return [Verdict(kind) if kind else verdict(file) for file, kind in enumerate(given)]


def _odds(found: Sequence[float], given: Sequence[Kind | None], *in_favour: Kind) -> Floats:
    said = [CERTAIN if kind in in_favour else -CERTAIN for kind in given]
    return np.where([kind is None for kind in given], found, said).astype(float)


def _mean_of_others(values: Floats, peers: Floats) -> Floats:
    """Drawn towards 0 where they are few."""
    others = peers * (1 - np.eye(len(values)))
    mean: Floats = others @ values / (np.count_nonzero(others, axis=1) + 2)
    return mean
