"""Turn a negative's densities back into the light of the scene."""

from dataclasses import dataclass

import numpy as np

from darkroom.pixels import Floats, to_linear

FLARE = 0.001
WHITE = 1.5


def to_density(encoded: Floats) -> Floats:
    return -np.log10(to_linear(encoded) + FLARE)


@dataclass(frozen=True, slots=True)
class Inversion:
    black: Floats
    span: Floats

    def to_light(self, encoded: Floats) -> Floats:
        exposure = (to_density(encoded) - self.black) / self.span
        light: Floats = (10 ** (1.8 * exposure.clip(0, 3)) - 1) / (10**1.8 - 1)
        return light


def measure(picture: Floats) -> Inversion:
    black, white = np.quantile(to_density(picture).reshape(-1, picture.shape[2]), [0.002, 0.995], axis=0)
    return Inversion(black.astype(np.float32), np.maximum(white - black, 0.2).astype(np.float32))
