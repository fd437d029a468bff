import numpy as np

from darkroom import likeness

GREY = likeness.describe(np.tile([50.0, 0, 0], (likeness.GRID, likeness.GRID, 1)))


def or_grey(descriptor: bytes) -> bytes:
    """A card without a likeness that this version can read is still a card to play."""
    return descriptor if len(descriptor) == likeness.LENGTH and descriptor[0] == likeness.VERSION else GREY
