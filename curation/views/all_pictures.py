"""All of a call's pictures, for its curators."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access, queries
from curation.actions import doubles
from curation.forms.doubles import kept_and_others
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


@require_POST
def keep_one(request: SignedInRequest, slug: str) -> HttpResponse:
    doubles.keep_one(access.membership(request.user, slug, Role.CURATOR), *kept_and_others(request.POST))
    messages.success(request, _("That one stays, and the others are disqualified."))
    return redirect(reverse("curation:pictures", args=[slug], query={"show": "lookalikes"}))
