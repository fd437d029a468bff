import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from runtime import files
from runtime.scratch import scratch_folder
from tests.servers import ROOT

DIE_WHILE_WRITING = """
import os, sys, django_stubs_ext
django_stubs_ext.monkeypatch()
from django.conf import settings
from django.core.files.base import ContentFile
from runtime.storage import WholeFileStorage
settings.configure()
os.fsync = lambda descriptor: os._exit(9)
WholeFileStorage(location=sys.argv[1]).save("killed/scan", ContentFile(b"half a scan"))
"""


@pytest.fixture
def stored(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]


def test_a_folder_in_use_is_left_alone(tmp_path):
    with scratch_folder(tmp_path) as first, scratch_folder(tmp_path) as second:
        assert [first.is_dir(), second.is_dir()] == [True, True]
    assert not list(tmp_path.iterdir())


def test_what_a_killed_writer_left_is_no_stored_file_and_goes_with_the_next_write(stored, tmp_path):
    assert subprocess.run([sys.executable, "-c", DIE_WHILE_WRITING, tmp_path], cwd=ROOT).returncode == 9
    assert (b"half a scan" in stored(), list(files.walk())) == (True, [])
    files.write("other/scan", b"whole")
    assert stored() == [b"whole"]


def test_no_open_file_is_renamed_since_windows_refuses_that(stored, monkeypatch):
    def replace(path, target, really=Path.replace):
        assert str(path) not in [file.path for file in psutil.Process().open_files()]
        return really(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    files.write("a/scan", b"whole")
    assert stored() == [b"whole"]
