from hashlib import sha256
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access, queries
from curation.actions import pictures
from curation.forms.index import DisqualifyForm, IndexForm, sees_everything
from curation.forms.uploads import KINDS, UploadForm
from curation.models import Picture, Role, Upload
from members.access import SignedInRequest
from runtime.refusals import Refused, refusals_on

PAGE = 240


def my_pictures(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    own = queries.own_pictures(member)
    page = Paginator(own, PAGE).get_page(request.GET.get("page"))
    uploads = queries.unsettled_uploads(member)
    state = [(u.pk, u.state) for u in uploads], [(p.pk, p.developed_revision, p.is_developing) for p in page]
    digest = sha256(repr(state).encode()).hexdigest()[:16]
    is_refresh = request.headers.get("HX-Target") == "own-pictures"
    if is_refresh and request.GET.get("seen") == digest:
        return HttpResponse(status=204)
    developing = sum(upload.state == Upload.State.DEVELOPING for upload in uploads)
    context = {
        "member": member,
        "call": member.call,
        "page": page,
        "rolls": queries.rolls(page),
        "submitted": member.pictures.submitted().count(),
        "uploads": uploads,
        "interrupted": [upload for upload in uploads if upload.state == Upload.State.RECEIVING],
        "digest": digest,
        "kinds": KINDS,
        "developing": developing,
        "is_busy": developing or any(picture.is_developing for picture in page),
    }
    if is_refresh:
        return render(request, "curation/own_pictures.html", context)
    return render(request, "curation/my_pictures.html", context | {"form": UploadForm(member)})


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
    show = request.GET.get("show", "submitted")
    shown = lookalikes if show == "lookalikes" else choices.get(show, in_play).with_films().order_by("pk")
    context = {
        "member": member,
        "call": member.call,
        "show": show,
        "counts": {name: rows.count() for name, rows in (choices | {"lookalikes": lookalikes}).items()},
        "page": Paginator(shown, PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "curation/all_pictures.html", context)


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
    context = {
        "member": member,
        "call": member.call,
        "picture": picture,
        "is_own": is_own,
        "sees_everything": sees_everything(member, picture),
        "form": form if may_correct and not member.call.is_final else None,
        "disqualify_form": DisqualifyForm(),
        "kind": queries.kind_of(picture),
        "kinds": KINDS,
    }
    return render(request, "curation/picture.html", context)


@require_POST
def withdraw(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    member, picture = access.own_picture(request.user, picture_id)
    pictures.withdraw(picture)
    messages.success(request, _("The picture is withdrawn. You can restore it until the deck is final."))
    return redirect("curation:my-pictures", member.call.slug)


@require_POST
def restore(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    _member, picture = access.own_picture(request.user, picture_id)
    pictures.restore(picture)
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
    return redirect("curation:picture", picture.pk)
