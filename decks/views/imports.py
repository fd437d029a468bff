"""Files come in by `static/js/curation/transfer.js`, as scans do."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from curation.views.uploads import valid
from decks import access, queries
from decks.actions import imports
from decks.forms.transfers import AdditionForm, ImportForm
from decks.models import Edition, State
from images import uploads
from images.models import Upload
from members.access import SignedInRequest
from members.policy import require_may_open_calls


def new_deck(request: SignedInRequest) -> HttpResponse:
    require_may_open_calls(request.user)
    return _choose_files(request, ImportForm, None, "decks/import.html")


def add_to_draft(request: SignedInRequest, slug: str) -> HttpResponse:
    return _choose_files(request, AdditionForm, access.draft(request.user, slug), "decks/add.html")


@require_POST
def receive(request: SignedInRequest, file_id: UUID) -> JsonResponse:
    deck_import, upload = access.own_import_file(request.user, file_id)
    if uploads.is_next_chunk(request, upload):
        imports.receive(deck_import, upload, request.body)
    return JsonResponse(_status(upload))


def progress(request: SignedInRequest, import_id: UUID) -> HttpResponse:
    deck_import = access.own_import(request.user, import_id)
    if deck_import.state == State.DONE and deck_import.draft:
        url = deck_import.draft.get_absolute_url()
        return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
    return render(request, "decks/import_progress.html", {"order": deck_import, "again": _beginning(deck_import.draft)})


@require_POST
def dismiss(request: SignedInRequest, import_id: UUID) -> HttpResponse:
    deck_import = access.own_import(request.user, import_id)
    imports.dismiss(deck_import)
    return redirect(_beginning(deck_import.draft))


def _choose_files(
    request: SignedInRequest, form_class: type[AdditionForm], draft: Edition | None, template: str
) -> HttpResponse:
    if request.method == "POST":
        form = valid(form_class(request.POST))
        begun, files = imports.begin(request.user, form.offers(), draft, **form.details())
        return JsonResponse({"uploads": [_status(file) for file in files], "next": begun.get_absolute_url()})
    unsettled = queries.unsettled_imports(request.user, draft)
    return render(request, template, {"form": form_class(), "draft": draft, "unsettled": unsettled})


def _beginning(draft: Edition | None) -> str:
    return reverse("decks:add-to-draft", args=[draft.deck.slug]) if draft else reverse("decks:import")


def _status(upload: Upload) -> dict[str, Any]:
    return uploads.status(upload, reverse("decks:import-file", args=[upload.pk]))
