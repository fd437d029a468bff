"""Each service is really stopped, and comes back by itself as far as the site can tell."""

import shutil
import subprocess
import sys
from contextlib import suppress
from email import message_from_bytes
from signal import SIGKILL
from zipfile import ZipFile

import boto3
import pytest
from aiosmtpd.controller import Controller
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files.storage import default_storage
from django.db import connection
from django.urls import reverse

from curation.models import Picture
from decks.actions.takedowns import take_down
from decks.exporting import write_export
from decks.models import Plate
from images.models import Scan
from photocracy import environment
from runtime import files, jobs
from runtime.jobs import OUTAGE_RETRY
from runtime.models import Job
from tests import programs
from tests.factories import image_bytes, layer_of, make_call, make_edition, make_member
from tests.faults.clock import let_pass
from tests.games.sockets import Socket, cookie_of
from tests.games.tables import edition_without_pictures, keep_seats, play_to, started_table
from tests.programs import RUNNING, Program, free_port, wait_until
from tests.servers import answers
from tests.visitor import Visitor
from tests.voting.club import make_club
from voting.models import Vote

pytestmark = pytest.mark.faults

IMPATIENT = Config(retries={"total_max_attempts": 1}, read_timeout=5, request_checksum_calculation="when_required")


def is_healthy(site):
    return answers(f"{site.url}/health/")


@pytest.mark.services
def test_redis_restarts_with_its_data_gone(site):
    edition = edition_without_pictures()
    users = [make_member(edition.call).user for _ in range(3)]
    table = keep_seats(play_to(started_table(edition, users), "choose"))
    photographer = Visitor(site, make_member(make_call()))
    site.start()
    mover, watcher = (Socket(site, table, cookie_of(user)) for user in users[:2])
    for each in (mover, watcher):
        each.until(lambda snapshot: len(snapshot["to_move"]) == 3)

    RUNNING["redis"].stop()
    try:
        photographer.upload(image_bytes(1))
        assert mover.move()["type"] == "done"
        watcher.until(lambda snapshot: len(snapshot["to_move"]) == 2)
        assert photographer.ask("/health/")[1]["broker"] is False
    finally:
        RUNNING["redis"].start()

    wait_until(Picture.objects.exists, seconds=120)
    assert watcher.move()["type"] == "done"
    mover.until(lambda snapshot: len(snapshot["to_move"]) == 1)
    wait_until(lambda: is_healthy(site))
    assert Picture.objects.count() == 1


@pytest.mark.services
def test_postgresql_restarts(site):
    club = make_club(pictures=2, voters=1)
    round, voter = club.open(), Visitor(site, club.voters[0])
    member = make_member(make_call())
    site.start()
    assert voter.vote(round, club.pictures[0].pk)[0] == 200
    Visitor(site, member).upload(image_bytes(1, size=(6000, 4000)))

    connection.close()
    connection.close_pool()
    RUNNING["postgresql"].stop()
    try:
        status, reply = voter.vote(round, club.pictures[1].pk)
        assert (status, "cannot use its database" in reply["error"]) == (503, True)
    finally:
        RUNNING["postgresql"].start()

    wait_until(lambda: voter.vote(round, club.pictures[1].pk)[0] == 200)
    wait_until(member.pictures.exists, seconds=120)
    assert (Vote.objects.count(), member.pictures.count()) == (2, 1)


def test_mail_waits_for_its_server(site, monkeypatch):
    received, port = [], free_port()

    class Mailbox:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802  (aiosmtpd's name)
            received.append(message_from_bytes(envelope.content))
            return "250 OK"

    monkeypatch.setenv("PHOTOCRACY_URL", site.url)
    monkeypatch.setenv("EMAIL_URL", f"smtp://127.0.0.1:{port}")
    member = make_member(make_call())
    site.start()
    assert Visitor(site, member).post(reverse("account_reset_password"), email=member.user.email)[0] == 200
    wait_until(Job.objects.filter(error__contains="ConnectionRefusedError").exists)

    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    try:
        let_pass(OUTAGE_RETRY)
        wait_until(lambda: not Job.objects.filter(task="members.deliver_mail").exists())
    finally:
        server.stop()
    [mail] = received
    assert mail["To"] == member.user.email
    assert f"{site.url}/accounts/password/reset/key/" in mail.get_payload(decode=True).decode()


@pytest.fixture
def s3(tmp_path, monkeypatch):
    weed = shutil.which("weed") or programs.do_without("SeaweedFS")
    port = free_port()
    ports = [f"-{part}.port{kind}={free_port()}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
    command = [weed, "server", f"-dir={tmp_path}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", *ports, "-s3"]
    command += [f"-s3.port={port}", f"-s3.port.grpc={free_port()}", "-master.volumeSizeLimitMB=64"]
    command += ["-master.electionTimeout=1s", "-master.telemetry=false"]
    command += ["-s3.port.iceberg=0"]  # its default is a fixed port, which two tests side by side would both want
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "tests")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    monkeypatch.setenv("PHOTOCRACY_S3_URL", f"http://tests:secret@127.0.0.1:{port}/scans/site")
    client = boto3.client("s3", endpoint_url=f"http://127.0.0.1:{port}", region_name="us-east-1", config=IMPATIENT)

    def is_ready():
        with suppress(BotoCoreError, ClientError):
            if not client.list_buckets()["Buckets"]:
                client.create_bucket(Bucket="scans")
            return client.put_object(Bucket="scans", Key="ready", Body=b"yes")

    with Program("s3", command, is_ready, stop_signal=SIGKILL, cwd=tmp_path) as program:
        yield program


def test_plates_in_s3_are_reused_and_taken_down(s3, settings, transactional_db, tmp_path):
    bucket = environment.bucket(environment.url("PHOTOCRACY_S3_URL", "http"))
    settings.STORAGES = settings.STORAGES | {"default": bucket}
    edition = make_edition(2)
    for _ in range(2):  # the second time without originals
        write_export(edition, "proof", {}, tmp_path / "proof.pdf", lambda done, total: None)
        files.delete_folder("scans")
    take_down(edition.cards.first())
    jobs.run_all()
    assert list(files.walk("plates")) == [Plate.objects.get().file]


def test_files_in_s3_outlast_its_absence(s3, site, tmp_path):
    first, second = image_bytes(1, "TIFF", (1500, 1000)), image_bytes(2)
    photographer = Visitor(site, make_member(make_call()))
    site.start()
    photographer.upload(first)
    picture = wait_until(Picture.objects.first)
    assert not default_storage.exists(picture.image.file("small"))  # not on this machine's disk
    assert photographer.ask(picture.url("small"))[1].startswith(b"RIFF")
    wait_until(lambda: is_healthy(site))

    upload = photographer.begin(second)
    s3.stop()
    status, reply = photographer.send(upload, second)
    assert (status, "cannot reach its file store" in reply["error"]) == (503, True)
    assert photographer.ask("/health/")[1]["storage"] is False
    s3.start()

    wait_until(lambda: photographer.send(upload, second)[0] == 200)
    wait_until(lambda: Picture.objects.count() == 2, seconds=120)
    originals = {photographer.ask(reverse("curation:original", args=[scan.pk]))[1] for scan in Scan.objects.all()}
    assert originals == {first, second}
    subprocess.run([sys.executable, "-m", "photocracy", "backup", tmp_path / "site.zip"], check=True)
    assert ZipFile(tmp_path / "site.zip").read(f"files/{layer_of(picture).scan.original}") == first
