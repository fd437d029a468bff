"""Whole rolls of negatives made from known pictures, and how near the darkroom comes to those."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from darkroom.operations import Layer, preview
from darkroom.rolls import develop_together, survey_file
from tests.darkroom.files import opened, save
from tests.darkroom.simulation import compare, decode, encode, scene


@dataclass(frozen=True)
class Roll:
    """A film and a scanner. Lengths are shares of the frame's height."""

    base: tuple = (0.62, 0.3, 0.16)
    contrast: tuple = (0.55, 0.6, 0.68)
    toe: float = 0.006
    speeds: tuple = (1, 1, 1)  # of the three layers, in the roll's light
    shoulder: float = 0  # how early dense parts flatten
    rebate: float = 0.07
    exposures: float = 0  # stops either way by which the scanner exposes each frame
    balances: float = 0  # and each channel of it

    @property
    def is_silver(self):
        return len(set(self.contrast)) == 1


def any_roll(seed, **fixed):
    random = np.random.default_rng(seed)
    chosen = {
        "base": tuple(np.cumprod(random.uniform((0.45, 0.35, 0.4), (0.8, 0.62, 0.7)))),
        "contrast": tuple(random.uniform(0.48, 0.7) * random.uniform(0.87, 1.13, 3)),
        "toe": 10 ** random.uniform(-2.6, -1.7),
        "speeds": tuple(2 ** random.uniform(-0.15, 0.15, 3)),
        "shoulder": random.uniform(0, 0.2),
    }
    return Roll(**chosen | fixed)


def scan_frame(picture, roll, random):
    """The negative of a picture that was exposed up to a stop too much or too little, as sRGB values."""
    light = decode(picture) * roll.speeds * 2 ** random.uniform(-1, 1)
    if roll.is_silver:
        light = light @ [[0.3], [0.55], [0.15]]
    light = np.pad(light / (1 + roll.shoulder * light), [(round(roll.rebate * len(light)),) * 2] * 2 + [(0, 0)])
    film = roll.base * (1 + light / roll.toe) ** -np.array(roll.contrast)
    lamp = 2 ** (random.uniform(-roll.exposures, roll.exposures) + random.uniform(-roll.balances, roll.balances, 3))
    lamp = lamp / max(1, (lamp * roll.base).max() / 0.95)
    return encode(film * lamp * 10 ** random.normal(0, 0.006, light.shape))


def scan_roll(folder, pictures, roll, name="frame"):
    random = np.random.default_rng(len(pictures))
    paths = [folder / f"{name}-{number:02}.jpg" for number in range(len(pictures))]
    return [save(path, scan_frame(each, roll, random), quality=92) for path, each in zip(paths, pictures, strict=True)]


def source(path, size=(360, 240)):
    return np.asarray(ImageOps.fit(Image.open(path).convert("RGB"), size, Image.BOX)) / 255


def judge_files(paths):
    return develop_together([survey_file(path) for path in paths])


def printed(path, recipe):
    return opened(preview([Layer(path, recipe)], size=300))


def colour_errors(paths, recipes, pictures):
    return [
        compare(printed(path, recipe), each)[1] for path, recipe, each in zip(paths, recipes, pictures, strict=True)
    ]


def meadow(size=(300, 200)):
    """Nothing in it is white or grey."""
    return scene(40, size).mean(axis=2, keepdims=True) * (0.6, 0.8, 0.35)
