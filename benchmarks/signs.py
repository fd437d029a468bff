"""Fit the weights in darkroom/odds.py, and say how they do on pictures that they were not fitted to.

Run it from the project's root as `python -m benchmarks.signs FOLDER`, where the folder holds positives as JPEG files.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from darkroom.framing.film import find_film
from darkroom.kinds import COLOURFUL, colourfulness, inner_pixels
from darkroom.odds import DOUBTFUL, NEGATIVE
from darkroom.pixels import Floats, to_linear
from darkroom.signs import Signs, read_signs

FOLDS = 4
RIDGE = 2
PHOTOGRAPH, COPY, FILM = range(3)


def bordered(picture: Floats, width: int, colour: Floats | float) -> Floats:
    sheet = np.full((picture.shape[0] + 2 * width, picture.shape[1] + 2 * width, 3), colour)
    sheet[width:-width, width:-width] = picture
    return sheet


def any_base(random: np.random.Generator) -> Floats:
    """Masked, with the mask cancelled or without one, or under a blue lamp."""
    masked = np.cumprod(random.uniform((0.45, 0.35, 0.4), (0.8, 0.62, 0.7)))
    clear, blue = random.uniform(0.55, 0.95) * random.uniform([(0.93, 0.93, 0.93), (0.3, 0.6, 1)], 1)
    return random.choice([masked, clear, blue], p=(0.25, 0.45, 0.3))


def any_negative(light: Floats, random: np.random.Generator, is_grey: bool) -> Floats:
    if is_grey:
        light, base, contrast = light @ [[0.3], [0.55], [0.15]], np.full(3, random.uniform(0.25, 0.85)), 1.1
    else:
        base, contrast = any_base(random), random.uniform(0.88, 1.12, 3)
    exposure = 10 ** random.uniform(1.6, 2.6) * 2 ** random.uniform(-1, 1)
    film = base * (1 + light * exposure) ** -(contrast * random.uniform(0.45, 0.72))
    film = np.rot90(film, random.choice(4, p=(0.85, 0.06, 0.03, 0.06)))
    if random.random() < 0.5:
        film = bordered(film, random.integers(8, 20), base)
    if random.random() < 0.1:
        film = bordered(film, 10, 0.002)
    return film * 10 ** random.normal(0, 0.002, (*film.shape[:2], 1))


def any_print(light: Floats, random: np.random.Generator) -> Floats:
    paper = light * random.uniform(0.7, 0.95) + random.uniform(0.003, 0.02)
    white = random.choice([1, paper.max() + 0.03, random.uniform(paper.max(), 1)])
    return bordered(paper, random.integers(8, 20), white) if random.random() < 0.6 else paper


def examples(path: Path, random: np.random.Generator) -> Iterator[tuple[int, Floats]]:
    photograph = Image.open(path).convert("RGB")
    yield PHOTOGRAPH, to_linear(np.asarray(ImageOps.contain(photograph, (480, 480), Image.BOX)) / 255)
    light = to_linear(np.asarray(ImageOps.fit(photograph, (300, 200), Image.BOX, bleed=random.uniform(0, 0.1))) / 255)
    yield COPY, (light @ [[0.3], [0.55], [0.15]]).repeat(3, axis=2)
    yield COPY, any_print(light, random)
    is_grey = colourfulness(inner_pixels(light)) < COLOURFUL / 2
    for _ in range(2):
        yield FILM, any_negative(light, random, is_grey)
    if not is_grey:
        yield FILM, any_negative(light, random, is_grey=True)


def measure(light: Floats) -> tuple[float, ...]:
    film = find_film(light := light.astype(np.float32))
    is_grey = colourfulness(inner_pixels(film.main.of(film.light) if film else light)) < COLOURFUL
    return is_grey, *read_signs(light, film, is_grey)


def fit(signs: Floats, roles: Floats) -> Floats:
    """Logistic regression, by Newton's method. The last weight is the constant."""
    mean, spread = signs.mean(axis=0), signs.std(axis=0) + 0.02
    terms = np.c_[(signs - mean) / spread, np.ones(len(signs))]
    counts, weights = np.where(roles == PHOTOGRAPH, 3, 1), np.zeros(terms.shape[1])
    for _ in range(15):
        chance = 1 / (1 + np.exp(-terms @ weights))
        curvature = terms.T * (counts * chance * (1 - chance)) @ terms + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (counts * ((roles == FILM) - chance)) - RIDGE * weights)
    return np.r_[weights[:-1] / spread, weights[-1] - weights[:-1] @ (mean / spread)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths, random = sorted(parser.parse_args().folder.glob("*.jpg")), np.random.default_rng(0)
    table = np.array(
        [(n % FOLDS, role, *measure(light)) for n, path in enumerate(paths) for role, light in examples(path, random)]
    )
    (folds, roles, is_grey), signs = table.T[:3], table[:, 3:]
    columns = [fit(signs[is_grey == grey], roles[is_grey == grey]) for grey in (True, False)]
    for name, grey, colour in zip([*Signs._fields, "constant"], *columns, strict=True):
        print(f'    "{name}": ({round(grey, 2) + 0:g}, {round(colour, 2) + 0:g}),')

    odds = np.zeros(len(table))
    for fold, grey in np.ndindex(FOLDS, 2):
        known, new = (folds != fold) & (is_grey == grey), (folds == fold) & (is_grey == grey)
        odds[new] = np.c_[signs[new], np.ones(new.sum())] @ fit(signs[known], roles[known])
    for role, name in enumerate(("photographs", "grey copies and prints", "negatives")):
        doubted, taken = ((odds[roles == role] > limit).sum() for limit in (DOUBTFUL, NEGATIVE))
        print(f"Of {(roles == role).sum()} {name}, {taken} pass for negatives, and {doubted - taken} more are doubted.")


if __name__ == "__main__":
    main()
