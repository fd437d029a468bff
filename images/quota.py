"""All that is stored for a member counts against one quota: scans, images, uploads, and what other apps add."""

from typing import Any

from django.db.models import Case, F, OuterRef, PositiveBigIntegerField, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce
from django.template.defaultfilters import filesizeformat

from images.models import Image, Scan, Upload
from members.models import User
from members.policy import quota_bytes
from runtime.refusals import Refused
from translations import gettext as _

# A file counts against its sender until it has arrived, so nobody can use up another's room with promises.
_PAYER = Case(When(state=Upload.State.RECEIVING, then="sender"), default="owner")

# Rows with a `payer`, which is a user's id, and their `bytes`. An app that `images` may not import appends its own.
USES: list[QuerySet] = [  # type: ignore[type-arg]
    Scan.objects.annotate(payer=F("owner"), bytes=F("size") + F("proof_size")),
    Image.objects.annotate(payer=F("owner"), bytes=F("size")),
    Upload.objects.filter(state__in=[Upload.State.RECEIVING, Upload.State.DEVELOPING]).annotate(
        payer=_PAYER, bytes=F("size")
    ),
]


def with_stored_bytes(users: QuerySet[User]) -> QuerySet[User]:
    stored: Any = Value(0)
    for rows in USES:
        own = rows.filter(payer=OuterRef("pk")).order_by().values("payer").annotate(total=Sum("bytes"))
        stored += Coalesce(Subquery(own.values("total")), 0, output_field=PositiveBigIntegerField())
    return users.annotate(stored_bytes=stored)


def stored_bytes(user: User | None = None) -> int:
    """Of one member, or of the whole site."""
    uses = [rows.filter(payer=user.pk) if user else rows for rows in USES]
    return sum(int(rows.aggregate(total=Sum("bytes"))["total"] or 0) for rows in uses)


def room_left(user: User) -> int:
    return quota_bytes(user) - stored_bytes(user)


def require_room(size: int, room: int) -> None:
    if size > room:
        reason = _("This needs %(size)s, and %(room)s of the storage quota is left. The site's owner can raise it.")
        raise Refused(reason % {"size": filesizeformat(size), "room": filesizeformat(max(room, 0))})
