"""The picture being painted: its light, and the few brushes that everything is painted with."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .sketch import Figure, bounds

Field = NDArray[np.floating]
Colour = tuple[int, ...]
COARSE = 4  # whatever is soft is computed at a quarter of the size
SAMPLES = 3  # Pillow's polygons have hard edges, so they are drawn larger and reduced


@dataclass(frozen=True)
class Light:
    zenith: Colour
    sky: Colour
    haze: Colour
    glow: Colour
    shade: Colour
    ink: Colour
    accent: Colour

    @property
    def night(self) -> bool:
        return sum(self.zenith) < 130


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b, strict=True))


def as_image(values: Field) -> Image.Image:
    return Image.fromarray((values * 255).clip(0, 255).astype(np.uint8))


def enlarged(coarse: Image.Image) -> Image.Image:
    """Smooth half of the way and repeat pixels for the rest: it is much quicker, and the grain hides it."""
    half = coarse.resize((coarse.width * COARSE // 2, coarse.height * COARSE // 2), Image.Resampling.BILINEAR)
    return half.resize((half.width * 2, half.height * 2), Image.Resampling.NEAREST)


@cache
def _noise() -> Field:
    """A seamless cloudy texture, shared by every picture because making one is slow."""
    frequency = np.hypot(np.fft.fftfreq(512)[:, None], np.fft.rfftfreq(512)) + 0.012
    texture = np.fft.irfft2(np.fft.rfft2(np.random.default_rng(0).normal(size=(512, 512))) / frequency**1.7)
    return np.asarray((texture - texture.mean()) / texture.std(), np.float32)


class Canvas:
    def __init__(self, size: tuple[int, int], light: Light, rng: Random) -> None:
        self.image, self.light, self.rng = Image.new("RGB", size), light, rng
        self.width, self.height = size
        self.horizon = int(self.height * rng.uniform(0.6, 0.76))
        self.sun = complex(self.width * rng.uniform(0.25, 0.8), self.horizon * rng.uniform(0.35, 0.8))
        self.x = np.arange(0, self.width, COARSE, dtype=np.float32)[None, :]
        self.y = np.arange(0, self.height, COARSE, dtype=np.float32)[:, None]

    def tone(self, nearness: float) -> Colour:
        """The colour of land, from 0 (lost in the haze) to 1 (at our feet)."""
        if nearness < 0.55:
            return mix(self.light.haze, self.light.shade, nearness / 0.55)
        return mix(self.light.shade, self.light.ink, (nearness - 0.55) / 0.45)

    def noise(self, x: Field, y: Field) -> Field:
        across, down = (x + self.rng.randrange(512)).astype(np.int32), (y + self.rng.randrange(512)).astype(np.int32)
        return _noise().take((down & 511) * 512 + (across & 511))

    def distance(self, point: complex) -> Field:
        return np.asarray(np.sqrt((self.x - point.real) ** 2 + (self.y - point.imag) ** 2))

    def wash(self, colour: Colour, amount: Field) -> None:
        """Lay colour on softly, as thickly as the coarse field `amount` says."""
        coarse = as_image(np.broadcast_to(amount, (self.y.size, self.x.size)))
        if box := coarse.getbbox():
            self.image.paste(colour, (box[0] * COARSE, box[1] * COARSE), enlarged(coarse.crop(box)))

    def land(self, skyline: Field, colour: Colour, lit: Colour, relief: Field, depth: float = 900) -> None:
        """Fill `depth` below a skyline, shading from `colour` to `lit` by the coarse field `relief`."""
        top = int(np.clip(skyline.min(), 0, self.height - 8)) // COARSE * COARSE
        bottom = int(np.clip(skyline.max() + depth, top + 8, self.height)) // COARSE * COARSE
        rows = np.arange(top, bottom, dtype=np.float32)[:, None]
        fill = enlarged(as_image(relief[top // COARSE : bottom // COARSE]))
        fill.putpalette(np.linspace(colour, lit, 256).astype(np.uint8).tobytes())
        self.image.paste(fill.convert("RGB"), (0, top), as_image(rows - skyline.astype(np.float32)))

    def stamp(self, figure: Figure, at: complex, scale: float, nearness: float = 1, echo: str = "") -> None:
        """Paint a figure standing at a pixel; `echo` adds its "reflection" or its "shadow"."""
        dark, lamp = self.tone(nearness), mix(self.light.glow, (255, 240, 196), 0.8)
        pale = mix(self.light.glow, self.light.shade, 0.22)
        inks = {"": dark, "!": mix(dark, self.light.accent, nearness * 0.9), "~": pale, "*": lamp, ">": lamp}
        for ink, group in groupby(figure, key=lambda stroke: stroke[0]):
            strokes = list(group)
            if ink == ">":
                self._beam(*(at + point.conjugate() * scale for point in strokes[0][1]))
                continue
            mask, left, top = self._mask(strokes, at, scale)
            if echo and top < at.imag:
                spills = ink == "*" and top + mask.height > at.imag - 20  # light from a doorway
                cast = inks[ink] if echo == "reflection" or spills else self.tone(0.8)
                self._echo(mask, left, top, int(at.imag), cast, echo == "reflection")
            if ink == "*":
                self._bloom(mask, left, top)
            elif scale > 1.5 or ink:  # a rim of light on dark things, and of shade on pale ones
                side = 1 if left + mask.width / 2 < self.sun.real else -1
                rim, offset = (mix(inks[ink], dark, 0.6), -1) if ink else (mix(self.light.glow, dark, 0.3), 1)
                self.image.paste(rim, (left + side * offset, top - offset), mask)
            self.image.paste(inks[ink], (left, top), mask)
            if ink != "*" and scale > 1.5:
                shade = dark if ink else self.tone(nearness - 0.4)
                self.image.paste(shade, (left, top), ImageChops.multiply(mask, self._modelling(mask)))

    def _beam(self, source: complex, one: complex, other: complex) -> None:
        axis = (one + other) / 2 - source
        along = (self.x + self.y * 1j - source) / axis
        within = 1 - np.abs(np.angle(along) / np.angle((one - source) / axis)) ** 2
        self.wash((255, 240, 200), within.clip(0) * (1.1 - np.abs(along)).clip(0) * 0.65)

    def _mask(self, figure: Figure, at: complex, scale: float) -> tuple[Image.Image, int, int]:
        x0, y0, x1, y1 = bounds(figure)
        left, top = max(0, int(at.real + x0 * scale) - 1), max(0, int(at.imag - y1 * scale) - 1)
        right, bottom = min(self.width, int(at.real + x1 * scale) + 2), min(self.height, int(at.imag - y0 * scale) + 2)
        samples = SAMPLES if (right - left) * (bottom - top) < 60_000 else 2
        mask = Image.new("L", (max(1, right - left) * samples, max(1, bottom - top) * samples))
        pen, origin, zoom = ImageDraw.Draw(mask), (at - complex(left, top)) * samples, scale * samples
        for _, shape in figure:
            pen.polygon([(origin.real + p.real * zoom, origin.imag - p.imag * zoom) for p in shape], 255)
        return mask.reduce(samples), left, top

    def _modelling(self, mask: Image.Image) -> Image.Image:
        """Shade that gathers low down and to one side, so that flat colour looks round."""
        x = np.linspace(1, 0, mask.width // COARSE + 1)[None, :]
        y = np.linspace(0, 1, mask.height // COARSE + 1)[:, None]
        shade = x * x * 0.26 + y * y * 0.26 + self.noise(x * x.size, y * y.size) * 0.05
        return enlarged(as_image(shade))

    def _bloom(self, mask: Image.Image, left: int, top: int) -> None:
        halo = Image.new("L", (mask.width // COARSE + 40, mask.height // COARSE + 40))
        halo.paste(mask.reduce(COARSE), (20, 20))
        halo = halo.filter(ImageFilter.GaussianBlur(6)).point([min(190, int(v**0.65 * 7)) for v in range(256)])
        self.image.paste((255, 214, 150), (left - 20 * COARSE, top - 20 * COARSE), enlarged(halo))

    def _echo(self, mask: Image.Image, left: int, top: int, foot: int, colour: Colour, wet: bool) -> None:
        squash = 1.0 if wet else 0.3
        rows = np.arange(max(1, min(self.height - foot, int((foot - top) * squash))))
        mirrored = np.minimum(foot - top - rows / squash, mask.height).astype(int)
        shifts = self.ripples(rows) if wet else rows * (self.width / 2 - self.sun.real) / 130
        margin = int(np.abs(shifts).max()) + 1
        cast = slide(np.pad(np.asarray(mask), ((0, 1), (margin, margin)))[mirrored], -shifts)
        self.image.paste(colour, (left - margin, foot), Image.fromarray(cast // 5 * (3 if wet else 2)))

    def ripples(self, rows: NDArray[np.integer]) -> Field:
        return np.asarray(self.noise(rows * 0.0, rows * 9.0) * (1 + rows / 45))


def slide(pixels: NDArray[np.uint8], shifts: Field) -> NDArray[np.uint8]:
    """Move each row sideways by its own amount."""
    margin = int(np.abs(shifts).max()) + 1
    padded = np.concatenate([pixels[:, :1].repeat(margin, 1), pixels, pixels[:, -1:].repeat(margin, 1)], axis=1)
    return np.stack(
        [row[s : s + pixels.shape[1]] for row, s in zip(padded, (shifts + margin).astype(int), strict=True)]
    )
