"""Measure how near developed rolls come to the pictures that they were simulated from.

Run it from the project's root as `python -m benchmarks.colour FOLDER`, where the folder holds positives as JPEG files.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from darkroom.recipe import Kind
from darkroom.rolls import Judged, develop_together, survey_file
from tests.darkroom.simulated_rolls import any_roll, colour_errors, scan_roll, source
from tests.darkroom.simulation import to_lab

FRAMES = 24
SCANS = {
    "With a rebate": {},
    "Cropped inside the frame": {"rebate": 0},
    "Automatic exposure": {"exposures": 0.7},
    "Automatic exposure and colour": {"exposures": 0.5, "balances": 0.4},
    "Mask cancelled by the lamp": {"base": (0.85, 0.85, 0.85)},
    "Blue lamp": {"base": (0.4, 0.6, 0.85)},
    "No mask and no rebate": {"base": (0.7, 0.7, 0.68), "rebate": 0},
}


def figures(paths: list[Path], judged: list[Judged], pictures: list[np.ndarray]) -> str:
    median, ninetieth = np.quantile(colour_errors(paths, [each.recipe for each in judged], pictures), [0.5, 0.9])
    return f"{median:.1f} | {ninetieth:.1f} | {sum(each.kind != Kind.COLOUR_NEGATIVE for each in judged)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rolls", type=int, default=2, help="of each sort of scan")
    arguments = parser.parse_args()
    everything = map(source, sorted(arguments.folder.glob("*.jpg")))
    coloured = [picture for picture in everything if to_lab(picture)[..., 1:].std(axis=(0, 1)).max() > 2]
    random = np.random.default_rng(1)

    print("| Scans | Together: median | 90th percentile | Wrong kind | Alone: median | 90th percentile | Wrong kind |")
    for name, fixed in SCANS.items():
        paths, pictures, together, alone = [], [], [], []
        with TemporaryDirectory() as folder:
            for number in range(arguments.rolls):
                pictures += [coloured[index] for index in random.choice(len(coloured), FRAMES, replace=False)]
                roll = any_roll(random.integers(100, 10**6), **fixed)
                paths += scan_roll(Path(folder), pictures[-FRAMES:], roll, f"roll-{number}")
                surveys = [survey_file(path) for path in paths[-FRAMES:]]
                together += develop_together(surveys)
                alone += [survey.alone for survey in surveys]
            print(f"| {name} | {figures(paths, together, pictures)} | {figures(paths, alone, pictures)} |", flush=True)


if __name__ == "__main__":
    main()
