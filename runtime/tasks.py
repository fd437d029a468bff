"""The two Celery tasks. Everything else is a row, declared with `runtime.jobs.durable`."""

import os
from threading import BoundedSemaphore

from celery import shared_task
from django.db import close_old_connections

from runtime import health, jobs
from runtime.models import Job, Lane

SLOTS: dict[str, int] = {Lane.QUICK: 3, Lane.MAIL: 3, Lane.HEAVY: min(os.cpu_count() or 1, 4)}

_free = {lane: BoundedSemaphore(slots) for lane, slots in SLOTS.items()}


@shared_task
def work(lane: str) -> None:
    """Run one job. A prompt for a full lane is dropped, not queued, so that it holds up no other lane."""
    health.beat(lane)
    if not _free[lane].acquire(blocking=False):
        return
    try:
        found = jobs.run_next(lane)
    finally:
        _free[lane].release()
        close_old_connections()
    if found:
        jobs.prompt(lane)


@shared_task
def sweep() -> None:
    """Prompt for whatever is due: scheduled jobs, retries, lost messages and dead workers' jobs."""
    try:
        for lane, slots in SLOTS.items():
            due = Job.objects.due().filter(lane=lane)[:slots].count()
            for _ in range(due or health.heartbeat_is_due(lane)):
                jobs.prompt(lane)
    finally:
        close_old_connections()
