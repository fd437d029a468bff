"""A deck's organisers have its files made, and may share each with whoever sees the deck."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from decks import access, checks, queries
from decks.actions import exports
from decks.formats import GROUPS, OFFERINGS
from decks.forms.transfers import ExportForm
from decks.models import Export, State
from members.access import SignedInRequest
from runtime.refusals import Refused
from runtime.sending import send_download


@login_not_required
def downloads(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    edition = access.edition(request.user, slug, number)
    may_order = access.organises(request.user, edition.deck)
    made = edition.exports.all() if may_order else edition.exports.filter(state=State.DONE, is_shared=True)
    context = {
        "edition": edition,
        "may_order": may_order,
        "exports": [(export, OFFERINGS[export.format]) for export in made],
        "is_busy": any(export.state == State.WORKING for export in made),
    }
    if "HX-Request" in request.headers:
        return render(request, "decks/exports.html", context | {"is_update": True})
    context |= {
        "groups": [
            (group, group.suits(edition), [ExportForm(edition, each) for each in group.offerings])
            for group in sorted(GROUPS, key=lambda group: not group.suits(edition))
        ],
        "cards": edition.cards.not_taken_down()[:12],
        "warnings": checks.misprints(edition, queries.gallery(edition)) if may_order else [],
        "most_kept": Export.MOST_KEPT,
        "draft": queries.draft_of(edition.deck),
    }
    return render(request, "decks/downloads.html", context)


@require_POST
def order(request: SignedInRequest, slug: str, number: int, format: str) -> HttpResponse:
    edition = access.own_edition(request.user, slug, number)
    if format not in OFFERINGS:
        raise Http404
    form = ExportForm(edition, OFFERINGS[format], request.POST)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused(_("%(field)s: %(error)s") % {"field": form[name].label, "error": errors[0]})
    exports.order(edition, format, form.options(), by=request.user)
    return redirect("decks:downloads", slug, number)


@login_not_required
def download(request: HttpRequest, export_id: UUID) -> StreamingHttpResponse:
    export = access.export(request.user, export_id)
    if export.state != State.DONE:
        raise Http404
    return send_download(export.file, export.file_name)


@require_POST
def share(request: SignedInRequest, export_id: UUID) -> HttpResponse:
    export = access.own_export(request.user, export_id)
    exports.share(export, request.POST.get("visibility", export.edition.deck.visibility))
    return _back_to_the_list(export)


@require_POST
def unshare(request: SignedInRequest, export_id: UUID) -> HttpResponse:
    export = access.own_export(request.user, export_id)
    exports.unshare(export)
    return _back_to_the_list(export)


@require_POST
def delete(request: SignedInRequest, export_id: UUID) -> HttpResponse:
    export = access.own_export(request.user, export_id)
    exports.delete(export)
    return _back_to_the_list(export)


def _back_to_the_list(export: Export) -> HttpResponse:
    return redirect("decks:downloads", export.edition.deck.slug, export.edition.number)
