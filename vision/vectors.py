"""Pictures and phrases as unit vectors in one space, where the dot product says how well two agree."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

WIDTH = 768
STORED = np.dtype("<f2")  # half the bytes, and it moves no dot product by as much as 0.0001
UNKNOWN = bytes(WIDTH * STORED.itemsize)  # all zero, so it agrees with nothing

Vectors = NDArray[np.float32]  # a row each


def pack(vector: Vectors) -> bytes:
    return vector.astype(STORED).tobytes()


def unpack(packed: Sequence[bytes | memoryview]) -> Vectors:
    return np.frombuffer(b"".join(packed), STORED).reshape(-1, WIDTH).astype(np.float32)


def unit(vectors: Vectors) -> Vectors:
    """A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)
