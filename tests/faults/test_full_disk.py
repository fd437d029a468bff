import re
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest
from django.conf import settings

from runtime.snapshots import take_snapshot
from tests import programs
from tests.factories import image_bytes, make_call, make_member
from tests.programs import wait_until
from tests.visitor import Visitor
from tests.voting.club import make_club

pytestmark = [pytest.mark.faults, pytest.mark.needs_root, pytest.mark.embedded]


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if not programs.succeeds("mount", "-t", "tmpfs", "-o", "size=600m", "tmpfs", folder):
        pytest.skip("filling a disk needs the right to mount a small one")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(path):
    with suppress(OSError), path.open("wb", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


def test_a_full_disk_is_explained_and_loses_nothing(disk, site, monkeypatch):
    club = make_club(pictures=2, voters=1)
    round, voter = club.open(), Visitor(site, club.voters[0])
    photographer, large, small = (
        Visitor(site, make_member(make_call())),
        image_bytes(1, size=(6000, 4000)),
        image_bytes(2),
    )
    take_snapshot(disk / "photocracy.sqlite3")
    monkeypatch.setenv("PHOTOCRACY_DATA", str(disk))
    monkeypatch.setenv("PHOTOCRACY_SECRET_KEY", str(settings.SECRET_KEY))

    def count(rows):
        with closing(sqlite3.connect(disk / "photocracy.sqlite3", timeout=30)) as database:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    site.start()
    assert voter.vote(round, club.pictures[0].pk)[0] == 200
    waiting = photographer.begin(small)
    photographer.upload(large)  # acknowledged, and not yet developed
    fill(disk / "filler")
    for status, reply in (photographer.send(waiting, small), voter.vote(round, club.pictures[1].pk)):
        assert status in (409, 503)
        assert re.search("disk is (too )?full|cannot use its database", reply["error"])
    wait_until(lambda: "No space left" in site.log and "curation.develop_upload" in site.log)

    (disk / "filler").unlink()
    assert (photographer.send(waiting, small)[0], voter.vote(round, club.pictures[1].pk)[0]) == (200, 200)
    wait_until(lambda: count("curation_picture") == 2 + 2, seconds=120)
    assert (count("voting_vote"), count("images_upload WHERE state = 'done'")) == (2, 2)
