"""The Celery app, and its worker and schedule: inside the server when embedded, or a process of their own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Thread

from celery import Celery
from celery.beat import Scheduler, Service
from celery.worker import WorkController

from runtime.models import Lane
from runtime.tasks import SLOTS

app = Celery("photocracy")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()

# Threads suffice, since heavy work runs in isolated processes. The spare ones answer prompts for a full lane.
THREADS = sum(SLOTS.values()) + 2


def start_schedule() -> None:
    """Run beat in a thread. It only ever asks for a look at the tables, so any number of workers may each have one."""
    Thread(target=Service(app, scheduler_cls=Scheduler).start, name="beat", daemon=True).start()


def run_worker(lanes: Sequence[str]) -> None:
    start_schedule()
    app.worker_main(["--quiet", "worker", "--pool=threads", f"--concurrency={THREADS}", f"--queues={','.join(lanes)}"])


@contextmanager
def embedded_worker() -> Iterator[None]:
    worker = WorkController(app=app, pool_cls="threads", concurrency=THREADS, queues=Lane.values, prefetch_multiplier=0)
    Thread(target=worker.start, name="celery", daemon=True).start()
    start_schedule()
    try:
        yield
    finally:
        worker.terminate()
