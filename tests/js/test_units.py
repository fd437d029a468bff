"""Runs the scripts' unit tests, with Node's own runner."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests import programs


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_script(path):
    node = shutil.which("node") or programs.do_without("Node")
    run = subprocess.run([node, "--test", path], capture_output=True, text=True, timeout=120, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
