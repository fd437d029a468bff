"""The JSON that `static/js/curation/transfer.js` talks to."""

from typing import Any, TypeVar
from uuid import UUID

from django.forms import Form
from django.http import HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access, queries
from curation.actions import prints, submissions
from curation.film_index import DETAILS
from curation.forms.uploads import UploadForm
from curation.models import Submission
from images import editing, uploads
from images.forms import OffersForm
from members.access import SignedInRequest
from runtime.refusals import Refused

AnyForm = TypeVar("AnyForm", bound=Form)


@require_POST
def begin(request: SignedInRequest, slug: str) -> JsonResponse:
    member = access.membership(request.user, slug)
    form = valid(UploadForm(member, request.POST, request.FILES))
    chosen = form.cleaned_data
    begun = submissions.begin(
        member,
        form.offers(),
        photographer=chosen.get("photographer"),
        kind=chosen["kind"],
        submit_all=chosen["submit_all"],
    )
    return JsonResponse({"uploads": [_status(upload) for upload in begun]})


@require_POST
def begin_better_scan(request: SignedInRequest, picture_id: UUID) -> JsonResponse:
    member, picture = access.own_picture(request.user, picture_id)
    editing.only_layer(picture.latest_image)
    offer = valid(OffersForm(request.POST)).offers()[0]
    upload = submissions.begin_replacing(member, picture, offer, Submission.Purpose.BETTER_SCAN)
    return JsonResponse({"uploads": [_status(upload)]})


@require_POST
def begin_print(request: SignedInRequest, picture_id: UUID) -> JsonResponse:
    member, picture = access.picture_to_finish(request.user, picture_id)
    upload = prints.begin(member, picture, valid(OffersForm(request.POST)).offers()[0])
    return JsonResponse({"uploads": [_status(upload)]})


@require_POST
def receive(request: SignedInRequest, upload_id: UUID) -> JsonResponse:
    """Whether or not the chunk is the next one, the reply says where to go on."""
    submission = access.own_submission(request.user, upload_id)
    if uploads.is_next_chunk(request, submission):
        submissions.receive(submission, request.body)
    return JsonResponse(_status(submission))


@require_POST
def dismiss(request: SignedInRequest, upload_id: UUID) -> HttpResponse:
    """And any `others` that the page showed with it."""
    upload, others = access.own_submission(request.user, upload_id), set(request.POST.get("others", "").split())
    for each in queries.unsettled_uploads(upload.uploader):
        if each == upload or str(each.pk) in others:
            submissions.dismiss(each)
    return HttpResponse()


def valid(form: AnyForm) -> AnyForm:
    if not form.is_valid():
        raise Refused(" ".join(_explain(form, name, errors) for name, errors in form.errors.items()))
    return form


def _explain(form: Form, name: str, errors: Any) -> str:
    text = " ".join(errors)
    return _("%(field)s: %(error)s") % {"field": form[name].label, "error": text} if name in DETAILS else text


def _status(upload: Submission) -> dict[str, Any]:
    return uploads.status(upload, reverse("curation:upload", args=[upload.pk]))
