"""All that a voter is sent of a picture."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from curation.models import Picture
from runtime.compiled import compiled_query
from subjects.alt_text import automatic_texts


def blind(pictures: list[UUID]) -> list[dict[str, Any]]:
    """In the order given."""
    found = {picture.pk: picture for picture in _pictures(pictures=pictures)}
    texts = automatic_texts([picture.image_id for picture in found.values()])
    return [_blind(found[pk], texts.get(found[pk].image_id)) for pk in pictures if pk in found]


def gone(call_id: int, pictures: list[UUID]) -> list[UUID]:
    """Those that are not in the call any more."""
    present = set(_submitted(call=call_id, pictures=pictures))
    return [picture for picture in pictures if picture not in present]


def _blind(picture: Picture, alt_text: str | None) -> dict[str, Any]:
    # Its size is given as a shape only, since a scanner's pixels would tell whose it is.
    shape = max(round(picture.image.width / picture.image.height, 1), 0.1)
    shows = {"shows": alt_text} if alt_text else {}
    return {"id": picture.pk, "code": picture.code, "shape": shape, "urls": picture.urls, **shows}


@compiled_query
def _pictures(*, pictures: list[UUID]) -> QuerySet[Picture]:
    shown = Picture.objects.filter(pk__in=pictures).select_related("image")
    return shown.only("number", "image__width", "image__height", "image__state")


@compiled_query
def _submitted(*, call: int, pictures: list[UUID]) -> QuerySet[Picture, UUID]:
    # Told the call and the status as they are, SQLite would read all its pictures from their index.
    here = Picture.objects.submitted().filter(pk=OuterRef("pk"), call=call)
    return Picture.objects.filter(Exists(here), pk__in=pictures).values_list("pk", flat=True)
