import errno
import json
import logging
from urllib.request import ProxyHandler, build_opener

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from runtime import files, health, jobs, rates
from runtime.logs import DiscreetFormatter
from runtime.models import Job
from tests.programs import wait_until
from tests.servers import answers

FULL_DISK = OSError(errno.ENOSPC, "No space left on device")


@jobs.durable("tests.meet_a_full_disk", attempts=1)
def meet_a_full_disk():
    raise FULL_DISK


def fail_with(error):
    def fail(*arguments, **options):
        raise error

    return fail


def test_a_running_site_is_healthy(site):
    wait_until(lambda: answers(f"{site.url}/health/"))
    report = json.load(build_opener(ProxyHandler({})).open(f"{site.url}/health/"))
    assert report == {"database": True, "broker": True, "storage": True, "worker": True}


def test_health_names_what_is_missing(db, client, monkeypatch):
    health.beat("mail")
    health.beat("quick")  # and no worker for the heavy lane
    monkeypatch.setattr(files, "write", fail_with(FULL_DISK))
    response = client.get("/health/")
    assert (response.status_code, [name for name, is_well in response.json().items() if not is_well]) == (
        503,
        ["storage", "worker"],
    )


def test_an_outage_costs_a_job_no_attempt(db):
    meet_a_full_disk.enqueue()
    for _ in range(3):
        Job.objects.update(due_at=timezone.now())
        jobs.run_all()
    assert Job.objects.values_list("attempts", "failed_at").get() == (0, None)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(FULL_DISK, 503, "disk is full"), (OperationalError(), 503, "its database"), (KeyError(), 500, "fault is ours")],
)
def test_a_page_tells_the_truth_about_a_failure(db, monkeypatch, error, status, words):
    monkeypatch.setattr("photocracy.views.home.shelf", fail_with(error))
    response = Client(raise_request_exception=False).get("/")
    assert (response.status_code, words in response.text) == (status, True)


def test_a_write_that_fails_leaves_the_earlier_file(monkeypatch):
    files.write("whole/file", b"before")
    monkeypatch.setattr("django.core.files.base.ContentFile.read", fail_with(FULL_DISK))
    with pytest.raises(OSError, match="No space"):
        files.write("whole/file", b"after")
    assert (files.read("whole/file"), default_storage.listdir("whole")) == (b"before", ([], ["file"]))


def test_deleting_waits_for_a_backup(db):
    files.write("held/inner/file", b"")
    with files.nothing_deleted():
        files.delete_folder("held")
        assert list(files.walk("held")) == ["held/inner/file"]
    Job.objects.update(due_at=timezone.now())
    jobs.run_all()
    assert not default_storage.exists("held")


def test_a_rate_is_counted_for_each_person_and_minute(monkeypatch):
    monkeypatch.setattr(rates, "_minute", lambda: 1)
    for who in ("one", "one", "other"):
        rates.limit_rate("knocks", who, 2)
    with pytest.raises(rates.TooOften, match="more than 2 in a minute"):
        rates.limit_rate("knocks", "one", 2)
    monkeypatch.setattr(rates, "_minute", lambda: 2)
    rates.limit_rate("knocks", "one", 2)


@pytest.mark.parametrize(
    "line",
    [
        "Error: /invitations/SECRET/",
        "/site/setup/SECRET/",
        "/accounts/password/reset/key/1-SECRET/",
        "redis://:SECRET@host",
    ],
)
def test_logs_hold_no_secrets(line):
    written = DiscreetFormatter().format(logging.makeLogRecord({"msg": line}))
    assert "…" in written
    assert "SECRET" not in written
