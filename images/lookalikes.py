"""Images that seem to be the same photograph. They never change, so what is found holds wherever they are shown."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from darkroom import likeness
from images.models import Image, ShowsImage
from runtime.isolation import isolated

Shown = TypeVar("Shown", bound=ShowsImage)


class Pair(NamedTuple):
    picture: ShowsImage
    other: ShowsImage


def find_among(images: QuerySet[Image]) -> None:
    rows = list(images.filter(likeness_version=likeness.VERSION).order_by("pk").values_list("pk", "likeness"))
    found = isolated(likeness.near_duplicates, [bytes(descriptor) for _pk, descriptor in rows]) if rows else []
    first_like = {other: one for one, other in reversed(found)}
    for other, one in first_like.items():
        _join(rows[one][0], rows[other][0])


def grouped(shown: QuerySet[Shown]) -> QuerySet[Shown]:
    """The few that `pairs` has to look at."""
    return shown.filter(image__lookalike_group__isnull=False).select_related("image").order_by("pk")


def pairs(shown: Iterable[ShowsImage]) -> list[Pair]:
    groups = defaultdict[UUID, list[ShowsImage]](list)
    for each in shown:
        if each.image.lookalike_group:
            groups[each.image.lookalike_group].append(each)
    return [Pair(*pair) for group in groups.values() for pair in combinations(group, 2)]


@transaction.atomic
def _join(*image_ids: UUID) -> None:
    known = set(Image.objects.filter(pk__in=image_ids).values_list("lookalike_group", flat=True))
    if groups := sorted(filter(None, known)):
        Image.objects.filter(Q(pk__in=image_ids) | Q(lookalike_group__in=groups)).update(lookalike_group=groups[0])
    else:
        Image.objects.filter(pk__in=image_ids).update(lookalike_group=image_ids[0])
