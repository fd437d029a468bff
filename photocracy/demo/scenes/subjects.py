"""Subjects that are grown or assembled afresh for each picture."""

from cmath import rect
from collections.abc import Callable
from math import sin, tau
from random import Random

from . import figures as f
from .sketch import Figure, bounds, limb, moved, oval, sketch


def branches(rng: Random, root: complex, reach: complex, width: float, forks: int) -> Figure:
    tip = root + reach
    wood = [("", limb([root, root + reach * complex(0.5, rng.uniform(-0.08, 0.08)), tip], width, width * 0.7))]
    for side in (-1, 1) if forks else ():
        onward = reach * rect(rng.uniform(0.64, 0.86), side * rng.uniform(0.15, 0.7))
        wood += branches(rng, tip - reach * 0.04, onward, width * 0.64, forks - 1)
    return wood


def flock(rng: Random, start: complex, way: complex, count: int, size: float) -> Figure:
    """Birds that spread and grow as they leave `start`."""
    spots = ((t, start + way * t * complex(1, rng.gauss(0, 0.2) + t / 4)) for t in (i / count for i in range(count)))
    return [p for t, at in spots for p in moved(rng.choice(f.BIRDS), at, size * (0.4 + t), rng.uniform(-30, 30))]


def crowd(figure: Figure, count: int, sway: float = 0) -> Callable[[Random], Figure]:
    """One near, and the others spiralling away from it so that none hides another."""

    def gather(rng: Random) -> Figure:
        start, middle = rng.uniform(0, tau), bounds(figure)[3] * 0.3j
        far = [(middle + rect(74 + 3 * i, start + 2.4 * i), rng.uniform(0.24, 0.5)) for i in range(count)]
        return [p for at, scale in [*far, (0j, 1)] for p in moved(figure, at, scale, rng.uniform(-sway, sway))]

    return gather


def swing(rng: Random) -> Figure:
    bough = sketch("L 3 1 0 24 12 38 30 43 48 44; T .4 30 43 34 8; T .4 35 43 39 8; R 32 7 41 8.2")
    return branches(rng, -3j, 29j, 7, 8) + bough + moved(f.CHILD, 36 + 8j, 0.22, 6)


def stag(rng: Random) -> Figure:
    crown = branches(rng, 11 + 103j, -5 + 14j, 1.5, 5) + branches(rng, 44 + 103j, 4 + 14j, 1.5, 5)
    return f.DEER + crown + [("*", oval(shape[1], 1, 1)) for _, shape in rng.sample(crown, 16)]


def ladder(rng: Random) -> Figure:
    rungs = ";".join(f"T .5 -2.6 {y} 2.6 {y}" for y in range(3, 88, 4))
    rails = sketch("T .7 -2.6 -2 -2.6 88; T .7 2.6 -2 2.6 88;" + rungs) + moved(
        f.CHILD, -3 + rng.randint(8, 15) * 4j, 0.2
    )
    return moved(f.CRESCENT, 14 + 94j, 0.3) + moved(rails, 0, 1, -10)


def angler(rng: Random) -> Figure:
    line = sketch("L 1.2 .4 10 -12 45 14 78 16; T .3 78 16 78 -62")
    star = [78 - 67j + rect(3 if i % 2 else 7, tau * i / 10 + 0.3) for i in range(10)]
    return [*f.CRESCENT, *moved(f.SITTER, -2 - 27j, 0.65), *line, ("*", star)]


def stairs(rng: Random) -> Figure:
    steps = ";".join(f"R {x - 60} {x * 0.8 - 2} {x - 53} {x * 0.8 + 0.8}" for x in range(0, 84, 4))
    step = rng.randint(6, 13) * 4
    return sketch(steps) + moved(f.DOOR, 28 + 65j, 0.28) + moved(f.TRAVELLER, complex(step - 59, step * 0.8), 0.17)


def train(rng: Random) -> Figure:
    half = sketch("S 0 62 0 62 15.2 62 15.2 62 15.2 54 15.2 54 7 51 2.4 42 2.4 42 3.4 -8 3.4 -8 -1 -8 -1 -8")
    arch = half + [(ink, [-point.conjugate() for point in shape]) for ink, shape in half]
    coach = sketch("R 0 64 19 72; R -2 65 0 66; O 4 63.5 1.6 1.6; O 15 63.5 1.6 1.6")
    panes = sketch(";".join(f"R* {x + c} 67.5 {x + c + 2.4} 70.5" for x in (2, 6, 10, 14) for c in range(-64, 0, 21)))
    engine = sketch("R 0 64 7 74; L 6 6 6 67.5 18 67.5; R 16 69 19 76; O 4 64 2.5 2.5; O 11 64 2.5 2.5; R 14 62 22 65")
    puffs = [(t, rng.uniform(0.5, 1) * (1.4 + 3 * sin(t / 6.4))) for t in range(20)]
    steam = [("~", oval(complex(17 - t * 2.6, 77 + t**0.6 * 2.4 + rng.gauss(0, 0.8)), r, r)) for t, r in puffs]
    bridge = [p for x in range(-120, 91, 30) for p in moved(arch, x)]
    return bridge + [p for x in range(-64, 0, 21) for p in moved(coach, x)] + engine + panes + steam


def tightrope(rng: Random) -> Figure:
    walker = rng.choice([f.STROLLER, f.CYCLIST, f.ELEPHANT])
    return (
        sketch("L .5 .5 -260 92 -90 68 0 58 90 68 260 92")
        + moved(walker, 58j, 0.36)
        + flock(rng, 30 + 70j, 40 + 9j, 5, 0.3)
    )


