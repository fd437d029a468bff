"""A disk that fills up, under scans and under imports."""

import json

import pytest
from django.utils import timezone

from curation.models import Picture
from decks.models import Card, Import
from images.disk_room import RENDITION_BYTES
from images.models import Scan, Upload
from runtime import disk, files, jobs
from runtime.models import Job
from tests.decks.deck_files import deck_files, offer, zipped
from tests.factories import image_bytes, make_call, make_member, make_user
from tests.uploading import begin, send_all, send_chunk

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("plenty")]

SCAN = {"large.tif": image_bytes(2, "TIFF", (1500, 1000))}  # three chunks
SIZE = len(SCAN["large.tif"])
DECK = {"deck.zip": zipped(deck_files())}
PLENTY = 2**40


@pytest.fixture
def leave(monkeypatch):
    return lambda room: monkeypatch.setattr(files, "free_bytes", lambda: disk.RESERVE_BYTES + room)


@pytest.fixture
def plenty(leave):
    leave(PLENTY)


@pytest.fixture
def owner():
    return make_user(is_owner=True)


@pytest.fixture
def member():
    return make_member(make_call())


def run_waiting_jobs():
    Job.objects.exclude(task__contains="forget").update(due_at=timezone.now())
    jobs.run_all()


def warnings_to(owner):
    jobs.run_all()
    return owner.notifications.filter(kind="disk.full").count()


def test_a_roll_is_admitted_as_far_as_it_can_be_received_and_developed(client_of, member, owner, leave):
    leave(4 * SIZE + RENDITION_BYTES)
    roll = json.dumps([{"name": name, "size": SIZE} for name in "abcd"])
    statuses = begin(client_of(member), member.call, {}, offered=roll).json()["uploads"]
    assert [status["state"] for status in statuses] == ["receiving", "receiving", "refused", "refused"]
    assert "disk is too full" in statuses[2]["reason"]
    assert (warnings_to(owner), member.user.notifications.count()) == (1, 0)


def test_an_upload_stops_midway_then_waits_to_be_developed_and_loses_nothing(client_of, member, owner, leave):
    client, data = client_of(member), SCAN["large.tif"]
    status = send_chunk(client, begin(client, member.call, SCAN).json()["uploads"][0], data)
    leave(SIZE)
    assert "disk is too full" in send_chunk(client, status, data)["error"]
    assert warnings_to(owner) == 1

    leave(PLENTY)
    again = begin(client, member.call, SCAN)
    assert again.json()["uploads"][0]["received"] == Upload.CHUNK_BYTES
    send_all(client, again, SCAN)
    leave(SIZE)
    for _ in range(6):  # more than the job's attempts
        run_waiting_jobs()
    assert (Upload.objects.get().state, Picture.objects.count(), warnings_to(owner)) == ("developing", 0, 1)

    leave(PLENTY)
    run_waiting_jobs()
    assert files.read(Scan.objects.get().original) == data


def test_an_import_stops_at_each_step_and_loses_nothing(client_of, owner, leave):
    client = client_of(owner)
    leave(len(DECK["deck.zip"]))
    assert "disk is too full" in offer(client, DECK).json()["error"]
    assert (Import.objects.count(), warnings_to(owner)) == (0, 1)

    leave(PLENTY)
    begun = offer(client, DECK)
    leave(0)
    assert "disk is too full" in send_chunk(client, begun.json()["uploads"][0], DECK["deck.zip"])["error"]

    leave(PLENTY)
    send_all(client, begun, DECK)
    for room in (0, 2 * RENDITION_BYTES):  # too little to assemble it; too little for three cards
        leave(room)
        run_waiting_jobs()
        assert (Import.objects.get().state, Card.objects.count()) == ("working", 0)
    leave(PLENTY)
    run_waiting_jobs()
    assert (Card.objects.count(), warnings_to(owner)) == (3, 1)


def test_a_zip_is_not_unpacked_into_the_reserve(client_of, owner, monkeypatch):
    client = client_of(owner)
    send_all(client, offer(client, DECK), DECK)
    with monkeypatch.context() as patch:
        patch.setattr(disk, "RESERVE_BYTES", 2**60)  # more than the real disk, which unpacking looks at
        run_waiting_jobs()
    assert "no room to unpack" in Job.objects.get(task="decks.run_import").error
    assert warnings_to(owner) == 1
    run_waiting_jobs()
    assert Card.objects.count() == 3
