"""The colour of unexposed film, as far as a scan shows it."""

import numpy as np

from darkroom.density import grey_density, to_density
from darkroom.pixels import Floats

UNEVEN_LIGHT = 0.06  # by which a rebate may seem denser than a shadow in the middle of the scan
SAME_COLOUR = 0.33  # how far the base's colour may be from that of the picture's deepest shadow, in density
# In density. An orange mask stops blue more than red, and green by a share of that difference.
MASK_DEPTH = (0.36, 1.6)
MASK_GREEN = (0.25, 0.8)


def is_orange(density: Floats) -> bool:
    _, green, blue = density - density[0]
    return bool(MASK_DEPTH[0] < blue < MASK_DEPTH[1] and MASK_GREEN[0] < green / blue < MASK_GREEN[1])


def thinnest_part(picture: Floats, share: float = 0.01) -> Floats:
    """The mean light of a picture's thinnest pixels, which on a negative are its deepest shadows."""
    pixels = picture.reshape(-1, 3)
    count = max(1, round(share * len(pixels)))
    light: Floats = pixels[np.argpartition(grey_density(pixels), count - 1)[:count]].mean(axis=0)
    return light


def measure_rebate(light: Floats, rows: slice, columns: slice) -> Floats | None:
    """The light of the clear film just outside a frame, or None if there is only holder, bare light or more picture."""
    sides = (
        light[: rows.start, columns],
        light[rows.stop :, columns],
        light[rows, : columns.start].swapaxes(0, 1),
        light[rows, columns.stop :].swapaxes(0, 1),
    )
    shadow = thinnest_part(light[rows, columns])
    found = [line for side in sides if (line := _clearest_line(side, shadow)) is not None]
    # Of two middle values the denser, since the other may be bare light.
    return sorted(found, key=lambda line: float(grey_density(line)))[len(found) // 2] if found else None


def _clearest_line(side: Floats, shadow: Floats) -> Floats | None:
    if not side.size:
        return None
    lines = np.quantile(side[:, ::2], 0.35, axis=1).astype(np.float32)  # under the half that may be sprocket holes
    thinner = to_density(shadow) - to_density(lines)
    could_be_base = (thinner.mean(axis=1) > -UNEVEN_LIGHT) & (np.ptp(thinner, axis=1) < SAME_COLOUR)
    if not could_be_base.any():
        return None
    clearest: Floats = lines[np.where(could_be_base, thinner.mean(axis=1), -1).argmax()]
    return clearest
