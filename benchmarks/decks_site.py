"""The press benchmark's races. Ours is the job that an organiser's order starts, on an embedded site."""

import multiprocessing
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple
from uuid import uuid4

import numpy as np
import pikepdf
import psutil
from django.utils import timezone

from benchmarks.decks_peers import Loss, Order, our_loss, pillows_loss, print_with_pillow
from darkroom.geometry import Cut, Size
from darkroom.reading.scan import open_scan
from darkroom.recipe import Kind
from decks import plates
from decks.actions import exports
from decks.actions.publishing import add_cards
from decks.models import Card, Deck, Edition, Export, Plate, State
from decks.printing import deck
from decks.printing.deck import Framing
from decks.printing.pictures import Medium, fit_picture
from decks.printing.run import THREADS
from images import developing, uploads
from images.models import Image, Layer
from runtime import files, jobs


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float  # the peak of the largest working process

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.processor_seconds:.1f})"


class Row(NamedTuple):
    pillow: Cost
    first: Cost
    second: Cost

    @property
    def speed(self) -> float:
        return self.pillow.seconds / self.first.seconds

    def __str__(self) -> str:
        return f"{self.pillow} | {self.first} | {self.speed:.2f} | {self.second}"


def compare(positives: Sequence[Path], negative: Path, cards: int, repeats: int, many: int) -> bool:
    """Prints its tables, and says whether every target is met."""
    scans = {path: develop(path, Kind.POSITIVE) for path in positives}
    negatives = {negative: develop(negative, Kind.COLOUR_NEGATIVE)}
    weight = sum(path.stat().st_size for path in positives) / len(positives) / 1e6
    print(f"Positives of {weight:.1f} MB, negatives of {negative.stat().st_size / 1e6:.1f} MB, {THREADS} cores.")
    losses = [weigh_loss(scans, full_bleed) for full_bleed in (True, False)]  # which also warms up
    print(f"\n| {cards} cards; clock (processor) | Pillow | First export | Pillow ÷ first | Second export |")
    print("|---|---|---|---|---|")
    print(f"| Full bleed | {(few := race(scans, cards, True, repeats))} |")
    print(f"| With a border | {race(scans, cards, False)} |")
    print(f"| Colour negatives, full bleed | {race(negatives, cards, True)} |")
    print("\n| Against a full-size conversion | Mean ΔE2000 | Worst patches | Sharpness on paper | In the file |")
    print("|---|---|---|---|---|")
    for name, (ours, pillows) in zip(("Full bleed", "With a border"), losses, strict=True):
        print(f"| {name} | {ours} |\n| {name}, Pillow | {pillows} |")
    print()
    verdicts = [
        judge(f"{few.speed:.2f} times as fast as Pillow (at least 1.5)", few.speed >= 1.5),
        judge(f"{few.first.megabytes:.0f} MB (under 500)", few.first.megabytes < 500),
    ]
    if many:
        lots = measure(partial(export, publish(list(scans.values()), many, True)))
        pace, growth = (lots.seconds / many) / (few.first.seconds / cards), lots.megabytes / few.first.megabytes
        verdicts += [
            judge(f"{many} cards in {lots}: {pace:.2f} times as long a card (at most 1.1)", pace <= 1.1),
            judge(f"{many} cards in {lots.megabytes:.0f} MB: {growth:.2f} times as much (under 1.5)", growth < 1.5),
        ]
    return all(verdicts)


def judge(claim: str, is_met: bool) -> bool:
    print(f"{'met   ' if is_met else 'MISSED'}  {claim}")
    return is_met


