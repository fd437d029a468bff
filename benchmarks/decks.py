"""Times the press PDF against a plain Pillow script, and at ten times the cards. See docs/performance.md."""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from PIL import Image

from decks.printing.deck import Design, Format, Negative, Options, PrintCard, PrintDeck

ORIGINAL = (6000, 4000)
CARD = (1492, 1020)  # 120 × 80 mm and its bleed, at 300 dpi
DISTINCT = 4  # nothing is cached between cards, so more originals would only take longer to make


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s, {self.processor_seconds:6.1f} s of processor, {self.megabytes:4.0f} MB"


def make_originals(folder: Path) -> None:
    """Detail at several scales, and grain: decoding takes as long as a file has bytes."""
    import numpy as np

    for seed in range(DISTINCT):
        random = np.random.default_rng(seed)
        samples = np.full((*ORIGINAL[::-1], 3), -80, np.int16)
        for across, strength in ((9, 255), (150, 90), (1500, 40)):
            coarse = random.integers(0, strength, (across * 2 // 3, across, 3), np.uint8)
            samples += np.asarray(Image.fromarray(coarse).resize(ORIGINAL, Image.Resampling.BILINEAR))
        samples += random.integers(-7, 8, (*ORIGINAL[::-1], 1), np.int16)
        Image.fromarray(samples.clip(0, 255).astype(np.uint8)).save(folder / f"{seed}.jpg", quality=92)


def run_pillow(originals: list[Path], draft: bool) -> None:
    """No profile, no ink limit and no file. `draft` lets libjpeg skip detail, as the darkroom does."""
    for path in originals:
        with Image.open(path) as image:
            if draft:
                image.draft("RGB", CARD)
            image.resize(CARD, Image.Resampling.LANCZOS).convert("CMYK")


def run_press(originals: list[Path], out: Path) -> None:
    from decks.printing.exports import export  # here, so that it counts towards this process's time and no other's

    cards = tuple(
        PrintCard(number, (Negative(path),), films=("Ilford HP5 Plus",)) for number, path in enumerate(originals, 1)
    )
    deck = PrintDeck("Benchmark", "", "", 1, cards, (("Ilford HP5 Plus", "€9.50"),), Design(full_bleed=True), "")
    export(deck, Format.PRESS, Options(), out)
    out.unlink()


def measure(work: Callable[..., None], *arguments: Any) -> Cost:
    """In a process of its own, so that the peak of memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure_here, work, *arguments).result()


def _measure_here(work: Callable[..., None], *arguments: Any) -> Cost:
    start, processor_start = time.perf_counter(), time.process_time()
    work(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, time.process_time() - processor_start, peak / 1e6)


def judge(claim: str, is_met: bool) -> bool:
    print(f"{'met   ' if is_met else 'MISSED'}  {claim}")
    return is_met


def compare(originals: list[Path], out: Path, cards: int, many: int, with_draft: bool) -> bool:
    def deal(count: int) -> list[Path]:
        return list(islice(cycle(originals), count))

    print(f"Pillow,            {cards:5} cards: {(plain := measure(run_pillow, deal(cards), False))}")
    if with_draft:
        print(f"Pillow with draft, {cards:5} cards: {measure(run_pillow, deal(cards), True)}")
    print(f"Press PDF,         {cards:5} cards: {(few := measure(run_press, deal(cards), out))}")
    speed = plain.seconds / few.seconds
    verdicts = [
        judge(f"{speed:.1f} times as fast as plain Pillow (at least 2)", speed >= 2),
        judge(f"{few.megabytes:.0f} MB (under 500)", few.megabytes < 500),
    ]
    if many:
        print(f"Press PDF,         {many:5} cards: {(lots := measure(run_press, deal(many), out))}")
        pace, growth = (lots.seconds / many) / (few.seconds / cards), lots.megabytes / few.megabytes - 1
        verdicts += [
            judge(f"{pace:.2f} times as long a card (at most 1.1)", pace <= 1.1),
            judge(f"{growth:.0%} more memory (under 50%)", growth < 0.5),
        ]
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=100)
    parser.add_argument("--many", type=int, default=1000, help="cards in the long run; 0 leaves it out")
    parser.add_argument("--originals", type=Path, help="a folder of your own JPEGs, in place of generated ones")
    parser.add_argument("--draft", action="store_true", help="also time Pillow with its shortcut for JPEG")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if not arguments.originals:
            measure(make_originals, Path(scratch))
        originals = sorted((arguments.originals or Path(scratch)).glob("*.[jJ][pP]*[gG]"))
        if not originals:
            parser.error("that folder holds no JPEG")
        weight = sum(path.stat().st_size for path in originals) / len(originals) / 1e6
        print(f"{len(originals)} originals of {weight:.1f} MB each, dealt in turn")
        is_met = compare(originals, Path(scratch, "press.pdf"), arguments.cards, arguments.many, arguments.draft)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
