from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from runtime import jobs
from runtime.models import Job, Lane
from tests.programs import wait_until

pytestmark = pytest.mark.django_db

done = []


@jobs.durable("tests.note")
def note(text):
    done.append(text)


@jobs.durable("tests.fail", attempts=2, give_up=lambda text: done.append(f"gave up on {text}"))
def fail(text):
    raise ValueError(text)


@jobs.durable("tests.outlast")
def outlast_the_lease():
    first = Job.objects.get().due_at
    wait_until(lambda: Job.objects.get().due_at > first)
    done.append("renewed")


@pytest.fixture(autouse=True)
def _nothing_done():
    done.clear()


def make_due():
    Job.objects.update(due_at=timezone.now())


def test_a_job_runs_once_and_is_forgotten():
    note.enqueue("hello")
    jobs.run_all()
    jobs.run_all()
    assert done == ["hello"]
    assert not Job.objects.exists()


def test_a_job_shares_the_fate_of_its_transaction():
    with transaction.atomic():
        note.enqueue("never")
        transaction.set_rollback(True)
    jobs.run_all()
    assert done == []


def test_a_scheduled_job_waits_for_its_time():
    note.schedule(timezone.now() + timedelta(hours=2), "later")
    jobs.run_all()
    assert done == []
    make_due()
    jobs.run_all()
    assert done == ["later"]


def test_debouncing_keeps_one_waiting_job_for_each_set_of_arguments():
    for text in "aab":
        note.debounce(timedelta(0), text)
    jobs.run_all()
    assert done == ["a", "b"]


def test_a_failing_job_is_retried_later_and_then_given_up():
    fail.enqueue("it")
    jobs.run_all()
    assert (Job.objects.get().attempts, done) == (1, [])
    for _ in range(3):
        make_due()
        jobs.run_all()
    job = Job.objects.get()
    assert (job.attempts, job.error, done) == (2, "ValueError('it')", ["gave up on it"])


def test_a_dead_workers_job_runs_when_its_lease_ends():
    note.enqueue("orphan")
    Job.objects.update(attempts=1, due_at=timezone.now() + jobs.LEASE)
    assert not jobs.run_next(Lane.QUICK)
    make_due()
    assert jobs.run_next(Lane.QUICK)
    assert done == ["orphan"]


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    fail.enqueue("poison")
    Job.objects.update(attempts=2)
    jobs.run_all()
    assert done == ["gave up on poison"]


def test_a_long_job_keeps_its_lease(transactional_db, monkeypatch):
    monkeypatch.setattr(jobs, "LEASE", timedelta(seconds=0.3))
    outlast_the_lease.enqueue()
    jobs.run_all()
    assert done == ["renewed"]


def test_racing_workers_run_each_job_once(transactional_db):
    for number in range(40):
        note.enqueue(number)

    def work(_):
        jobs.run_all()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert sorted(done) == list(range(40))
