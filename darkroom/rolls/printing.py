"""Choose a frame's black, white and brightness. Its colour is the roll's, and is not touched."""

from collections.abc import Sequence

import numpy as np

from darkroom.balance import Balance
from darkroom.pixels import Floats
from darkroom.rolls.colour import Emulsion, find_bases, measure_emulsion, white_of
from darkroom.rolls.samples import FLARE, Densities

BLACK = 0.003  # the quantile that is taken for it
HAZE = 0.25  # the share of the light in the deepest shadow that is taken away
SHORTEST_RANGE = 0.6  # decades; a flatter frame is printed flat, not stretched until only grain shows
PAPER_WHITE = 0.85
MID_TONE = 0.18
# How far a frame is brought to these two: only part of the way, so that night stays dark and snow light.
TO_WHITE, TO_MID_TONE = 0.5, 0.15
GAINS = (0.3, 1.8)


def balance_frames(frames: Sequence[Densities], haze: float = HAZE) -> list[Balance]:
    """Of one roll, in one channel or three."""
    bases = find_bases(frames)
    emulsion = measure_emulsion([frame.pixels - base for frame, base in zip(frames, bases, strict=True)])
    return [balance_frame(frame.pixels, base, emulsion, haze) for frame, base in zip(frames, bases, strict=True)]


def balance_frame(pixels: Floats, base: Floats, emulsion: Emulsion, haze: float) -> Balance:
    decades = (pixels - base) / emulsion.contrasts
    shadow = max(0, float(np.quantile(decades.min(axis=1), BLACK)))
    black = float(np.log10(1 + haze * (10**shadow - 1)))
    white = float(np.clip(white_of(decades) - black, SHORTEST_RANGE, 5))
    light = ((10 ** (decades - black).clip(0, white) - 1) / (10**white - 1)).mean(axis=1)
    tone = float(np.mean(light**0.45)) ** (1 / 0.45) + 1e-4
    own = PAPER_WHITE ** (1 - TO_MID_TONE) * (MID_TONE / tone) ** TO_MID_TONE
    as_the_roll = PAPER_WHITE * 10 ** min(0, black + white - emulsion.white)  # a thin frame stays somewhat dark
    return Balance(
        black=tuple((base + black * emulsion.contrasts).clip(-10, 10).tolist()),
        span=tuple((white * emulsion.contrasts).tolist()),
        decades=white,
        gain=float(np.clip(own**TO_WHITE * as_the_roll ** (1 - TO_WHITE), *GAINS)),
        flare=FLARE,
        roll_white=emulsion.white - black,
    )


def best_channel(frames: Sequence[Densities]) -> int:
    """For black-and-white. Green is the sharpest and least noisy, unless the lamp has hardly any."""
    brightness = np.mean([(10**-frame.pixels).mean(axis=0) for frame in frames], axis=0)
    return 1 if brightness[1] > brightness.max() / 4 else int(brightness.argmax())
