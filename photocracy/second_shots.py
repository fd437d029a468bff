"""Groups second shots of one scene with their first, in open calls and in drafts, as the pictures are described."""

from datetime import timedelta

from celery import shared_task
from django.db import close_old_connections
from django.db.models import Model, Q, QuerySet

from curation.developing import images_of
from curation.models import Call, Phase
from decks.models import Edition
from images import lookalikes
from images.models import Image
from runtime.jobs import durable
from runtime.models import Job, Lane
from subjects import seeing
from vision import model_files, second_shots

SECOND_SHOTS = lookalikes.Method(
    model_files.NAME, Q(depiction__model=model_files.NAME), "depiction__vector", second_shots.pairs
)


@shared_task
def look_for_second_shots() -> None:
    try:
        find_if_behind()
    finally:
        close_old_connections()


def find_if_behind() -> None:
    """A job that was given up stays in the way until the owner tries it again, or each look would add another."""
    if not seeing.has_model() or Job.objects.filter(task=find_second_shots.name).exists():
        return
    if any(lookalikes.has_newcomers(images, home, SECOND_SHOTS) for images, home in _collections()):
        find_second_shots.debounce(timedelta())


@durable("photocracy.find_second_shots", lane=Lane.HEAVY)
def find_second_shots() -> None:
    for images, home in _collections():
        lookalikes.find_among(images, home, SECOND_SHOTS)


def _collections() -> list[tuple[QuerySet[Image], Model]]:
    calls, drafts = Call.objects.exclude(stage=Phase.FINAL), Edition.with_drafts.filter(published_at=None)
    return [
        *((images_of(call.pk), call) for call in calls),
        *((Image.objects.filter(pk__in=draft.cards.values("image")), draft) for draft in drafts),
    ]
