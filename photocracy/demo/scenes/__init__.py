"""Dreamlike pictures for the demo, drawn from nothing but a number."""

from dataclasses import dataclass, replace
from random import Random

from . import figures as f
from .canvas import Canvas, Light
from .film import LIGHTS, develop
from .settings import SETTINGS, Ground, paint_sky, scatter
from .sketch import Figure, bounds
from .stories import STORIES, Story
from .subjects import flock

__all__ = ["Scene", "draw_scene"]

SIZES = [(900, 600), (600, 900), (900, 600), (840, 840), (600, 900), (900, 600)]
ONLOOKERS = [f.STROLLER, f.STROLLER, f.TRAVELLER, f.WATCHMAN, f.WOMAN, f.CHILD, f.CYCLIST, f.FOX, f.DEER]


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    title: str
    monochrome: bool


def draw_scene(number: int) -> Scene:
    """The same picture for the same number. A subject returns to a setting only after 175 numbers."""
    lap, index = divmod(number, len(STORIES))
    story, rng = STORIES[index], Random(f"scene {number}")
    setting, title = story.telling(lap % 5)
    # No cycle here divides the number of stories, so a subject returns in another format and light.
    monochrome = number % 4 == 2
    canvas = Canvas(SIZES[number % len(SIZES)], _light(number, story, monochrome), rng)
    _stage(canvas, story, setting)
    return Scene(develop(canvas, monochrome), title, monochrome)


def _light(number: int, story: Story, monochrome: bool) -> Light:
    lights = [light for light in LIGHTS if light.night or not story.nocturnal]
    light = lights[number % len(lights)]
    # In black-and-white a red would vanish into the sky's grey.
    return replace(light, accent=light.ink) if monochrome else light


def _stage(c: Canvas, story: Story, setting: str) -> None:
    subject = story.subject(c.rng) if callable(story.subject) else story.subject
    paint_sky(c, disc=not story.nocturnal and c.rng.random() < 0.6)  # those bring their own light
    if c.rng.random() < 0.35:
        c.stamp(flock(c.rng, complex(c.width * 0.4, -c.horizon * 0.55), -200 + 130j, 11, 0.8), 0, 1, 0.6)
    if story.pose == "looms":
        _place(c, subject, story.pose, None)
    with SETTINGS[setting](c) as ground:
        reach = c.width if story.pose == "looms" else _place(c, subject, story.pose, ground)
        if story.pose in ("flies", "looms") or (story.pose == "stands" and reach > c.width * 0.3):
            _add_onlooker(c, ground)
    if setting not in ("snow", "room", "clouds", "dunes") and c.rng.random() < 0.15:
        scatter(c, 350, 1, c.height, streak=16)


def _place(c: Canvas, subject: Figure, pose: str, ground: Ground | None) -> float:
    """Fit the subject above the ground, right of centre where it can be, and return its left edge."""
    left, low, right, high = bounds([stroke for stroke in subject if stroke[0] != ">"])
    margin, size = ground.margin if ground else 0.1, c.rng.uniform(0.82 if pose in ("flies", "looms") else 0.62, 1)
    floor = c.horizon + 36 if ground is None or pose == "flies" else float(ground.line[int(c.width * 0.6)])
    headroom = floor - c.height * (margin + 0.02)
    if pose == "spans":
        c.stamp(
            subject,
            complex(c.width * 0.56, floor),
            min(headroom / high, c.width / 130),
            0.9,
            ground.echo if ground else "",
        )
        return 0
    tall = (high - low) / 0.86 if pose == "flies" else high
    scale = size * min(headroom / tall, c.width * (1 - 2 * margin) / (right - left))
    middle = min(c.width * c.rng.uniform(0.52, 0.68), c.width * (1 - margin) - (right - left) * scale / 2)
    x = middle - (left + right) / 2 * scale
    if ground is None:
        c.stamp(subject, complex(x, floor), scale, 0.62)
    elif pose == "flies":
        c.stamp(subject, complex(x, floor - headroom * 0.57 + (high + low) / 2 * scale), scale, 0.86)
    else:
        feet = [x + p.real * scale for ink, shape in subject for p in shape if p.imag < 3 and ink != ">"]
        lowest = max(ground.line[int(foot) % c.width] for foot in feet)  # so that no foot hangs in the air
        c.stamp(subject, complex(x, lowest), scale, 0.96, ground.echo)
    return x + left * scale


def _add_onlooker(c: Canvas, ground: Ground) -> None:
    x, scale = int(c.width * c.rng.uniform(0.18, 0.25)), c.rng.uniform(0.65, 1)
    figure = f.ROWER if ground.afloat else c.rng.choice(ONLOOKERS)
    if ground.margin > 0.1:
        figure, scale = f.CAT, 1.2
    on_surface = ground.afloat or not ground.perch
    c.stamp(figure, ground.perch or complex(x, ground.line[x]), scale, echo=ground.echo if on_surface else "")
