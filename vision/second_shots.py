"""Pictures of one scene, taken a moment or a step apart."""

from collections.abc import Sequence

import numpy as np

from vision import vectors

SAME_SCENE = 0.93  # different scenes of one kind, such as two steelworks, agree up to about 0.89
BATCH = 256


def pairs(packed: Sequence[bytes], done: int = 0) -> list[tuple[int, int]]:
    """For each picture after the first `done`, the indices of the earlier one most like it and of itself, if alike."""
    pictures, found = vectors.unpack(packed), []
    for start in range(done, len(pictures), BATCH):
        agreement = np.tril(pictures[start : start + BATCH] @ pictures[: start + BATCH].T, start - 1)
        alike = np.flatnonzero(agreement.max(axis=1) >= SAME_SCENE)
        found += [(int(agreement[row].argmax()), start + int(row)) for row in alike]
    return found
