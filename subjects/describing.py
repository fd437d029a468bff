"""Describes each image that a picture or a card shows, once."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from functools import reduce
from operator import or_

from django.apps import apps
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from images import renditions
from images.models import Image, ShowsImage
from runtime.jobs import durable
from runtime.models import Job, Lane
from subjects import seeing
from subjects.models import Depiction
from vision import model_files, vectors, vocabulary

BATCH = 8  # a few seconds' work, which is as long as a new scan can have to wait
AFTER_THE_SCANS = timedelta(seconds=5)
FOR_ANOTHER_MACHINE = timedelta(seconds=30)

logger = logging.getLogger(__name__)


def shown_images() -> QuerySet[Image]:
    """Not the earlier versions of a photograph, nor a frame that is still private."""
    kinds = [model for model in apps.get_models() if issubclass(model, ShowsImage)]
    is_shown = reduce(or_, (Exists(kind._base_manager.filter(image=OuterRef("pk"))) for kind in kinds))
    return Image.objects.filter(is_shown, state=Image.State.DEVELOPED)


def undescribed() -> QuerySet[Image]:
    return shown_images().exclude(Exists(Depiction.objects.filter(image=OuterRef("pk"), model=model_files.NAME)))


def describe_if_behind() -> None:
    """A job that was given up stays in the way until the owner tries it again, or each look would add another."""
    if seeing.has_model() and not Job.objects.filter(task=describe_some.name).exists() and undescribed().exists():
        describe_some.enqueue()


@durable("subjects.describe", lane=Lane.HEAVY)
def describe_some() -> None:
    if not (images := list(undescribed()[:BATCH])):
        return
    if not seeing.has_model():
        logger.warning("Pictures wait to be described, but the model is not on this worker's machine.")
        describe_some.debounce(FOR_ANOTHER_MACHINE)
    elif Job.objects.due().filter(lane=Lane.HEAVY).exclude(task=describe_some.name).exists():
        describe_some.debounce(AFTER_THE_SCANS)
    else:
        describe(images)
        describe_some.debounce(timedelta())


def describe(images: Sequence[Image]) -> None:
    found = seeing.describe_pictures([_small_rendition(image) for image in images])
    depictions = [
        Depiction(image=image, model=model_files.NAME, words=[term.word for term in terms], vector=vectors.pack(vector))
        for image, vector, terms in zip(images, found, vocabulary.subjects_of(found), strict=True)
    ]
    with transaction.atomic():  # some may have been taken down or swept meanwhile
        developed = Image.objects.filter(pk__in=[image.pk for image in images], state=Image.State.DEVELOPED)
        left = set(developed.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
        Depiction.objects.bulk_create(
            [depiction for depiction in depictions if depiction.image_id in left],
            update_conflicts=True,
            unique_fields=["image"],
            update_fields=["model", "words", "vector"],
        )


def _small_rendition(image: Image) -> bytes:
    """A lost one must not hold up the others."""
    try:
        return renditions.read(image, "small")
    except FileNotFoundError:
        return b""
