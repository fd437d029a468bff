"""What the frames of one roll share: a film base and three contrasts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from darkroom import inversion
from darkroom.balance import Balance
from darkroom.pixels import Floats
from darkroom.rolls.samples import Sample


def balance_alone(sample: Sample, channel: int | None, base: Floats | None = None) -> Balance:
    used = slice(None) if channel is None else slice(channel, channel + 1)
    known = sample.rebate if base is None else base
    light = None if known is None else 10 ** -known[used] - 0.002
    balance = inversion.measure(10 ** -sample.density[..., used] - 0.002, light, base is not None)
    return replace(balance, channel=channel)


def balance_together(samples: Sequence[Sample]) -> list[Balance]:
    alone = [balance_alone(sample, None) for sample in samples]
    if len(alone) == 1:
        return alone
    contrasts = np.median([np.divide(each.span, np.mean(each.span)) for each in alone], axis=0)
    return [replace(each, span=tuple((contrasts * np.mean(each.span)).tolist()), is_from_roll=True) for each in alone]


def best_channel(sample: Sample) -> int:
    """Green is the sharpest and least noisy, unless the lamp has hardly any."""
    brightness = (10**-sample.density).mean(axis=(0, 1))
    return 1 if brightness[1] > brightness.max() / 4 else int(brightness.argmax())
