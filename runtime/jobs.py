"""Durable jobs. The row is the job; a Celery message only prompts a look at the table."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from threading import Event, Thread
from typing import Any, Generic, TypeVarTuple

from celery import current_app
from django.db import Error, connection, transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from runtime import outages
from runtime.compiled import compiled_query
from runtime.models import Job, JobQuerySet, Lane
from translations import gettext as _

LEASE = timedelta(seconds=30)
FIRST_RETRY = timedelta(seconds=5)
OUTAGE_RETRY = timedelta(seconds=15)

logger = logging.getLogger(__name__)
Arguments = TypeVarTuple("Arguments")


class PermanentFailure(Exception):
    """Raised by a task that another attempt cannot help. It is given up at once."""


@dataclass(frozen=True)
class Task(Generic[*Arguments]):
    """A function that is safe to repeat, with arguments that JSON can hold."""

    name: str
    run: Callable[[*Arguments], None]
    lane: Lane
    attempts: int
    give_up: Callable[[*Arguments], None] | None

    def enqueue(self, *arguments: *Arguments) -> None:
        """Store the job in the caller's transaction, so that both happen or neither does."""
        self.schedule(timezone.now(), *arguments)
        transaction.on_commit(partial(prompt, self.lane))

    def schedule(self, due_at: datetime, *arguments: *Arguments) -> None:
        Job.objects.create(task=self.name, arguments=list(arguments), lane=self.lane, due_at=due_at)

    def debounce(self, delay: timedelta, *arguments: *Arguments) -> None:
        """Schedule the job, unless the same one is waiting and will see this change too. Call it after the commit."""
        if not Job.objects.filter(task=self.name, arguments=list(arguments), attempts=0).exists():
            self.schedule(timezone.now() + delay, *arguments)


TASKS: dict[str, Task[*tuple[Any, ...]]] = {}


def durable(
    name: str, *, lane: Lane = Lane.QUICK, attempts: int = 5, give_up: Callable[..., None] | None = None
) -> Callable[[Callable[[*Arguments], None]], Task[*Arguments]]:
    """Declare a task. Its name is stored in rows, so it must outlive any move of the function."""

    def register(function: Callable[..., None]) -> Task[*tuple[Any, ...]]:
        TASKS[name] = Task(name, function, lane, attempts, give_up)
        return TASKS[name]

    return register


def prompt(lane: str) -> None:
    try:
        current_app.send_task("runtime.tasks.work", [str(lane)], queue=str(lane), retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning("The broker is away, so the job waits for the next sweep: %s", error)


def run_next(lane: str) -> bool:
    """Run the lane's longest-waiting job, and say whether there was one."""
    while due := _next_due(str(lane), now=timezone.now()):
        (job,) = due
        # Counting the attempt is the claim: of two workers that read the same row, one changes it.
        unclaimed = Job.objects.due().filter(pk=job.pk, attempts=job.attempts)
        job.attempts += 1
        if unclaimed.update(attempts=job.attempts, due_at=timezone.now() + LEASE):
            _attempt(job)
            return True
    return False


@compiled_query
def _next_due(lane: str, *, now: datetime) -> JobQuerySet:
    return Job.objects.due(now).filter(lane=lane).order_by("due_at", "pk")[:1]


def run_all() -> None:
    """Work off everything that is due, here and now: for commands and tests, which have no worker."""
    while any(run_next(lane) for lane in Lane):
        pass


def retry(job_id: int) -> None:
    """Give a job that was given up a fresh set of attempts."""
    Job.objects.filter(pk=job_id).exclude(failed_at=None).update(failed_at=None, attempts=0, due_at=timezone.now())


def _attempt(job: Job) -> None:
    task = TASKS.get(job.task)
    if task is None:
        _give_up(job, None, _("This version has no such task."))
    elif job.attempts > task.attempts:
        _give_up(job, task, _("The worker stopped during the last attempt."))
    else:
        try:
            with _renewed_lease(job):
                task.run(*job.arguments)
        except Exception as error:
            _handle_failure(job, task, error)
        else:
            job.delete()


def _handle_failure(job: Job, task: Task[*tuple[Any, ...]], error: Exception) -> None:
    if outages.explain(error):  # no fault of the job's, so the attempt does not count
        logger.warning("%s waits, since a service is away: %r", job, error)
        _row(job).update(attempts=job.attempts - 1, due_at=timezone.now() + OUTAGE_RETRY, error=repr(error))
        return
    logger.error("%s failed on attempt %d of %d", job, job.attempts, task.attempts, exc_info=error)
    if job.attempts < task.attempts and not isinstance(error, PermanentFailure):
        _row(job).update(due_at=timezone.now() + FIRST_RETRY * 4 ** (job.attempts - 1), error=repr(error))
    else:
        _give_up(job, task, repr(error))


@transaction.atomic
def _give_up(job: Job, task: Task[*tuple[Any, ...]] | None, error: str) -> None:
    if _row(job).update(failed_at=timezone.now(), error=error) and task and task.give_up:
        task.give_up(*job.arguments)


def _row(job: Job) -> JobQuerySet:
    """The job's row, unless another worker has claimed it since."""
    return Job.objects.filter(pk=job.pk, attempts=job.attempts)


@contextmanager
def _renewed_lease(job: Job) -> Iterator[None]:
    finished = Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 3):
            try:
                _row(job).update(due_at=timezone.now() + LEASE)
            except Error as error:
                logger.warning("Could not renew the lease of %s: %r", job, error)
            finally:
                connection.close()

    renewer = Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        finished.set()
        renewer.join()
