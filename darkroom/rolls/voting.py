"""Recognise the kind together. Files with one base lend each other their evidence, but never overrule a clear case."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from darkroom.odds import CERTAIN, DOUBTFUL, NEGATIVE, SURE
from darkroom.pixels import Floats, Mask
from darkroom.recipe import Kind
from darkroom.rolls.folder import Folder

BY_SOURCE, BY_LOOK, BY_SHADOWS, BY_REBATE = 3, 5, 6, 10  # the most that a roll adds to a file's odds
AGAINST = 2  # and the most that it takes away
INVERTED = 0.25  # from -1 where every file looks like a photograph, to 1 where every inverse does


class Verdict(NamedTuple):
    kind: Kind
    otherwise: Kind | None = None  # if that is about as likely


def recognise(folder: Folder, given: Sequence[Kind | None]) -> list[Verdict]:
    clues = [file.clues for file in folder.files]
    is_grey, inverse = np.array([each.is_grey for each in clues]), np.array([each.inverse for each in clues])
    look_alike = np.equal.outer(is_grey, is_grey) | folder.same_rebate
    batch = folder.same_source & look_alike

    alone = _odds([each.negative for each in clues], given, Kind.COLOUR_NEGATIVE, Kind.BW_NEGATIVE)
    votes = np.tanh(alone / 2)  # from -1 for a positive to 1 for a negative, so a folder of both says nothing
    by_base = _mean_of_others(votes, folder.kinship * look_alike) * np.where(folder.has_rebate, BY_REBATE, BY_SHADOWS)
    by_source = _mean_of_others(votes, batch) * BY_SOURCE
    by_look = _mean_of_others(np.tanh(inverse), batch).clip(0, None) * (inverse > 0) * BY_LOOK
    together = alone + (by_base + by_source).clip(-AGAINST, None) + by_look
    is_negative = np.maximum(alone, together) > NEGATIVE
    # Negatives whose tones a scanner has stretched look like slides of the night, and only their owner can tell.
    is_stretched = _mean_of_others(np.tanh(inverse), batch & ~is_negative & ~np.array(given, bool)) > INVERTED
    is_doubted = (together > DOUBTFUL) | is_stretched

    colour = _odds([each.colour for each in clues], given, Kind.COLOUR_NEGATIVE)
    colour += BY_SHADOWS * _mean_of_others(np.tanh(colour), folder.kinship * is_negative)

    def verdict(file: int) -> Verdict:
        film = Kind.COLOUR_NEGATIVE if colour[file] > 0 else Kind.BW_NEGATIVE
        if is_negative[file]:
            return Verdict(film, None if together[file] > SURE else Kind.POSITIVE)
        return Verdict(Kind.POSITIVE, film if is_doubted[file] else None)

    return [Verdict(kind) if kind else verdict(file) for file, kind in enumerate(given)]


def _odds(found: Sequence[float], given: Sequence[Kind | None], *in_favour: Kind) -> Floats:
    said = [CERTAIN if kind in in_favour else -CERTAIN for kind in given]
    return np.where([kind is None for kind in given], found, said).astype(float)


def _mean_of_others(values: Floats, peers: Floats | Mask) -> Floats:
    """Drawn towards 0 where they are few."""
    others = peers * (1 - np.eye(len(values)))
    mean: Floats = others @ values / (np.count_nonzero(others, axis=1) + 2)
    return mean
