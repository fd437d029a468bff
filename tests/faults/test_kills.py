"""Killing the server during an upload and during a move is tried in Chromium, in `tests/curation` and `tests/games`."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from io import BytesIO

import pikepdf
import pytest
from django.db import connection

from curation.models import Picture
from decks.actions import exports
from decks.models import Export, Plate, State
from images.models import Scan
from runtime import files
from runtime.jobs import LEASE
from runtime.models import Job
from tests.factories import image_bytes, make_call, make_edition, make_member
from tests.faults.clock import let_pass
from tests.programs import wait_until
from tests.visitor import Visitor
from tests.voting.club import make_club
from voting.models import Vote

pytestmark = pytest.mark.faults


def test_killing_the_server_among_votes_loses_and_doubles_none(site):
    club = make_club(pictures=60, voters=1)
    round, voter, acknowledged = club.open(), Visitor(site, club.voters[0]), []

    def vote_until_it_fails():
        with suppress(OSError, HTTPException):
            for picture in club.pictures:
                assert voter.vote(round, picture.pk)[0] == 200
                acknowledged.append(picture.pk)
        connection.close()

    site.start()
    with ThreadPoolExecutor(1) as pool:
        voting = pool.submit(vote_until_it_fails)
        wait_until(lambda: len(acknowledged) >= 10)
        site.kill()
        voting.result()
    assert len(acknowledged) < 60
    assert set(acknowledged) <= set(Vote.objects.values_list("entry__picture", flat=True))
    site.start()
    assert {voter.vote(round, picture.pk)[0] for picture in club.pictures} == {200}
    assert [entry.vote_count for entry in round.entries.all()] == [1] * 60


def test_a_worker_killed_while_it_develops_is_followed_by_the_next(site):
    scan = image_bytes(1, size=(6000, 4000))
    site.start()
    Visitor(site, make_member(make_call())).upload(scan)
    wait_until(Job.objects.filter(task="curation.develop_upload", attempts=1).exists)
    site.kill_the_worker()
    assert not Picture.objects.exists()
    let_pass(LEASE)
    wait_until(Picture.objects.exists, seconds=120)
    assert (Picture.objects.count(), files.read(Scan.objects.get().original)) == (1, scan)


def test_a_worker_killed_while_it_exports_is_followed_by_the_next(site):
    export = exports.order(make_edition(64), "press", {"size": "poker"})
    site.start()
    wait_until(Export.objects.filter(done__gt=3).exists)
    site.kill_the_worker()
    assert Export.objects.get().state == State.WORKING
    let_pass(LEASE)
    wait_until(Export.objects.filter(state=State.DONE).exists, seconds=180)
    assert len(pikepdf.open(BytesIO(files.read(export.file))).pages) == 2 * (64 + 1)
    assert set(files.walk(Plate.FOLDER)) == {plate.file for plate in Plate.objects.all()}
