"""Times the press PDF beside Pillow at its best, again, and at ten times the cards. See docs/performance.md."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from django.core.management import call_command
from PIL import Image

from benchmarks.darkroom_peers import write_scan
from benchmarks.voting import set_up_site
from darkroom.recipe import Kind

ORIGINAL = (6000, 4000)
DISTINCT = 4  # no card uses another's work, so more originals would only take longer to make


def make_original(folder: Path, seed: int) -> Path:
    """Detail at several scales and grain, which cost decoding, and a photograph's shadows, which cost checking."""
    random = np.random.default_rng(seed)
    samples = np.full((*ORIGINAL[::-1], 3), -80, np.int16)
    for across, strength, channels in ((9, 170, 1), (9, 70, 3), (150, 60, 3), (1500, 40, 3)):
        coarse = random.integers(0, strength, (across * 2 // 3, across, channels), np.uint8).repeat(3 // channels, 2)
        samples += np.asarray(Image.fromarray(coarse).resize(ORIGINAL, Image.Resampling.BILINEAR))
    samples += random.integers(-7, 8, (*ORIGINAL[::-1], 1), np.int16)
    Image.fromarray(samples.clip(0, 255).astype(np.uint8)).save(path := folder / f"{seed}.jpg", quality=92)
    return path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=1, help="of the first row, whose medians are judged")
    parser.add_argument("--many", type=int, default=1000, help="cards in the long run; 0 leaves it out")
    parser.add_argument("--originals", type=Path, help="a folder of your own upright sRGB JPEGs, for the positives")
    arguments = parser.parse_args()
    own = sorted(arguments.originals.glob("*.[jJ][pP]*[gG]")) if arguments.originals else []
    if arguments.originals and not own:
        parser.error("that folder holds no JPEG")
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory()))
        set_up_site(folder, cleanup, on_services=False)
        call_command("migrate", verbosity=0)
        from benchmarks.decks_site import compare  # which needs the site

        positives = own or [make_original(folder, seed) for seed in range(DISTINCT)]
        negative = write_scan(folder, Kind.COLOUR_NEGATIVE, ORIGINAL[0], "JPEG")
        return 0 if compare(positives, negative, arguments.cards, arguments.repeats, arguments.many) else 1


if __name__ == "__main__":
    sys.exit(main())
