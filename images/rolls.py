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


def discard(rolls: QuerySet[Roll]) -> None:
    """Their images stay only where something else shows them."""
    ids = list(rolls.values_list("pk", flat=True))
    Frame.objects.filter(roll__in=ids).update(image=None, next_image=None)
    Roll.objects.filter(pk__in=ids).delete()
    sweeping.sweep.enqueue()
