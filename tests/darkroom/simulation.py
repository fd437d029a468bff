"""Negatives made from known pictures, by a model of film and scanner that shares no code with the darkroom."""

from dataclasses import dataclass, replace

import numpy as np
import pyvips
from PIL import Image, ImageDraw, ImageFilter


def decode(value):
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def encode(light):
    light = light.clip(0, 1)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def scene(seed, size=(450, 300)):
    """A made-up photograph: sky, ground and things of all colours, lit unevenly, with some shadow and some glare."""
    random = np.random.default_rng(seed)
    width, height = size
    picture = Image.new("RGB", size, tuple(random.integers((130, 160, 190), (190, 210, 250))))
    draw = ImageDraw.Draw(picture)
    skyline = [(x, height * random.uniform(0.25, 0.5)) for x in np.linspace(0, width, 9)]
    draw.polygon([*skyline, (width, height), (0, height)], tuple(random.integers((80, 80, 50), (140, 130, 100))))
    for grey in np.linspace(12, 245, 40)[random.permutation(40)]:
        colour = (grey * (1 + random.normal(0, 0.3, 3) * (1 - grey / 255))).clip(0, 255).astype(int)
        x, y, across, down = random.uniform((0, 0.15, 0.02, 0.02), (1, 1, 0.16, 0.2)) * (size * 2)
        (draw.ellipse if random.random() < 0.7 else draw.rectangle)((x - across, y - down, x, y), tuple(colour))
    shade = Image.fromarray(random.uniform(0.8, 1.05, (20, 30)).astype(np.float32)).resize(size, Image.BICUBIC)
    blurred = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.8))) / 255
    return (blurred * np.asarray(shade)[..., None]).clip(0, 1)


@dataclass(frozen=True)
class Setup:
    """A film, and how it lay on the scanner. Lengths are shares of the frame's height."""

    base: tuple = (0.62, 0.3, 0.16)  # what unexposed film lets through
    contrast: tuple = (0.55, 0.6, 0.68)
    toe: float = 0.01  # the light, relative to white, below which the film hardly responds
    lamp: tuple = (0.95, 0.95, 0.95)
    rebate: float = 0.23  # above and below the frame
    gap: float = 0.08
    holes: bool = True
    neighbours: float = 0  # how much shows of the frames on either side
    surround: float = 0.06
    holder: bool = False  # the surround is opaque rather than bare light
    tilt: float = 0  # degrees anticlockwise
    vignette: float = 0
    grain: float = 0.008
    linear: bool = False  # 16 linear bits rather than 8 of sRGB
    upright: bool = False


BLACK_AND_WHITE = Setup(base=(0.55, 0.55, 0.55), contrast=(0.7, 0.7, 0.7))
BORDERLESS = {"rebate": 0, "gap": 0, "holes": False, "surround": 0, "neighbours": 0, "tilt": 0}


def any_setup(seed, **fixed):
    random = np.random.default_rng(seed)
    red = random.uniform(0.45, 0.8)
    green = red * random.uniform(0.38, 0.62)
    setup = Setup(
        base=(red, green, green * random.uniform(0.4, 0.7)),
        contrast=tuple(random.uniform(0.5, 0.7) * random.uniform(0.85, 1.15, 3)),
        toe=10 ** random.uniform(-2.5, -1.6),
        gap=random.uniform(0.05, 0.1),
        neighbours=random.choice([0, 0, 0.1, 0.3]),
        surround=random.choice([0, 0.05, 0.2]),
        holder=random.random() < 0.5,
        tilt=random.choice([0, random.uniform(-3, 3)]),
        vignette=random.uniform(0, 0.12),
        linear=seed % 2 == 1,
        upright=random.random() < 0.25,
    )
    return replace(setup, **fixed)


def expose(picture, setup):
    light = decode(picture)
    if len(set(setup.base)) == 1:
        light = (light @ [0.3, 0.55, 0.15])[..., None]
    return np.multiply(setup.base, (1 + light / setup.toe) ** -np.array(setup.contrast))


