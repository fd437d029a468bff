"""Which frames are on which roll."""

import re
from collections.abc import Iterable

from django.db.models import QuerySet

from images import sweeping
from images.models import Frame, Image, Roll


def in_natural_order(file_names: Iterable[str]) -> list[str]:
    """As a scanner numbered them: 2 before 10."""
    return sorted(file_names, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()))


def put_on(roll: Roll, image: Image) -> None:
    """A roll that loses its last frame by this goes."""
    before = image.frame.roll_id
    Frame.objects.filter(pk=image.frame_id).update(roll=roll, image=image)
    if before:
        Roll.objects.filter(pk=before, frames=None).delete()


def take_off(frames: QuerySet[Frame]) -> int:
    """Their images stay only where something else shows them, and a roll that is left empty goes. Returns how many."""
    rolls = dict(frames.order_by().values_list("pk", "roll"))
    Roll.objects.filter(other_look__frame__in=rolls).update(other_look=None)
    Frame.objects.filter(pk__in=rolls).update(roll=None, image=None, next_image=None, index={})
    Roll.objects.filter(pk__in=set(rolls.values()), frames=None).delete()
    sweeping.sweep.enqueue()
    return len(rolls)


def discard(rolls: QuerySet[Roll]) -> None:
    ids = list(rolls.values_list("pk", flat=True))
    take_off(Frame.objects.filter(roll__in=ids))
    Roll.objects.filter(pk__in=ids).delete()
