"""Is everything there that the site needs?"""

import logging
from collections.abc import Callable
from uuid import uuid4

from celery import current_app
from django.core.cache import cache
from django.core.files.storage import default_storage

from runtime import files
from runtime.models import Job, Lane

HEARTBEAT_SECONDS = 60

logger = logging.getLogger(__name__)


def beat(lane: str) -> None:
    cache.set(f"heartbeat:{lane}", True, HEARTBEAT_SECONDS)


def heartbeat_is_due(lane: str) -> bool:
    """Whether an idle lane should be prompted all the same, for its heartbeat."""
    return cache.add(f"asked:{lane}", True, HEARTBEAT_SECONDS // 4)


def examine() -> dict[str, bool]:
    checks = {"database": _database, "broker": _broker, "storage": _storage, "worker": _worker}
    return {name: _passes(name, check) for name, check in checks.items()}


def _passes(name: str, check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception as error:
        logger.warning("The health check of the %s failed: %r", name, error)
        return False


def _database() -> bool:
    Job.objects.exists()
    return True


def _broker() -> bool:
    with current_app.connection_for_write() as broker:
        return bool(broker.ensure_connection(max_retries=0).connected)


def _storage() -> bool:
    name = f"health/{uuid4()}"
    files.write(name, b"ok")
    try:
        return files.read(name) == b"ok"
    finally:
        default_storage.delete(name)


def _worker() -> bool:
    return all(cache.get(f"heartbeat:{lane}") for lane in Lane.values)
