"""The site's side of the darkroom's benchmark, through the calls that its jobs make. Each part gives a table."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import psutil
from django.core.files.storage import default_storage
from django.core.management import call_command

from benchmarks.darkroom_peers import (
    FORMATS,
    thumbnail_with_pillow,
    with_libvips,
    with_pillow,
    with_pillow_plainly,
    write_scan,
)
from darkroom.recipe import Kind, Recipe
from darkroom.rolls import Survey, develop_together
from images import developing, uploads
from images.models import Image, Layer, Scan, Upload
from runtime import files, isolation
from runtime.models import Lane
from runtime.tasks import SLOTS

KINDS = (Kind.POSITIVE, Kind.COLOUR_NEGATIVE)
WIDTH, HUGE = 6000, 12000  # 24 and 96 megapixels


def time_scans(folder: Path, repeats: int) -> Iterator[str]:
    yield "| 24 MP | Pillow, plainly | at its best | libvips | Site | Pillow ÷ site | Site ÷ libvips | From chunks |"
    yield "|---|---|---|---|---|---|---|---|"
    for format, kind in product(FORMATS, KINDS):
        path = write_scan(folder, kind, WIDTH, format)
        tools = [
            partial(tool, path)
            for tool in (with_pillow_plainly, with_pillow, with_libvips, partial(_develop, kind=kind))
        ]
        tools.append(partial(_take_in, _received(path)))
        # In turns, so that other load slows all alike. The first round only warms up.
        rounds = [[_timed(tool) for tool in tools] for _ in range(repeats + 1)]
        times = np.median(rounds[1:], axis=0)
        *cells, whole = (f"{clock * 1000:.0f} ms ({busy * 1000:.0f})" for clock, busy in times)
        plainly, best, libvips, site, _ = times[:, 0]
        ratios = f"{plainly / site:.1f}; {best / site:.1f} | {site / libvips:.2f}"
        yield f"| {format}, {kind} | {' | '.join(cells)} | {ratios} | {whole} |"


def time_roll(folder: Path, frames: int) -> Iterator[str]:
    call_command("migrate", verbosity=0)
    yield f"| {frames} negatives of 24 MP | First frame | All shown | Balanced together | Pillow, 480 px | 2048 px |"
    yield "|---|---|---|---|---|---|"
    for format in ("16-bit TIFF", "JPEG"):
        path = write_scan(folder, Kind.COLOUR_NEGATIVE, WIDTH, format)
        first = _received(path)
        roll = [first, *(_received_again(first) for _ in range(frames - 1))]
        with ThreadPoolExecutor(SLOTS[Lane.HEAVY]) as pool:
            start, shown, arrived = _now(), [], []
            for survey, layers in pool.map(partial(_take_in, on_a_roll=True), roll):
                developing.record(layers)
                shown.append(_now() - start)
                arrived.append((survey, layers[0]))
            judged = isolation.isolated(develop_together, [survey for survey, _ in arrived])
            list(pool.map(_develop_again, [layer for _, layer in arrived], [each.recipe for each in judged]))
        balanced = _now() - start
        files.delete_folder("scans")
        thumbnails = [partial(thumbnail_with_pillow, path, side) for side in (480, 2048)]
        pillow = (frames * np.median([_timed(each) for _ in range(5)], axis=0) for each in thumbnails)  # one file
        cells = (f"{clock:.1f} s ({busy:.1f})" for clock, busy in (shown[0], shown[-1], balanced, *pillow))
        yield f"| {format} | {' | '.join(cells)} |"


def weigh(folder: Path) -> Iterator[str]:
    yield "| A negative of 96 MP | The site's developing process | `develop_scan`, all processes |"
    yield "|---|---|---|"
    for format in FORMATS:
        path = write_scan(folder, Kind.COLOUR_NEGATIVE, HUGE, format)
        alone = f"import pathlib, darkroom.new_scans as n; n.develop_scan(pathlib.Path({str(path)!r}))"
        command = ["-m", "photocracy", "develop_scan", str(path), "--out", str(folder / "developed")]
        yield f"| {format} | {_peak_megabytes(['-c', alone]):.0f} MB | {_peak_megabytes(command):.0f} MB |"
        path.unlink()


def _received(path: Path) -> Upload:
    upload = Upload(file_name=path.name, size=path.stat().st_size)
    with path.open("rb") as file:
        for offset in range(0, upload.size, Upload.CHUNK_BYTES):
            files.write(upload.chunk(offset), file.read(Upload.CHUNK_BYTES))
    return upload


def _received_again(upload: Upload) -> Upload:
    again = Upload(file_name=upload.file_name, size=upload.size)
    Path(default_storage.path(again.folder)).symlink_to(default_storage.path(upload.folder))
    return again


def _develop(path: Path, kind: Kind) -> None:
    survey, _ = developing.survey_and_develop(Scan.new(), path)
    assert survey.recipe.kind == kind, f"{path.name} was taken for a {survey.recipe.kind}"


def _take_in(upload: Upload, on_a_roll: bool = False) -> tuple[Survey, list[Layer]]:
    with uploads.as_scan(upload) as (scan, path):
        return developing.survey_and_develop(scan, path, on_a_roll=on_a_roll)


def _develop_again(first: Layer, recipe: Recipe) -> None:
    image = Image.new(frame=first.image.frame)
    image.save(force_insert=True)
    Layer.objects.create(image=image, scan=first.scan, recipe=recipe.to_json())
    developing.develop(image)


def _now() -> np.ndarray:
    """The clock, and the processor time of this process and its children."""
    children = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())
    return np.array([time.perf_counter(), time.process_time() + children])


def _timed(tool: Callable[[], object]) -> np.ndarray:
    start = _now()
    tool()
    return _now() - start


def _peak_megabytes(arguments: list[str]) -> float:
    """The most that a Python program and its children hold together, interpreters and libraries included."""
    peak = 0
    with psutil.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as program:
        while program.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (program, *program.children(recursive=True))))
            time.sleep(0.005)
    assert program.returncode == 0, arguments
    return peak / 1e6
