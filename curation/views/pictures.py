"""One picture: its film index and its standing."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access, queries
from curation.actions import pictures
from curation.forms.index import DisqualifyForm, IndexForm, sees_everything
from curation.forms.uploads import KINDS
from curation.models import Role, Standing
from curation.views import galleries
from members.access import SignedInRequest
from runtime.refusals import Refused, refusals_on


def picture(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    member, picture = access.picture(request.user, picture_id)
    is_own = picture.photographer_id == member.pk
    may_correct = is_own or member.is_organiser
    if not (may_correct or (member.is_curator and request.method != "POST")):
        raise PermissionDenied(_("Only its photographer and the call's organisers can change a picture's film index."))
    form = IndexForm(member, picture, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            pictures.correct_index(member, {picture: form.corrections()} if form.has_changed() else {})
            messages.success(request, _("The film index is saved."))
            return redirect("curation:picture", picture.pk)
    place, scans = queries.place_of(member, picture), [layer.scan for layer in picture.image.layers.all()]
    is_open = not (member.call.is_final or picture.image.is_blank)
    context = {
        "member": member,
        "call": member.call,
        "picture": picture,
        "is_own": is_own,
        "sees_everything": sees_everything(member, picture),
        "is_open": is_open,
        "originals": [scan for scan in scans if access.may_have_original(member, scan)],
        "form": form if may_correct and is_open else None,
        "disqualify_form": DisqualifyForm(),
        "kind": queries.kind_of(picture),
        "kinds": KINDS,
        "place": place,
        "back": galleries.address_of(member, picture, place),
    }
    return render(request, "curation/picture.html", context)


@require_POST
def withdraw(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    member, picture = access.picture_to_withdraw(request.user, picture_id)
    if "all" in request.POST:
        pictures.withdraw_all(member)
        messages.success(request, _("Your pictures are withdrawn."))
    else:
        pictures.withdraw(picture)
        if member.standing == Standing.ACTIVE:
            return redirect("curation:picture", picture.pk)  # which says so, and has the way back
    return redirect("curation:my-pictures", picture.call.slug)


@require_POST
def restore(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    _member, picture = access.own_picture(request.user, picture_id)
    pictures.restore(picture)
    messages.success(request, _("The picture is back in the call."))
    return redirect("curation:picture", picture.pk)


@require_POST
def disqualify(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    curator, picture = access.picture(request.user, picture_id, Role.CURATOR)
    form = DisqualifyForm(request.POST)
    if not form.is_valid():
        raise Refused(_("Give the photographer a reason, of up to 1,000 characters."))
    pictures.disqualify(curator, picture, form.cleaned_data["reason"])
    return redirect("curation:picture", picture.pk)


@require_POST
def readmit(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    curator, picture = access.picture(request.user, picture_id, Role.CURATOR)
    pictures.readmit(curator, picture)
    messages.success(request, _("The picture is back in the call."))
    return redirect("curation:picture", picture.pk)
