"""Nobody should believe that a frame is submitted because it is on their contact sheet."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from curation import events, sheets
from curation.models import Call, Membership
from members.notifications import notify
from runtime.jobs import durable

AHEAD = timedelta(days=1)  # of the deadline
TIME_TO_TICK = timedelta(minutes=10)  # for a roll that comes later than that


def schedule(call: Call) -> None:
    """Whenever frames come to wait, and when the deadline moves."""
    delay = max(call.deadline - AHEAD - timezone.now(), TIME_TO_TICK)
    _remind.debounce(delay, call.pk, int(call.deadline.timestamp()))


@durable("curation.remind_of_frames")
@transaction.atomic
def _remind(call_id: int, deadline: int) -> None:
    """Once for each deadline, and once more for each later drop."""
    call = Call.objects.filter(pk=call_id).first()
    if not call or int(call.deadline.timestamp()) != deadline:
        return
    for member in call.memberships.active().exclude(rolls=None).select_related("user"):
        last_drop = sheets.waiting(member).aggregate(at=Max("added_at"))["at"]
        if last_drop and not (member.reminded_at and member.reminded_at > max(last_drop, call.deadline - AHEAD)):
            Membership.objects.filter(pk=member.pk).update(reminded_at=timezone.now())
            news = events.YOUR_FRAMES_WAIT(call=call, when=sheets.last_moment(member))
            notify([member.user], news, reverse("curation:my-pictures", args=[call.slug]))
