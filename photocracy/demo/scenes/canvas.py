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
    return Image.fromarray((values.clip(0, 1) * 255).astype(np.uint8))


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
            left, top, right, bottom = (edge * COARSE for edge in box)
            mask = coarse.crop(box).resize((right - left, bottom - top), Image.Resampling.BILINEAR)
            self.image.paste(colour, (left, top), mask)

    def land(self, skyline: Field, colour: Colour, lit: Colour, relief: Field, depth: float = 900) -> None:
        """Fill `depth` below a skyline, shading from `colour` to `lit` by the coarse field `relief`."""
        top = int(np.clip(skyline.min(), 0, self.height - 8)) // COARSE * COARSE
        bottom = int(np.clip(skyline.max() + depth, top + 8, self.height)) // COARSE * COARSE
        rows = np.arange(top, bottom, dtype=np.float32)[:, None]
        shading = as_image(relief[top // COARSE : bottom // COARSE])
        fill = shading.resize((self.width, bottom - top), Image.Resampling.BILINEAR)
        fill.putpalette(np.linspace(colour, lit, 256).astype(np.uint8).tobytes())
        self.image.paste(fill.convert("RGB"), (0, top), as_image(rows - skyline.astype(np.float32)))

    def stamp(self, figure: Figure, at: complex, scale: float, nearness: float = 1, echo: str = "") -> None:
        """Paint a figure standing at a pixel; `echo` adds its "reflection" or its "shadow"."""
        light, dark = self.light, self.tone(nearness)
        pale = mix(light.glow, light.shade, 0.22)
        inks = {
            "": dark,
            "!": mix(dark, light.accent, nearness * 0.9),
            "~": pale,
            "*": mix(light.glow, (255, 244, 205), 0.8),
        }
        for ink, strokes in groupby(figure, key=lambda stroke: stroke[0]):
            mask, left, top = self._mask(list(strokes), at, scale)
            if echo and top < at.imag:
                self._echo(mask, left, top, int(at.imag), inks[ink] if echo == "reflection" else None)
            if ink == "*":
                self._bloom(mask, left, top)
            elif ink:  # a dark edge away from the sun keeps pale things from melting into the sky
                self.image.paste(mix(inks[ink], dark, 0.6), (left + (1 if left > self.sun.real else -1), top + 1), mask)
            self.image.paste(inks[ink], (left, top), mask)
            if ink in ("!", "~"):
                self.image.paste(dark, (left, top), ImageChops.multiply(mask, self._modelling(mask)))

    def _mask(self, figure: Figure, at: complex, scale: float) -> tuple[Image.Image, int, int]:
        x0, y0, x1, y1 = bounds(figure)
        left, top = max(0, int(at.real + x0 * scale) - 1), max(0, int(at.imag - y1 * scale) - 1)
        right, bottom = min(self.width, int(at.real + x1 * scale) + 2), min(self.height, int(at.imag - y0 * scale) + 2)
        samples = SAMPLES if (right - left) * (bottom - top) < 150_000 else 2
        mask = Image.new("L", (max(1, right - left) * samples, max(1, bottom - top) * samples))
        pen, origin, zoom = ImageDraw.Draw(mask), (at - complex(left, top)) * samples, scale * samples
        for _, shape in figure:
            pen.polygon([(origin.real + p.real * zoom, origin.imag - p.imag * zoom) for p in shape], 255)
        return mask.reduce(samples), left, top

    def _modelling(self, mask: Image.Image) -> Image.Image:
        """Shade that gathers low down and to one side, so that flat colour looks round."""
        x, y = np.linspace(1, 0, 24)[None, :], np.linspace(0, 1, 24)[:, None]
        return as_image(x * x * 0.3 + y * y * 0.25 + self.noise(x * 60, y * 60) * 0.025).resize(
            mask.size, Image.Resampling.BILINEAR
        )

    def _bloom(self, mask: Image.Image, left: int, top: int) -> None:
        halo = Image.new("L", (mask.width // COARSE + 40, mask.height // COARSE + 40))
        halo.paste(mask.reduce(COARSE), (20, 20))
        halo = halo.filter(ImageFilter.GaussianBlur(6)).point([min(190, int(v**0.65 * 7)) for v in range(256)])
        halo = halo.resize((halo.width * COARSE, halo.height * COARSE), Image.Resampling.BILINEAR)
        self.image.paste((255, 214, 150), (left - 20 * COARSE, top - 20 * COARSE), halo)

    def _echo(self, mask: Image.Image, left: int, top: int, foot: int, reflected: Colour | None) -> None:
        squash, lean = (1.0, 0.0) if reflected else (0.3, (self.width / 2 - self.sun.real) / 130)
        rows = np.arange(max(1, min(self.height - foot, int((foot - top) * squash))))
        source = np.pad(np.asarray(mask), ((0, 1), (0, 0)))[
            np.minimum(foot - top - rows / squash, mask.height).astype(int)
        ]
        shifts = self.ripples(rows) if reflected else rows * lean
        margin = int(np.abs(shifts).max()) + 1
        cast = slide(np.pad(source, ((0, 0), (margin, margin))), -shifts) * np.float32(0.0026 if reflected else 0.0016)
        self.image.paste(reflected or self.tone(0.8), (left - margin, foot), as_image(cast))

    def ripples(self, rows: NDArray[np.integer]) -> Field:
        return np.asarray(self.noise(rows * 0.0, rows * 9.0) * (1 + rows / 45))


def slide(pixels: NDArray[np.uint8], shifts: Field) -> NDArray[np.uint8]:
    """Move each row sideways by its own amount."""
    margin = int(np.abs(shifts).max()) + 1
    padded = np.concatenate([pixels[:, :1].repeat(margin, 1), pixels, pixels[:, -1:].repeat(margin, 1)], axis=1)
    return np.stack(
        [row[s : s + pixels.shape[1]] for row, s in zip(padded, (shifts + margin).astype(int), strict=True)]
    )
