"""A member's scans count against one quota, whichever calls they are in, and so does what other apps keep for them."""

from collections.abc import Callable

from django.db.models import Q, Sum
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from curation.models import Scan, Upload
from members.models import User
from members.policy import quota_bytes
from runtime.refusals import Refused

OTHER_USES: set[Callable[[User], int]] = set()  # each gives bytes; apps that `curation` may not import add theirs


def room_left(user: User) -> int:
    """A file counts against its sender until it has arrived, so nobody can use up another's room with promises."""
    kept = Scan.objects.filter(photographer__user=user, borrowed="")
    coming = Upload.objects.filter(
        Q(uploader__user=user, state=Upload.State.RECEIVING) | Q(photographer__user=user, state=Upload.State.DEVELOPING)
    )
    used: int = sum(rows.aggregate(used=Sum("size", default=0))["used"] for rows in (kept, coming))
    return quota_bytes(user) - used - sum(use(user) for use in OTHER_USES)


def require_room(size: int, room: int) -> None:
    if size > room:
        reason = _("This needs %(size)s, and %(room)s of the storage quota is left. The site's owner can raise it.")
        raise Refused(reason % {"size": filesizeformat(size), "room": filesizeformat(max(room, 0))})
