"""Time the darkroom beside Pillow's and libvips's thumbnails, and measure its peak memory.

Run it from the project's root as `python -m benchmarks.darkroom`. It writes up to 1 GB of scans to a temporary folder.
"""

import argparse
import io
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyvips
from PIL import Image

from darkroom.jpegs import develop_jpeg
from darkroom.operations import Layer, examine, make_proof, render
from darkroom.recipe import Kind
from tests.darkroom.simulation import Setup, scan_negative, scene

SIZE = 2048
GRAIN = 250  # in 16-bit steps; without it, the scans would compress and encode as no real one does


def write_scan(folder: Path, kind: Kind, width: int, compression: str) -> Path:
    """A 16-bit TIFF of 3:2. The negative lies askew on a light table, with its sprocket holes."""
    path = folder / f"{kind}-{width}-{compression}.tif"
    picture = scene(1, (1200, 800))
    if kind == Kind.POSITIVE:
        small = pyvips.Image.new_from_array(picture * 65535)
    else:
        scan_negative(folder / "small.tif", [picture], Setup(linear=True, tilt=1.2, neighbours=0.25, surround=0.02))
        small = pyvips.Image.new_from_file(str(folder / "small.tif"))
    large = small.resize(width / small.width, vscale=width * 2 / 3 / small.height, kernel="linear")
    grainy = large + pyvips.Image.gaussnoise(large.width, large.height, mean=0, sigma=GRAIN, seed=1)
    grainy.cast("ushort").copy(interpretation="rgb16").tiffsave(str(path), compression=compression)
    return path


def with_pillow(path: Path) -> None:
    with Image.open(path) as picture:
        picture.thumbnail((SIZE, SIZE))
        picture.save(io.BytesIO(), "JPEG", quality=89)


def with_libvips(path: Path) -> None:
    pyvips.Image.thumbnail(str(path), SIZE).jpegsave_buffer(Q=89)


def with_darkroom(path: Path) -> None:
    kind = develop_jpeg(path, None, SIZE).kind
    assert path.name.startswith(kind), f"{path.name} was taken for a {kind}"


def as_the_site_does(path: Path) -> None:
    render([Layer(path, examine(path).recipe)])
    make_proof(path)


def time_in_turns(tools: list[Callable[[Path], None]], path: Path, repeats: int) -> list[tuple[float, float]]:
    """Each tool's median seconds, by the clock and on the processors.

    They take turns, so that other load slows all alike. The first round only warms up.
    """

    def once(tool: Callable[[Path], None]) -> tuple[float, float]:
        clock, processors = time.perf_counter(), time.process_time()
        tool(path)
        return time.perf_counter() - clock, time.process_time() - processors

    rounds = [[once(tool) for tool in tools] for _ in range(repeats + 1)]
    return [(clock, processors) for clock, processors in np.median(rounds[1:], axis=0)]


def peak_megabytes(tool: Callable[[Path], None], path: Path) -> float:
    """The most that a fresh process ever holds, interpreter and libraries included. Linux only."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_run_and_weigh, tool, path).result()


def _run_and_weigh(tool: Callable[[Path], None], path: Path) -> float:
    tool(path)
    # Not getrusage, whose peak a child inherits from its parent.
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--compression", choices=["none", "lzw", "deflate"], default="none")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; 16-bit TIFF, compression {options.compression}")
    print("Median time by the clock, and in brackets that spent on all processors together.\n")
    print(f"| 24 MP to a JPEG of {SIZE} px | Pillow | libvips | darkroom | Pillow ÷ darkroom | Peak memory at 96 MP |")
    print("|---|---|---|---|---|---|")
    for kind in (Kind.POSITIVE, Kind.COLOUR_NEGATIVE):
        with TemporaryDirectory() as folder:
            scan = write_scan(Path(folder), kind, 6000, options.compression)
            times = time_in_turns([with_pillow, with_libvips, with_darkroom], scan, options.repeats)
            huge = write_scan(Path(folder), kind, 12000, options.compression)
            peaks = [peak_megabytes(tool, huge) for tool in (with_darkroom, as_the_site_does)]
        cells = [f"{clock * 1000:.0f} ms ({processors * 1000:.0f})" for clock, processors in times]
        cells.append(f"{times[0][0] / times[2][0]:.1f}")
        print(f"| {kind} | {' | '.join(cells)} | {peaks[0]:.0f} MB; {peaks[1]:.0f} MB for a whole upload |")


if __name__ == "__main__":
    main()
