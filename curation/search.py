from dataclasses import replace

from django.http import HttpRequest

from curation.models import Call, Membership
from curation.models.pictures import PictureQuerySet
from subjects.searching import Search, search

WRITTEN = ("title", "description", "film_lines__film__name")


def in_call(request: HttpRequest, call: Call, pictures: PictureQuerySet) -> Search:
    """While authors are secret no text counts, since a film or a way with titles gathers one photographer's work."""
    texts = (*WRITTEN, "photographer__user__display_name") if call.authors_revealed else ()
    return _search(request, pictures, texts)


def in_own(request: HttpRequest, member: Membership) -> Search:
    return _search(request, member.pictures.all(), WRITTEN)


def _search(request: HttpRequest, pictures: PictureQuerySet, texts: tuple[str, ...]) -> Search:
    """Also by the codes of release 0.1, which are in people's ballot files."""
    found = search(request, pictures.order_by("pk"), texts)
    coded = pictures.with_code(found.words).values_list("pk", flat=True)
    return replace(found, ids=list(dict.fromkeys([*coded, *found.ids])))
