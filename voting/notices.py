"""What the notifications about a call have in common."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from curation.models import Call, Membership
from members.models import User
from runtime import locales

NOTICE = timedelta(days=1)


def users_of(members: QuerySet[Membership]) -> QuerySet[User]:
    return User.objects.filter(memberships__in=members)


def in_call_time(call: Call, moment: datetime) -> str:
    """For a sentence that many will read, and so names its zone."""
    with timezone.override(call.time_zone), locales.override(""):
        return locales.moment(moment)


def time_to_remind(deadline: datetime) -> datetime:
    """A day before, or half-way there if it is less than two days off."""
    return deadline - min(NOTICE, (deadline - timezone.now()) / 2)
