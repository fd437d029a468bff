"""The film index of many pictures at once."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from curation import access, film_index, queries
from curation.actions.pictures import correct_index
from curation.forms.index import IndexForm, detail_fields
from curation.models import Membership, Picture, Role
from members.access import SignedInRequest

ROWS = 120


def own(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    details = [name for name in film_index.DETAILS if name != "description"]
    return _table(request, member, queries.own_pictures(member), details, tab="my-pictures")


def everybody(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = access.membership(request.user, slug, Role.ORGANISER)
    details = [name for name in film_index.DETAILS if name not in film_index.TELLING]
    pictures = organiser.call.pictures.submitted().with_films().order_by("pk")
    return _table(request, organiser, pictures, details, tab="pictures")


def _table(
    request: SignedInRequest, editor: Membership, pictures: QuerySet[Picture], details: Sequence[str], tab: str
) -> HttpResponse:
    page = Paginator(pictures, ROWS).get_page(request.GET.get("page"))
    if request.method != "POST":
        rows = [IndexForm(editor, picture, None, details) for picture in page]
    else:
        # The rows that were sent, not this page's: a new upload may have shifted the pages since.
        sent = [key.removesuffix("-film") for key in request.POST if len(key) == 37 and key.endswith("-film")]
        wanted = {picture_id for picture_id in pictures.values_list("pk", flat=True) if picture_id.hex in sent}
        rows = [IndexForm(editor, picture, request.POST, details) for picture in pictures.filter(pk__in=wanted)]
        if all(row.is_valid() for row in rows):
            corrections = {row.picture: row.corrections() for row in rows if row.has_changed()}
            correct_index(editor, corrections)
            count = len(corrections)
            messages.success(request, ngettext("%d picture changed.", "%d pictures changed.", count) % count)
            return redirect(request.get_full_path())
    context = {"member": editor, "call": editor.call, "page": page, "rows": rows, "tab": tab}
    return render(request, "curation/index_table.html", context | {"columns": detail_fields(details)})