def race(scans: Mapping[Path, Layer], cards: int, full_bleed: bool, repeats: int = 1) -> Row:
    """In turns, so that other load slows both alike. Both sides' processes have started and imported beforehand."""
    edition = publish(list(scans.values()), cards, full_bleed)
    orders = list(islice(cycle([order_for_peer(*scan, full_bleed) for scan in scans.items()]), cards))
    rounds = []
    for _ in range(repeats):
        with TemporaryDirectory() as folder, multiprocessing.get_context("spawn").Pool(THREADS) as pool:
            work = [(order, Path(folder, f"{number}.jpg")) for number, order in enumerate(orders)]
            pool.starmap(print_with_pillow, work[: 2 * THREADS], chunksize=1)
            pillow = measure(partial(pool.starmap, print_with_pillow, work, chunksize=1))
        first = measure(partial(export, edition))
        delete_exports(and_plates=False)
        rounds.append(Row(pillow, first, measure(partial(export, edition))))
        delete_exports(and_plates=True)
    return Row(*(Cost(*each) for each in np.median(rounds, axis=0)))


def weigh_loss(scans: Mapping[Path, Layer], full_bleed: bool) -> tuple[Loss, Loss]:
    path, layer = next(iter(scans.items()))
    export(publish([layer], 1, full_bleed))
    order, printed = order_for_peer(path, layer, full_bleed), first_picture()
    delete_exports(and_plates=True)
    return our_loss(order, printed), pillows_loss(order)


def measure(work: Callable[[], object]) -> Cost:
    """Of this process and its children, which must be running already."""
    children, ended = psutil.Process().children(), Event()

    def now() -> tuple[float, float]:
        return time.perf_counter(), time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)

    def watch() -> int:
        peak = 0
        while not ended.wait(0.05):
            peak = max(peak, *(child.memory_info().rss for child in children))
        return peak

    with ThreadPoolExecutor(1) as pool:
        peak, start = pool.submit(watch), now()
        try:
            work()
            end = now()
        finally:
            ended.set()
    return Cost(end[0] - start[0], end[1] - start[1], peak.result() / 1e6)


def develop(path: Path, kind: Kind) -> Layer:
    _survey, layers = developing.survey_and_develop(uploads.store_scan(path), path, kind)
    developing.record(layers[:1])
    return layers[0]


def publish(layers: Sequence[Layer], cards: int, full_bleed: bool) -> Edition:
    """The scans are dealt in turn. Every card has an image of its own, so that none is spared any work."""
    new = Deck.objects.create(slug=uuid4().hex, title="Benchmark")
    edition = new.editions.create(number=1, published_at=timezone.now(), currency="EUR", full_bleed=full_bleed)
    film = edition.films.create(name="Ilford HP5 Plus", short_name="HP5 Plus", price=950)
    for number, layer in enumerate(islice(cycle(layers), cards), 1):
        image = Image.new(frame=layer.image.frame, state=Image.State.DEVELOPED)
        image.save(force_insert=True)
        image.layers.create(scan=layer.scan, recipe=layer.recipe)
        add_cards({Card(edition=edition, number=number, image=image): [film]})
    return edition


def order_for_peer(path: Path, layer: Layer, full_bleed: bool) -> Order:
    """The same part of the original, at the same size."""
    recipe, natural = layer.read_recipe(), Size(layer.image.width, layer.image.height)
    fit = fit_picture(Framing(), deck.Size.FRAME.blank, full_bleed, Medium(), natural)
    part = Cut.of(recipe, open_scan(path).size).box.part(fit.crop.snapped(fit.whole))
    return Order(path, part, fit.size, recipe.kind != Kind.POSITIVE)


def export(edition: Edition) -> None:
    """From the order until the file is stored, and on the disk."""
    ordered = exports.order(edition, "press", {})
    jobs.run_all()
    assert Export.objects.get(pk=ordered.pk).state == State.DONE


def first_picture() -> bytes:
    with files.on_disk(Export.objects.get().file) as path, pikepdf.open(path) as pdf:
        ((_name, picture),) = pdf.pages[1].Resources.XObject.items()
        return bytes(picture.read_raw_bytes())


def delete_exports(*, and_plates: bool) -> None:
    for each in Export.objects.all():
        exports.delete(each)
    jobs.run_all()
    if and_plates:
        Plate.objects.all().delete()
        plates.sweep.run()
