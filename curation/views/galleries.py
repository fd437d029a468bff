"""A photographer's own pictures."""

from datetime import datetime, timedelta
from hashlib import sha256

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from curation import access, queries
from curation.actions.submissions import GRACE
from curation.forms.uploads import KINDS, UploadForm
from curation.models import Call, Membership, Picture, Standing
from images.models import Upload
from members.access import SignedInRequest

PAGE = 240
NEAR_THE_DEADLINE = timedelta(days=1)


def my_pictures(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.photographer(request.user, slug)
    own = queries.own_pictures(member)
    if member.standing != Standing.ACTIVE:
        left = {"call": member.call, "pictures": own, "submitted": member.pictures.submitted().only("photographer")[:2]}
        return render(request, "curation/left_behind.html", left)
    page = Paginator(own, PAGE).get_page(request.GET.get("page"))
    uploads = queries.unsettled_uploads(member)
    state = [(u.pk, u.state) for u in uploads], [(p.pk, p.image_id, p.next_image_id, p.is_developing) for p in page]
    digest = sha256(repr(state).encode()).hexdigest()[:16]
    is_refresh = request.headers.get("HX-Target") == "own-pictures"
    if is_refresh and request.GET.get("seen") == digest:
        return HttpResponse(status=204)
    developing = sum(upload.state == Upload.State.DEVELOPING for upload in uploads)
    context = {
        "member": member,
        "call": member.call,
        "page": page,
        "sleeves": queries.sleeves(page),
        "submitted": member.pictures.submitted().count(),
        "refusals": queries.refusals(uploads),
        "grace_ends": _end_of_grace(member.call),
        "interrupted": [upload for upload in uploads if upload.state == Upload.State.RECEIVING],
        "digest": digest,
        "kinds": KINDS,
        "developing": developing,
        "is_busy": developing or any(picture.is_developing for picture in page),
    }
    if is_refresh:
        return render(request, "curation/own_pictures.html", context)
    return render(request, "curation/my_pictures.html", context | {"form": UploadForm(member)})


def address_of(viewer: Membership, picture: Picture, place: queries.Place) -> str:
    """Of the picture in the gallery that it belongs to."""
    query: dict[str, str | int] = {"page": (place.number - 1) // PAGE + 1}
    if picture.photographer_id == viewer.pk:
        name = "curation:my-pictures"
    else:
        name, query["show"] = "curation:pictures", picture.status
    return reverse(name, args=[viewer.call.slug], query=query, fragment=f"picture-{picture.code}")


def _end_of_grace(call: Call) -> datetime | None:
    """Only while it is worth knowing."""
    return call.deadline + GRACE if -GRACE < call.deadline - timezone.now() < NEAR_THE_DEADLINE else None