def wheel(rng: Random) -> Figure:
    seats = [56j + rect(42, tau * i / 14) for i in range(14)]
    frame = sketch("C 1 0 56 42; C .5 0 56 36; C .5 0 56 16; T 2 -22 -3 0 56 22 -3; O 0 56 3 3")
    cabin = sketch("T .4 -2.6 -5 0 0 2.6 -5; S! -4 -4 -4 -4 4 -4 4 -4 2.6 -8 -2.6 -8")
    spokes = [("", limb([56j, at], 0.4, 0.4)) for at in seats]
    bulbs = [("*", oval(56j + rect(26, tau * i / 28), 0.8, 0.8)) for i in range(28)]
    return frame + spokes + [p for at in seats for p in moved(cabin, at)] + bulbs


def island(rng: Random) -> Figure:
    rock = [-50, 2j, 50, *(complex(x, (abs(x) - 52) * rng.uniform(0.7, 0.9)) for x in range(47, -50, -3))]
    roots = [p for x in (-34, -14, 20, 36) for p in branches(rng, complex(x, abs(x) * 0.6 - 32), -10j, 1, 3)]
    return [("", rock), *roots, *branches(rng, -24 - 1j, 16j, 3.6, 7), *moved(f.HOUSE, 16 - 1j, 0.45)]


def dandelion(rng: Random) -> Figure:
    seed = sketch("T .2 0 0 0 16;" + ";".join(f"T .16 0 16 {x} {21 - abs(x) / 2}" for x in (-4, -2, 0, 2, 4)))
    head = [p for turn in range(0, 300, 6) for p in moved(seed, 72j, rng.uniform(0.6, 1.15), turn)]
    blown = [p for x in range(22, 80, 7) for p in moved(seed, complex(x, rng.uniform(66, 76 + x / 2)), 0.6, -x / 2)]
    return head + blown + sketch("L 2.2 1.2 -8 -3 -6 36 0 72; O 0 72 4 4; S -8 0 -20 18 -34 22 -34 22 -22 8")


def jellyfish(rng: Random) -> Figure:
    waves = [(x, rng.uniform(0, tau), rng.randint(16, 28)) for x in range(-21, 22, 4)]
    arms = [[complex(x + sin(t / 3 + phase) * t / 5, 70 - t * 3.4) for t in range(n)] for x, phase, n in waves]
    bell = sketch("S! -28 68 -22 90 0 100 22 90 28 68 14 68 0 66 -14 68; L* 1 1 -22 72 -16 88 0 95; O* 3 80 9 5")
    return crowd([("!", limb(arm, rng.uniform(1, 3.4), 0.3)) for arm in arms] + bell, 3, 18)(rng)


def balloons(rng: Random) -> Figure:
    spots = [17 + 135j + rect(8.5 * i**0.5, i * 2.4) for i in range(rng.randint(11, 20))]
    strings = [("", limb([17 + 66j, at], 0.2, 0.2)) for at in spots]
    return strings + f.CHILD + [("!~!"[i % 3], oval(at, 7, 8.5)) for i, at in enumerate(spots)]


def kite(rng: Random) -> Figure:
    toy = rng.choice([moved(f.FISH, 84 + 102j, 0.5, 20), moved(f.HOUSE, 78 + 98j, 0.5, -18)])
    return sketch("L .3 .3 7 27 48 54 80 101") + moved(f.CHILD, 0, 0.42) + toy


def doorway(rng: Random) -> Figure:
    return f.DOOR + flock(rng, 8 + 46j, -66 + 30j, 12, 0.45)


def own_rain(rng: Random) -> Figure:
    puffs = [
        ("", oval(complex(x + 8, 178 + r / 2), r * 1.3, r))
        for x in range(-36, 37, 8)
        for r in [rng.uniform(15, 22) - abs(x) / 3]
    ]
    drops = [complex(x, rng.uniform(132 if -24 < x < 36 else 40, 166)) for x in range(-34, 50) if x % 3]
    return puffs + [("", limb([at, at - 8j], 0.2, 0.6)) for at in drops] + f.STROLLER


def cage(rng: Random) -> Figure:
    bars = ";".join(f"L .8 .8 {x} 2 {x} 30 {x * 0.85} 52 0 66" for x in range(-24, 25, 6))
    frame = sketch("R -27 -2 27 4; T 1 -24 36 24 36; C 1.2 0 71 5; T 1 24 8 42 4 42 30 24 34; T .6 33 6 33 32;" + bars)
    return frame + flock(rng, 30 + 24j, 42 + 58j, 22, 0.5)


def clock(rng: Random) -> Figure:
    marks = [(72j + rect(a, tau * i / 12), 72j + rect(20, tau * i / 12)) for i in range(12) for a in [16]]
    hands = [(72j, 72j + rect(reach, rng.uniform(0, tau))) for reach in (11, 17)]
    case = sketch("O 0 72 25 25; P -7 -6 -3 50 3 50 7 -6; O 0 44 7 2; O 0 99 3 3; O* 0 72 22 22")
    return moved(case + [("", limb([a, b], 1.6, 0.9)) for a, b in marks + hands], 0, 1, rng.uniform(-14, 14))


def pianist(rng: Random) -> Figure:
    return f.PIANO + moved(f.SITTER, -72 + 20j, 0.85) + flock(rng, 34 + 56j, 44 + 50j, 20, 0.55)
