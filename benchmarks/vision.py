"""Time the model beside `transformers` on PyTorch's CPU build, and a search over 20,000 pictures.

Run `make test-model` once, and then `python -m benchmarks.vision`. The peer gets a virtual environment of its own.
Its side of the work is `benchmarks/vision_side.py`, which runs ours in the same way.
"""

import argparse
import json
import os
import subprocess
import sys
import time
import venv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django
import numpy as np
import psutil

from tests.programs import MODEL
from vision import model_files, vectors

PEER = Path(".tools/vision-peer")
PEER_PACKAGES = ["torch==2.13.0", "transformers==5.27.1", "sentencepiece", "protobuf", "pillow"]
SEARCHED = 20_000
QUERIES = ["a child at a window", "boats in a harbour", "a dog in the snow", "an empty road", "people dancing"]


def peer_python() -> Path:
    if not (PEER / "installed").exists():
        venv.create(PEER, with_pip=True)
        subprocess.run([PEER / "bin/pip", "install", "--quiet", *PEER_PACKAGES], check=True)
        (PEER / "installed").touch()
    return PEER / "bin/python"


def compare(peer: Path, pictures: int, rounds: int) -> None:
    """The sides take turns, each in a fresh process, and each one's best round counts."""
    runs: dict[str, list[dict]] = {"photocracy": [], "transformers": []}
    for _ in range(rounds):
        for side, python in (("photocracy", sys.executable), ("transformers", peer)):
            command = [python, "-m", "benchmarks.vision_side", side, MODEL, str(pictures)]
            runs[side].append(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))
    print("| | Pictures a second | A processor second | Processor s a phrase | Peak memory |\n|---|---|---|---|---|")
    for side, results in runs.items():
        best = {name: min(result[name] for result in results) for name in ("clock", "processor", "phrase")}
        rates = f"{pictures / best['clock']:.2f} | {pictures / best['processor']:.2f}"
        print(f"| {side} | {rates} | {best['phrase']:.2f} | {max(each['megabytes'] for each in results)} MB |")
    ours, theirs = (np.array(results[0]["vectors"]) for results in runs.values())
    print(f"\nThe vectors differ by at most {abs(ours - theirs).max():.1e}.")


def time_search() -> None:
    from django.utils import timezone

    from curation.models import Picture
    from images.models import Frame, Image
    from runtime.database import prepare_database
    from subjects.models import Depiction
    from subjects.queries import search
    from tests.factories import make_call, make_member

    prepare_database()
    member, frame, now = make_member(make_call()), Frame.objects.create(), timezone.now()
    images = Image.objects.bulk_create(Image(frame=frame, state=Image.State.DEVELOPED) for _ in range(SEARCHED))
    Picture.objects.bulk_create(
        Picture(call=member.call, photographer=member, image=image, submitted_at=now) for image in images
    )
    made_up = vectors.unit(np.random.default_rng(0).standard_normal((SEARCHED, vectors.WIDTH), np.float32))
    Depiction.objects.bulk_create(
        Depiction(image=image, model=model_files.NAME, vector=vectors.pack(vector))
        for image, vector in zip(images, made_up, strict=True)
    )
    clock, processor = [], []
    for query in ["the first starts a process", *QUERIES]:
        began, used = time.perf_counter(), processor_seconds()
        search(member.call.pictures.submitted(), query)
        clock.append(time.perf_counter() - began)
        processor.append(processor_seconds() - used)
    print(
        f"A search over {SEARCHED:,} pictures: {median(clock[1:]):.2f} s ({median(processor[1:]):.2f} s of processor)."
    )
    print(f"The first, which starts a process: {clock[0]:.2f} s ({processor[0]:.2f} s).")


def processor_seconds() -> float:
    return sum(sum(each.cpu_times()[:2]) for each in (psutil.Process(), *psutil.Process().children()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--peer", type=Path, help="a Python that has torch and transformers (default: install one)")
    options = parser.parse_args()
    if not model_files.is_in(MODEL):
        sys.exit("Run `make test-model` first.")
    compare(options.peer or peer_python(), options.pictures, options.rounds)
    with TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith(("PHOTOCRACY_", "DATABASE_URL", "REDIS_URL"))]:
            del os.environ[name]  # never a real site's data
        os.environ.update(PHOTOCRACY_DATA=folder, PHOTOCRACY_MODEL=str(MODEL), DJANGO_SETTINGS_MODULE="tests.settings")
        django.setup()
        time_search()


if __name__ == "__main__":
    main()
