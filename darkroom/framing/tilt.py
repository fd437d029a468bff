"""How far a scan must be rotated for its long straight edges to lie level."""

import numpy as np

from darkroom.pixels import Floats, Mask, rotate_about, to_array, to_image

STEEPEST = 8  # degrees
FAINTEST_EDGE, FULL_EDGE = 0.02, 0.12  # in density; capped, so that an edge counts by its length and not its contrast
MOST_POINTS = 5000
SMOOTHING = np.bartlett(11)

Points = tuple[Floats, Floats, Floats]  # position along an edge, position across it, and signed strength


def measure_tilt(density: Floats, where: Mask | None = None) -> float:
    """Degrees clockwise: the rotation at which edges pile up most sharply in rows and in columns."""
    where = np.ones(density.shape, bool) if where is None else where
    level, upright = _edge_points(density, where), _edge_points(density.T, where.T)

    def sharpest(angles: Floats) -> float:
        nearest_first = sorted(map(float, angles), key=abs)  # so that a tie goes to the smaller rotation
        return max(nearest_first, key=lambda angle: _sharpness(level, angle) + _sharpness(upright, -angle))

    rough = sharpest(np.arange(-STEEPEST, STEEPEST + 0.1, 0.5))
    return round(sharpest(rough + np.arange(-4, 5) * 0.075), 2)


def rotate(light: Floats, degrees: float) -> Floats:
    """Clockwise, about the centre."""
    if not degrees:
        return light
    image = to_image(light)
    centre = ((image.width - 1) / 2, (image.height - 1) / 2)
    return to_array(rotate_about(image, degrees, centre, centre, (image.width, image.height), for_measuring=True))


def _edge_points(density: Floats, where: Mask) -> Points:
    step = density[2:] - density[:-2]
    across, along = np.nonzero((np.abs(step) > FAINTEST_EDGE) & where[1:-1])
    keep = slice(None, None, len(across) // MOST_POINTS + 1)
    across, along = across[keep], along[keep]
    return along.astype(float), across.astype(float), step[across, along].clip(-FULL_EDGE, FULL_EDGE)


def _sharpness(points: Points, degrees: float) -> float:
    along, across, strength = points
    if not len(along):
        return 0
    position = across + along * np.tan(np.radians(degrees))
    # Quarter-pixel bins, smoothed: with whole ones, no rotation at all would always look sharpest.
    profile = np.bincount(((position - position.min()) * 4).astype(int), strength)
    return float(np.square(np.convolve(profile, SMOOTHING)).sum())
