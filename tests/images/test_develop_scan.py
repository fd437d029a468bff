import io
import json
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from tests.darkroom.files import opened, save
from tests.darkroom.simulated_rolls import Roll, meadow, scan_roll
from tests.darkroom.simulation import Setup, compare, scan_negative, scene


@pytest.fixture
def develop_scan(tmp_path):
    def run(*arguments):
        run.out, run.err = io.StringIO(), io.StringIO()
        call_command("develop_scan", *arguments, "--out", tmp_path, "--size", 300, stdout=run.out, stderr=run.err)
        return lines_of(run.out)

    return run


def lines_of(output):
    return [json.loads(line) for line in output.getvalue().splitlines()]


def likeness(line, picture):
    return compare(opened(Path(line["out"]).read_bytes()), picture)


def test_a_roll_lends_its_colour_to_a_meadow_and_goes_on_past_a_bad_file(develop_scan, tmp_path):
    scans = scan_roll(tmp_path, [meadow(), *(scene(seed, (300, 200)) for seed in range(7))], Roll())
    [alone] = develop_scan(scans[0])
    assert likeness(alone, meadow())[1] > 15
    with pytest.raises(CommandError, match="1 of 10 files"):
        develop_scan(tmp_path / "gone.tif", *scans, save(tmp_path / "slide.png", scene(9)), "--roll")
    lines = lines_of(develop_scan.out)
    assert [line["kind"] for line in lines] == ["colour-negative"] * 8 + ["positive"]
    assert (lines[0].keys(), lines[0]["out"]) == (alone.keys(), alone["out"])
    assert likeness(lines[0], meadow())[1] < 10
    assert "gone.tif" in develop_scan.err.getvalue()


def test_a_roll_of_only_bad_files_says_so(develop_scan, tmp_path):
    with pytest.raises(CommandError, match="1 of 1 files"):
        develop_scan(tmp_path / "gone.tif", "--roll")


@pytest.mark.parametrize("upright", [False, True])
def test_all_frames_of_a_flatbed_scan_come_in_reading_order(develop_scan, tmp_path, upright):
    path, strips = tmp_path / "bed.tif", []
    pictures = [scene(seed, (240, 160)) for seed in range(6)]
    for strip in (pictures[:3], pictures[3:]):
        scan_negative(path, strip, Setup(holder=True, surround=0.15, upright=upright))
        strips.append(np.asarray(Image.open(path)))
    Image.fromarray(np.concatenate(strips, axis=int(upright))).save(path)
    if upright:
        pictures = [pictures[index].swapaxes(0, 1) for index in (0, 3, 1, 4, 2, 5)]
    lines = develop_scan(path, "--all-frames")
    assert [Path(line["out"]).name for line in lines] == [f"bed-{number}.jpg" for number in range(1, 7)]
    assert min(likeness(line, picture)[0] for line, picture in zip(lines, pictures, strict=True)) > 0.9


def test_numbered_frames_overwrite_neither_a_scan_nor_each_other(develop_scan, tmp_path):
    scans = [save(tmp_path / name, scene(1, (60, 40))) for name in ("a.png", "a-1.jpg", "a.tif")]
    lines = develop_scan(*scans, "--all-frames", "--roll", "--kind", "bw-negative")
    assert [Path(line["out"]).name for line in lines] == ["a-2-1.jpg", "a-1-1.jpg", "a-3-1.jpg"]
    assert {line["kind"] for line in lines} == {"bw-negative"}
