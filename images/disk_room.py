"""Uploads stop while the disk still has room for the database. What has been sent waits until there is more."""

import errno
from datetime import timedelta

from django.core.cache import cache
from django.urls import reverse

from images import events
from members.models import User
from members.notifications import notify
from runtime import disk
from runtime.jobs import durable
from runtime.refusals import Refused
from translations import gettext as _

RENDITION_BYTES = 2 * 2**20  # of one picture, generously
TOLD, TOLD_AGAIN_AFTER = "owners-told-of-full-disk", timedelta(days=1)


def to_develop(size: int) -> int:
    """Beside its chunks, a file is assembled, and then stored, before they can go."""
    return 2 * size + RENDITION_BYTES


def require(needed: int) -> None:
    """The owners are told in the caller's transaction, so the refusal must not roll that back."""
    if _lacks(needed):
        raise Refused(
            _(
                "The site's disk is too full for this, and its owner has been told. What has arrived is kept: "
                "choose the same files again once there is room."
            )
        )


def wait_for(needed: int) -> None:
    """In a job, which takes a full disk for an outage and tries again."""
    if _lacks(needed):
        raise OSError(errno.ENOSPC, "No space left above the database's reserve")


def _lacks(needed: int) -> bool:
    room = disk.room_for_uploads()
    if room is None or needed <= room:
        return False
    tell_owners.debounce(timedelta())
    return True


@durable("images.tell_of_full_disk")
def tell_owners() -> None:
    if not cache.get(TOLD):
        news = events.DISK_FULL()
        notify(User.objects.filter(is_owner=True), news, reverse("owner:site"))
        cache.set(TOLD, True, TOLD_AGAIN_AFTER.total_seconds())
