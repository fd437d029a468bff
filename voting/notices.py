"""What the notifications about a call have in common."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from curation.models import Membership
from members.models import User
from members.notifications import notify
from voting import events
from voting.models import Round

NOTICE = timedelta(days=1)


def users_of(members: QuerySet[Membership]) -> QuerySet[User]:
    return User.objects.filter(memberships__in=members)


def tell_of_votes_left(round: Round, voters: QuerySet[Membership]) -> None:
    words = {"call": round.call, "when": round.closes_at}
    notify(users_of(voters), events.YOUR_VOTES_LEFT(**words), round.get_absolute_url())


def time_to_remind(deadline: datetime) -> datetime:
    """A day before, or half-way there if it is less than two days off."""
    return deadline - min(NOTICE, (deadline - timezone.now()) / 2)
