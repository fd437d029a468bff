"""All of a call's pictures, for its curators."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access, queries, search
from curation.actions import doubles
from curation.forms.doubles import kept_and_others
from curation.models import Picture, Role
from curation.views.galleries import PAGE
from members.access import SignedInRequest
from subjects.searching import page_of_matches

GROUPS_A_PAGE = 60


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
    pictures = choices.get(show, in_play)
    found = search.in_call(request, member.call, pictures)
    page: Page[Any]
    if show == "lookalikes":
        page = Paginator(lookalikes, GROUPS_A_PAGE).get_page(request.GET.get("page"))
    elif found.words:
        page = page_of_matches(request, pictures.with_films(), found.ids, PAGE)
    else:
        page = Paginator(pictures.with_films().order_by("pk"), PAGE).get_page(request.GET.get("page"))
    context = {
        "member": member,
        "call": member.call,
        "show": show,
        "counts": {name: rows.count() for name, rows in choices.items()} | {"lookalikes": len(lookalikes)},
        "search": found,
        "page": page,
    }
    return render(request, "curation/all_pictures.html", context)


@require_POST
def keep_one(request: SignedInRequest, slug: str) -> HttpResponse:
    doubles.keep_one(access.membership(request.user, slug, Role.CURATOR), *kept_and_others(request.POST))
    messages.success(request, _("That one stays, and the others are disqualified."))
    return redirect(reverse("curation:pictures", args=[slug], query={"show": "lookalikes"}))
