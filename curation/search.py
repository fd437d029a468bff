from django.http import HttpRequest

from curation.models import Call, Membership
from curation.models.pictures import PictureQuerySet
from subjects.searching import Search, search

WRITTEN = ("title", "description", "film_lines__film__name")


def in_call(request: HttpRequest, call: Call, pictures: PictureQuerySet) -> Search:
    """While authors are secret no text counts, since a film or a way with titles gathers one photographer's work."""
    texts = (*WRITTEN, "photographer__user__display_name") if call.authors_revealed else ()
    return search(request, pictures.order_by("pk"), texts)


def in_own(request: HttpRequest, member: Membership) -> Search:
    return search(request, member.pictures.order_by("pk"), WRITTEN)
