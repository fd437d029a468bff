"""Images that seem to be the same photograph. They never change, so what is found holds wherever they are shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from django.core.cache import cache
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from redis import RedisError

from darkroom import likeness
from images.models import Image, ShowsImage
from runtime.isolation import isolated

Shown = TypeVar("Shown", bound=ShowsImage)

REMEMBER_SECONDS = 90 * 24 * 3600  # which images are compared; to forget it costs only one comparison of them all


@dataclass(frozen=True)
class Method:
    name: str  # under a new name, every image is compared afresh
    applies_to: Q
    field: str  # of an image, with the bytes to compare
    pairs: Callable[[Sequence[bytes], int], list[tuple[int, int]]]  # of indices; so many first ones are done already


SECOND_SCANS = Method(
    f"likeness-{likeness.VERSION}", Q(likeness_version=likeness.VERSION), "likeness", likeness.near_duplicates
)


def find_among(images: QuerySet[Image], home: Model, method: Method = SECOND_SCANS) -> None:
    """Compare those that are new in `home`, a call or a draft, with the rest and with each other."""
    if not has_newcomers(images, home, method):
        return
    done = _compared(home, method)
    rows = sorted(images.filter(method.applies_to).values_list("pk", method.field), key=lambda row: row[0] not in done)
    ids = [pk for pk, _value in rows]
    found = isolated(method.pairs, [bytes(value) for _pk, value in rows], len(done.intersection(ids)))
    first_like = {other: one for one, other in sorted(found, reverse=True)}
    for other, one in first_like.items():
        _join(ids[one], ids[other])
    with suppress(RedisError):
        cache.set(_key(home, method), set(ids), REMEMBER_SECONDS)


def has_newcomers(images: QuerySet[Image], home: Model, method: Method) -> bool:
    return not _compared(home, method).issuperset(images.filter(method.applies_to).values_list("pk", flat=True))


def grouped(shown: QuerySet[Shown]) -> QuerySet[Shown]:
    """The few that `groups` has to look at."""
    return shown.filter(image__lookalike_group__isnull=False).select_related("image").order_by("pk")


def groups(shown: Iterable[Shown]) -> list[list[Shown]]:
    """Each of two or more."""
    found = defaultdict[UUID, list[Shown]](list)
    for each in shown:
        if each.image.lookalike_group:
            found[each.image.lookalike_group].append(each)
    return [group for group in found.values() if len(group) > 1]


def _compared(home: Model, method: Method) -> set[UUID]:
    with suppress(RedisError):
        return set(cache.get(_key(home, method), ()))
    return set()


def _key(home: Model, method: Method) -> str:
    return f"compared:{home._meta.model_name}:{home.pk}:{method.name}"


@transaction.atomic
def _join(*image_ids: UUID) -> None:
    known = set(Image.objects.filter(pk__in=image_ids).values_list("lookalike_group", flat=True))
    if names := sorted(filter(None, known)):
        Image.objects.filter(Q(pk__in=image_ids) | Q(lookalike_group__in=names)).update(lookalike_group=names[0])
    else:
        Image.objects.filter(pk__in=image_ids).update(lookalike_group=image_ids[0])
