"""Brings the model when the owner asks for it. It lives on each machine's own disk, and so in no backup."""

import logging
import math
import time
from dataclasses import dataclass
from threading import Thread

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from redis import RedisError

from runtime import disk
from runtime.isolation import Overrun, Progress, isolated_in_steps
from runtime.jobs import durable
from runtime.models import Job
from subjects import describing, seeing
from vision import model_files
from vision.model_files import FetchFailed

MEGABYTES_THERE, TROUBLE, FETCHED = "model:megabytes", "model:trouble", "model:fetched"  # keys in the cache
STINT_SECONDS = 15  # a site that is told to stop waits for its jobs
FOLLOW_SECONDS = 15
ASKING_HOLDS_SECONDS = 3600  # for other machines; later, one without the model fetches nothing unasked

logger = logging.getLogger(__name__)


class _StintOver(Exception):
    """Ends a download that the next job resumes."""


@dataclass(frozen=True)
class Standing:
    is_here: bool
    is_coming: bool = False
    megabytes_there: int = 0
    trouble: str = ""  # with the last try
    megabytes: int = model_files.BYTES // 10**6


def standing() -> Standing:
    if seeing.has_model():
        return Standing(is_here=True)
    try:
        told = cache.get_many([MEGABYTES_THERE, TROUBLE, FETCHED])
    except RedisError:  # the owner's pages must open then, of all times
        told = {}
    is_coming = FETCHED in told or Job.objects.filter(task=fetch_model.name, failed_at=None).exists()
    return Standing(False, is_coming, told.get(MEGABYTES_THERE, 0), told.get(TROUBLE, ""))


@transaction.atomic
def ask_for_model() -> None:
    jobs = Job.objects.filter(task=fetch_model.name)
    jobs.exclude(failed_at=None).delete()
    if not (seeing.has_model() or jobs.exists()):
        fetch_model.enqueue()


@durable("subjects.fetch_model", attempts=4)
def fetch_model() -> None:
    try:
        _fetch_and_tell(STINT_SECONDS)
    except _StintOver:
        fetch_model.enqueue()
    else:
        tell_other_machines()
        describing.describe_if_behind()


def fetch_here(progress: Progress) -> None:
    wanted = settings.MODEL_FOLDER, model_files.FILES, model_files.address(), disk.RESERVE_BYTES
    isolated_in_steps(model_files.fetch, *wanted, progress=progress)


def tell_other_machines() -> None:
    if not settings.EMBEDDED:
        cache.set(FETCHED, True, ASKING_HOLDS_SECONDS)


def follow_other_machines() -> None:
    """A job runs on one machine. In the services size, every other that lacks the model then fetches it too."""
    if not settings.EMBEDDED:
        Thread(target=_follow, name="model", daemon=True).start()


def _follow() -> None:
    while not seeing.has_model():
        try:
            if cache.has_key(FETCHED):
                _fetch_and_tell()
        except (FetchFailed, Overrun, RedisError) as error:
            logger.warning("This machine is still without the model: %s", error)
        time.sleep(FOLLOW_SECONDS)


def _fetch_and_tell(seconds: float = math.inf) -> None:
    ends_at = time.monotonic() + seconds

    def tell(done: int, total: int) -> None:
        cache.set(MEGABYTES_THERE, done // 10**6, timeout=None)
        if time.monotonic() > ends_at:
            raise _StintOver

    cache.delete(TROUBLE)
    try:
        fetch_here(tell)
    except FetchFailed as failure:
        cache.set(TROUBLE, str(failure), timeout=None)
        raise
    cache.delete(MEGABYTES_THERE)
