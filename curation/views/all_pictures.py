"""All of a call's pictures, for its curators."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from curation import access, queries
from curation.models import Picture, Role
from curation.views.galleries import PAGE
from members.access import SignedInRequest


def all_pictures(request: SignedInRequest, slug: str) -> HttpResponse:
    """In the order of their random ids, so that neighbours say nothing about each other."""
    member = access.membership(request.user, slug, Role.CURATOR)
    in_play = member.call.pictures.submitted()
    choices = {
        "submitted": in_play,
        "changed": in_play.exclude(changed_at=None),
        "disqualified": member.call.pictures.filter(status=Picture.Status.DISQUALIFIED),
    }
    lookalikes = queries.lookalikes(member.call)
    show = request.GET.get("show", "")
    if show not in {*choices, "lookalikes"}:
        show = "submitted"
    shown = lookalikes if show == "lookalikes" else choices[show].with_films().order_by("pk")
    context = {
        "member": member,
        "call": member.call,
        "show": show,
        "counts": {name: rows.count() for name, rows in choices.items()} | {"lookalikes": len(lookalikes)},
        "page": Paginator(shown, PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "curation/all_pictures.html", context)
