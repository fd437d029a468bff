"""Skies and places. A place paints its distance, yields the ground to stand on, then paints its foreground."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PIL import Image

from . import figures as f
from .canvas import COARSE, Canvas, Field, as_image, enlarged, mix, slide
from .sketch import Figure, limb, moved, oval, sketch
from .subjects import branches


@dataclass(frozen=True)
class Ground:
    line: Field  # the y of the ground at each x
    echo: str = ""
    perch: complex | None = None  # where an onlooker stands, if not on the line
    afloat: bool = False
    margin: float = 0.06  # the share of the frame that a subject keeps clear of


def paint_sky(c: Canvas, disc: bool) -> None:
    light, rng, height = c.light, c.rng, c.y / c.horizon
    near_sun = np.exp(-c.distance(c.sun) / rng.uniform(130, 260))
    rays = c.noise(np.arctan2(c.y - c.sun.imag, c.x - c.sun.real) * 256 / np.pi, c.y * 0) * rng.choice([0, 0, 0.09])
    depth = 1 / (1.45 - np.minimum(height, 1.1))  # clouds crowd together towards the horizon
    across = (c.x - c.width / 2) * depth * rng.uniform(0.06, 0.2) + c.y * rng.uniform(-0.15, 0.15)
    cloud = c.noise(across, depth * rng.uniform(80, 220))
    cover = ((cloud - rng.uniform(-0.8, 1.2)) * 0.6).clip(0, 0.8) * (1.05 - height).clip(0, 1) ** 0.4
    lining = ((cloud - np.roll(cloud, -2, 0)) * 0.4 + 0.15 + near_sun).clip(0, 1) * (0.5 if light.night else 0.9)
    bands = [np.interp(height, (0, 0.55, 1), band) for band in zip(light.zenith, light.sky, light.haze, strict=True)]
    sky = as_image(np.stack(bands, -1) / 255).resize((c.x.size, c.y.size), Image.Resampling.NEAREST)
    sky.paste(mix(light.shade, light.sky, 0.4), mask=as_image(cover * 0.8))
    sky.paste(light.glow, mask=as_image(cover * lining + near_sun * (0.7 + rays)))
    c.image = enlarged(sky)
    if light.night:
        scatter(c, 150, 1.1, c.horizon * 0.8)
    if disc:
        face = 0.92 - cover * 0.8 - c.noise(c.x / 3, c.y / 3).clip(0) * (0.16 if light.night else 0)
        edge = (rng.choice([20, 28, 42, 70, 120]) - c.distance(c.sun)) / 7
        c.wash(mix(light.glow, (255, 255, 250), 0.6), edge.clip(0, 1) * face)


def scatter(c: Canvas, count: int, radius: float, depth: float, streak: float = 1) -> None:
    """Stars, snow or, with a streak, rain."""
    spots = np.linspace(-1, 1, 9)
    speck = as_image((1.2 - np.hypot(spots[:, None], spots)) * (1.6 if streak == 1 else 0.45))
    specks = [
        speck.resize((n, int(n * streak)), Image.Resampling.BOX) for n in (1, 2, 2, int(radius * 2), int(radius * 3))
    ]
    for _ in range(count):
        c.image.paste((240, 242, 245), (c.rng.randrange(c.width), int(c.rng.random() * depth)), c.rng.choice(specks))


def _skyline(c: Canvas, level: float, rise: float, span: float, rough: float = 0.4) -> Field:
    x, line = np.arange(c.width), np.full(c.width, float(level))
    for octave in range(6):
        step = span / 2**octave
        knots, at = np.array([c.rng.uniform(-1, 1) for _ in range(int(c.width / step) + 3)]), x / step + c.rng.random()
        index, part = at.astype(int), at % 1
        eased = part if rough > 0.45 else part * part * (3 - 2 * part)  # rock is angular, all else rolls
        line += (knots[index] * (1 - eased) + knots[index + 1] * eased) * rise * rough**octave
    return line


def _ridge(c: Canvas, line: Field, nearness: float, crags: float = 0.06, depth: float = 900) -> Field:
    below = c.y - line[::COARSE]
    texture = c.noise(c.x / 3 + below / 5, c.y / 2) * crags
    c.land(
        line, c.tone(nearness), c.tone(nearness * (0.45 if nearness < 0.8 else 0.8)), below / 170 + texture + 0.1, depth
    )
    return line


def _mist(c: Canvas, level: float, thickness: float) -> None:
    band = (1 - np.abs(c.y - level) / thickness).clip(0, 1) ** 2
    c.wash(c.light.haze, band * (0.5 + c.noise(c.x / 7, c.y / 1.5) * 0.2))


def _pines(c: Canvas, line: Field, count: int, size: float, nearness: float) -> None:
    clumps = [c.rng.uniform(0, c.width) for _ in range(3)]
    xs = [int(c.rng.gauss(c.rng.choice(clumps), 60)) % c.width for _ in range(count)]
    c.stamp(
        [p for x in xs for p in moved(f.PINE, complex(x, -line[x] - 3), size * c.rng.uniform(0.5, 1))], 0, 1, nearness
    )


def _grass(c: Canvas, line: Field, count: int, tall: float) -> None:
    blades: Figure = []
    for x in (c.rng.randrange(c.width) for _ in range(count)):
        root, up = complex(x, -line[x] - 3), complex(c.rng.gauss(0.2, 0.25), 1) * tall * c.rng.uniform(0.3, 1)
        tip = root + up + up.real / 2
        blades += [("", limb([root, root + up * 0.6, tip], 1 + tall / 50, 0.3))]
        blades += [("", oval(tip, tall / 60, tall / 16))] if c.rng.random() < 0.15 else []
    c.stamp(blades, 0, 1)


def _water(c: Canvas, swell: float) -> Field:
    rows = np.arange(c.height - c.horizon)
    above = np.asarray(c.image.crop((0, c.horizon - rows.size, c.width, c.horizon)))[::-1]
    c.image.paste(Image.fromarray(slide(above, c.ripples(rows) * (1 + swell * 5))), (0, c.horizon))
    near = ((c.y - c.horizon) / rows.size).clip(0, 1)
    waves = c.noise((c.x - c.width / 2) / (2 + near * 5), near**0.6 * 900)
    c.wash(c.tone(0.7), np.sign(near) * (0.16 + near * 0.3 + swell * (0.2 + waves * 0.18)))
    path = np.exp(-(((c.x - c.sun.real) / (30 + near * 130)) ** 2))
    c.wash(c.light.glow, np.sign(near) * path * (0.25 - waves * 0.4) * (0.3 + swell))
    return np.full(c.width, c.horizon + rows.size * 0.3)


def _hill(c: Canvas, rise: float, rough: float = 0.2) -> Field:
    return _skyline(c, c.horizon + (c.height - c.horizon) * 0.42, rise, 600, rough)


def sea(c: Canvas) -> Iterator[Ground]:
    line = _water(c, 1)
    end, deck = c.width * 0.26, c.horizon + (c.height - c.horizon) * 0.42
    yield Ground(line, "reflection", complex(end - 30, deck))
    piles = ";".join(f"T 5 {x} 0 {x} {c.rng.randint(40, 46)}; T 1.5 {x} 8 {x - 38} 34" for x in range(-6, -260, -38))
    c.stamp(sketch("R -300 34 0 40;" + piles), complex(end, deck + 40), 1, echo="reflection")


def shore(c: Canvas) -> Iterator[Ground]:
    _ridge(c, _skyline(c, c.horizon, 26, 400), 0.25)
    yield Ground(_water(c, 0.1), "reflection")


def lake(c: Canvas) -> Iterator[Ground]:
    _ridge(c, _skyline(c, c.horizon - 90, 80, 260, 0.5), 0.22, 0.2)
    _pines(c, _ridge(c, _skyline(c, c.horizon - 14, 18, 300), 0.42), 30, 0.5, 0.42)
    _mist(c, c.horizon, 40)
    line = _water(c, 0.2)
    yield Ground(line, "reflection", complex(c.width * 0.2, line[0] + 44), afloat=True)
    _grass(c, np.full(c.width, c.height) + np.linspace(160, -10, c.width).clip(0), 70, 130)


def field(c: Canvas) -> Iterator[Ground]:
    _ridge(c, _skyline(c, c.horizon - 10, 30, 400), 0.2, depth=80)
    hedge = _ridge(c, _skyline(c, c.horizon + 25, 20, 400), 0.4)
    trees = [p for x in c.rng.sample(range(c.width), 4) for p in branches(c.rng, complex(x, -hedge[x] - 2), 13j, 3, 5)]
    c.stamp(trees, 0, 1, 0.4)
    line = _ridge(c, _hill(c, 30), 0.92, 0.3)
    yield Ground(line + 3)
    _grass(c, line, 150, 15)
    _grass(c, np.full(c.width, c.height), 60, 110)


def dunes(c: Canvas) -> Iterator[Ground]:
    sand = mix(c.light.haze, (226, 176, 116), 0.2 if c.light.night else 0.6)
    for step in range(4):
        line = _skyline(c, c.horizon - 44 + step * 32, 52, 240 + step * 100, 0.12)
        below, slope = c.y - line[::COARSE], np.gradient(line)
        lee = slope[(c.x + below * 1.4 + np.sin(below / 22) * 18).astype(int).clip(0, c.width - 1)]
        relief = 0.62 - np.tanh(lee * 40) * 0.32 - below / 520 + c.noise(c.x / 5, c.y * 2) * 0.035
        c.land(
            line,
            c.tone(0.3 + step * 0.17),
            mix(c.light.haze, sand, 0.4 + step * 0.2),
            relief,
            900 if step == 3 else 130,
        )
    yield Ground(line + 16, "shadow")


def snow(c: Canvas) -> Iterator[Ground]:
    _pines(c, _ridge(c, _skyline(c, c.horizon - 20, 40, 300), 0.2), 24, 0.5, 0.25)
    line = _skyline(c, c.horizon + 24, 22, 500, 0.2)
    _pines(c, line, 10, 1.3, 0.5)
    drifts = 0.95 - (c.y - c.horizon) / 520 + c.noise(c.x / 9, c.y / 1.2) * 0.09
    c.land(line, c.tone(0.5), mix(c.light.haze, (244, 247, 252), 0.35 if c.light.night else 0.8), drifts)
    yield Ground(line + 40, "shadow")
    scatter(c, 320, 2.6, c.height)


def peaks(c: Canvas) -> Iterator[Ground]:
    for step in range(3):
        _ridge(
            c,
            _skyline(c, c.horizon - 70 + step * 55, 85 - step * 16, 230, 0.5),
            0.2 + step * 0.16,
            0.22,
            900 if step == 2 else 130,
        )
    _mist(c, c.horizon + 80, 90)
    yield Ground(_ridge(c, _hill(c, 46, 0.42) + 20, 0.95, 0.3) + 5)


def clouds(c: Canvas) -> Iterator[Ground]:
    def bank(level: float, size: float) -> None:
        x, line = np.arange(c.width), np.full(c.width, level + size / 2)
        for _ in range(int(2.4 * c.width / size)):
            radius, centre = size * c.rng.uniform(0.3, 1.2), c.rng.uniform(0, c.width)
            puff = radius**2 - (x - centre) ** 2
            line = np.where(puff > 0, np.minimum(line, level + size / 2 - np.sqrt(np.abs(puff)) * 0.75), line)
        below = c.y - (line + _skyline(c, 0, size / 2, 300))[::COARSE] + c.noise(c.x / 2.5, c.y / 2) * size / 7
        c.wash(c.tone(0.1 + size / 260), (below / 7).clip(0, 1) * (4 - below / size).clip(0, 1))
        c.wash(mix(c.light.glow, c.light.haze, 0.4), (below / 7).clip(0, 1) * (0.9 - below / size * 0.8))

    reach = c.height - c.horizon
    bank(c.horizon - 10, 24)
    bank(c.horizon + reach * 0.15, 42)
    yield Ground(
        np.full(c.width, c.horizon + reach * 0.42), perch=complex(c.width * 0.2, c.horizon + reach * 0.4), afloat=True
    )
    bank(c.horizon + reach * 0.44, 50)
    bank(c.horizon + reach * 0.85, 76)


def forest(c: Canvas) -> Iterator[Ground]:
    def trunks(xs: list[float], girth: float, nearness: float) -> None:
        wood: Figure = []
        for x in xs:
            lean, width = complex(c.rng.gauss(0, 0.04), 1) * c.height, girth * c.rng.uniform(0.6, 1.3)
            wood += [("", limb([x, x + lean / 2 + c.rng.gauss(0, 7), x + lean * 1.05], width, width * 0.55))]
            for _ in range(2):
                reach = complex(c.rng.choice([-1, 1]), 0.7) * (22 + girth)
                wood += branches(c.rng, x + lean * c.rng.uniform(0.55, 0.95), reach, width / 4, int(nearness * 4.5))
        c.stamp(wood, c.height * 1j, 1, nearness)

    c.wash(c.tone(0.12), 0.75 - np.exp(-c.distance(c.sun) / 260) * 0.6)
    trunks([c.rng.uniform(0, c.width) for _ in range(16)], 13, 0.26)
    _ridge(c, _skyline(c, c.horizon + 10, 24, 300), 0.28)
    trunks([c.width * (x + c.rng.uniform(-0.04, 0.04)) for x in (0.03, 0.17, 0.32, 0.86, 0.96)], 24, 0.5)
    _mist(c, c.horizon + 60, 110)
    line = _ridge(c, _hill(c, 30), 0.95, 0.3)
    yield Ground(line + 3)
    trunks([c.width * 0.09], 44, 1)  # one only: a pair at the edges would pass for a film border
    _grass(c, line, 110, 24)


def _street(c: Canvas, size: float, lit: int) -> Figure:
    x, walls, panes = -10.0, "", ""
    while x < c.width:
        wide, tall, pitch = (size * c.rng.uniform(*limits) for limits in ((1, 2), (0.6, 2), (0.2, 0.7)))
        if c.rng.random() < 0.1:  # a spire
            wide, tall, pitch = size * 0.8, size * 2.6, size * 1.7
        walls += f"P {x} -170 {x} {tall} {x + wide / 2} {tall + pitch} {x + wide} {tall} {x + wide} -170;"
        walls += f"R {x + wide * 0.7} 0 {x + wide * 0.7 + size / 7} {tall + size / 2};"
        spots = [(x + wide * a, tall - size * d) for a in (0.2, 0.45, 0.7) for d in (0.4, 0.9, 1.4)]
        panes += "".join(f"R* {a} {b} {a + size / 8} {b + size / 5};" for a, b in c.rng.sample(spots, lit))
        x += wide - 1
    return sketch(walls + panes)


def town(c: Canvas) -> Iterator[Ground]:
    roof = c.horizon + (c.height - c.horizon) * 0.55
    c.stamp(_street(c, 22, 0), (c.horizon + 10) * 1j, 1, 0.25)
    c.stamp(_street(c, 36, 2), (c.horizon + 60) * 1j, 1, 0.5)
    _mist(c, roof + 20, 110)
    yield Ground(np.full(c.width, roof))
    end = c.width * 0.84
    tiles = ";".join(f"O {x} 0 7 2.5" for x in range(0, int(end), 15))
    stack = "R 30 0 66 52; R 26 48 70 55; R 35 55 44 70; R 52 55 61 67; T 2 74 0 74 110; T 1.5 56 100 92 104;"
    skylight = "O* 0 0 15 15; T 3 -16 0 16 0; T 3 0 -16 0 16"
    c.stamp(sketch(f"P 0 1 {end} 1 {end + 150} -220 0 -220;" + stack + tiles), roof * 1j, 1)
    c.stamp(sketch(skylight), complex(c.width * c.rng.uniform(0.3, 0.7), roof + 42), 1)


def room(c: Canvas) -> Iterator[Ground]:
    w, h, c.horizon = c.width, c.height, min(c.horizon, int(c.height * 0.64))
    _ridge(c, _skyline(c, c.horizon, 30, 300), 0.25)
    yield Ground(_ridge(c, _skyline(c, h * 0.72, 10, 400), 0.5) + 8, perch=complex(w * 0.27, h * 0.8), margin=0.18)
    outside = np.maximum(np.abs(c.x - w / 2) - w * 0.36, np.abs(c.y - h * 0.43) - h * 0.37)
    c.wash(c.tone(0.97), outside / 4)
    c.wash(c.tone(0.55), (outside - 14).clip(0, 1) * np.exp(-outside.clip(0) / 70) * (0.5 + 0.06 * np.sin(c.x / 4)))
    a, b, top, bar = w * 0.14, w * 0.86, h * 0.73, h * 0.62
    frame = f"T 12 {a} 0 {a} {top} {b} {top} {b} 0; R {a - 30} -16 {b + 30} 1; T 5 {a} {bar} {b} {bar}"
    c.stamp(sketch(f"{frame}; T 5 {w / 2} {bar} {w / 2} {top}"), h * 0.8j, 1)
    vase = sketch("S -9 0 -9 0 -15 18 -5 36 -7 46 -7 46 7 46 7 46 5 36 15 18 9 0 9 0") + branches(c.rng, 40j, 26j, 2, 4)
    c.stamp(vase, complex(w * 0.74, h * 0.8), 1)
    drape = (w / 2 - np.abs(c.x - w / 2)) / (w * (0.13 + 0.11 * (1 - c.y / h / 0.7).clip(0) ** 0.7))
    folds = ((1 - drape) * 30).clip(0, 1) * (0.45 + 0.16 * np.sin(drape * 30)) * (0.4 + drape * 0.6)
    c.wash(mix(c.tone(0.3), c.light.accent, 0.4), folds)


SETTINGS = {
    p.__name__: contextmanager(p) for p in (sea, shore, lake, field, dunes, snow, peaks, clouds, forest, town, room)
}