def scan_negative(path, pictures, setup):
    """Write the scan of a strip as a TIFF, and return each frame's left, top, right and bottom once straightened."""
    height, width = pictures[0].shape[:2]
    rebate, gap, beside, surround = (
        round(share * height) for share in (setup.rebate, setup.gap, setup.neighbours, setup.surround)
    )
    film = np.full((height + 2 * rebate, len(pictures) * (width + gap) + gap + 2 * beside, 3), setup.base)
    lefts = [beside + gap + index * (width + gap) for index in range(len(pictures))]
    for left, picture in zip(lefts, pictures, strict=True):
        film[rebate : rebate + height, left : left + width] = expose(picture, setup)
    if beside:
        other = expose(pictures[0][::-1], setup)
        film[rebate : rebate + height, :beside], film[rebate : rebate + height, -beside:] = (
            other[:, -beside:],
            other[:, :beside],
        )
    if setup.holes:
        _perforate(film, height, rebate)
    light = _lay_on_scanner(film, surround, setup)
    frames = np.array([(left, rebate, left + width, rebate + height) for left in lefts]) + surround
    frames = frames / (light.shape[1::-1] * 2)
    if setup.upright:
        light, frames = light.swapaxes(0, 1), frames[:, [1, 0, 3, 2]]
    samples = (
        (light.clip(0, 1) * 65535).astype(np.uint16) if setup.linear else (encode(light) * 255).round().astype(np.uint8)
    )
    pyvips.Image.new_from_array(samples, interpretation="rgb16" if setup.linear else "srgb").tiffsave(str(path))
    return frames


def _perforate(film, height, rebate):
    millimetre = height / 24
    along = np.arange(film.shape[1]) / millimetre
    for top in (rebate - 3.5 * millimetre, rebate + height + 0.7 * millimetre):
        film[round(top) : round(top + 2.8 * millimetre), (along + 3) % 4.75 < 2] = 1
    film[-round(1.6 * millimetre) :, np.sin(along * 5) * np.sin(along * 1.7) > 0.1] *= 0.25  # the bar code


def _lay_on_scanner(film, surround, setup):
    outside = 0.002 if setup.holder else 1
    bed = np.pad(film, ((surround, surround), (surround, surround), (0, 0)), constant_values=outside).astype(np.float32)
    planes = [Image.fromarray(bed[..., channel]) for channel in range(3)]
    light = np.dstack([plane.rotate(setup.tilt, Image.BILINEAR, fillcolor=outside) for plane in planes])
    down, across = np.ogrid[-1 : 1 : light.shape[0] * 1j, -1 : 1 : light.shape[1] * 1j]
    falloff = 1 - setup.vignette * (down**2 + across**2)[..., None] / 2
    grain = 10 ** np.random.default_rng(0).normal(0, setup.grain, light.shape)
    return light * falloff * grain * setup.lamp


def to_lab(picture, size=(96, 64)):
    small = Image.fromarray((picture * 255).round().astype(np.uint8)).resize(size, Image.BOX)
    return pyvips.Image.new_from_array(np.asarray(small), interpretation="srgb").colourspace("lab").numpy()


def compare(picture, source):
    """The correlation of lightness, and the mean distance in a*b*."""
    one, other = to_lab(picture), to_lab(source)
    correlation = np.corrcoef(one[..., 0].ravel(), other[..., 0].ravel())[0, 1]
    return correlation, np.linalg.norm(one[..., 1:] - other[..., 1:], axis=2).mean()


def frame_error(crop, frame):
    """The worst edge's distance from the true one, as a share of the frame's size that way."""
    left, top, width, height = crop or (0, 0, 1, 1)
    return np.abs((np.array([left, top, left + width, top + height]) - frame) / np.tile(frame[2:] - frame[:2], 2)).max()
