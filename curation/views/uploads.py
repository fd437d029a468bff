"""The JSON that `static/js/curation/transfer.js` talks to."""

from typing import Any, TypeVar
from uuid import UUID

from django.forms import Form
from django.http import HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access, chunks, queries
from curation.actions import prints, recipes, uploads
from curation.film_index import DETAILS
from curation.forms.uploads import OffersForm, UploadForm
from curation.models import Upload
from members.access import SignedInRequest
from runtime.refusals import Refused

AnyForm = TypeVar("AnyForm", bound=Form)


@require_POST
def begin(request: SignedInRequest, slug: str) -> JsonResponse:
    member = access.membership(request.user, slug)
    form = valid(UploadForm(member, request.POST, request.FILES))
    chosen = form.cleaned_data
    begun = uploads.begin(member, form.offers(), photographer=chosen.get("photographer"), kind=chosen["kind"])
    return JsonResponse({"uploads": [_status(upload) for upload in begun]})


@require_POST
def begin_better_scan(request: SignedInRequest, picture_id: UUID) -> JsonResponse:
    member, picture = access.own_picture(request.user, picture_id)
    recipes.only_layer(picture)
    [upload] = uploads.begin(member, valid(OffersForm(request.POST)).offers()[:1], replaces=picture)
    return JsonResponse({"uploads": [_status(upload)]})


@require_POST
def begin_print(request: SignedInRequest, picture_id: UUID) -> JsonResponse:
    member, picture = access.picture_to_finish(request.user, picture_id)
    upload = prints.begin(member, picture, valid(OffersForm(request.POST)).offers()[0])
    return JsonResponse({"uploads": [_status(upload)]})


@require_POST
def receive(request: SignedInRequest, upload_id: UUID) -> JsonResponse:
    return chunks.answer(request, access.own_upload(request.user, upload_id), uploads.receive, _status)


@require_POST
def dismiss(request: SignedInRequest, upload_id: UUID) -> HttpResponse:
    """And any `others` that the page showed with it."""
    upload, others = access.own_upload(request.user, upload_id), set(request.POST.get("others", "").split())
    for each in queries.unsettled_uploads(upload.uploader):
        if each == upload or str(each.pk) in others:
            uploads.dismiss(each)
    return HttpResponse()


def valid(form: AnyForm) -> AnyForm:
    if not form.is_valid():
        raise Refused(" ".join(_explain(form, name, errors) for name, errors in form.errors.items()))
    return form


def _explain(form: Form, name: str, errors: Any) -> str:
    text = " ".join(errors)
    return _("%(field)s: %(error)s") % {"field": form[name].label, "error": text} if name in DETAILS else text


def _status(upload: Upload) -> dict[str, Any]:
    return chunks.status(upload, reverse("curation:upload", args=[upload.pk]), upload.state, upload.reason)
