"""A regular look for undescribed images, so that nothing which makes or shows one has to tell."""

from celery import shared_task
from django.db import close_old_connections

from subjects import describing, fetching  # noqa: F401  # they declare the jobs


@shared_task
def look_for_undescribed() -> None:
    try:
        describing.describe_if_behind()
    finally:
        close_old_connections()
