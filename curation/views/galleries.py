"""A photographer's own pictures, which is their contact sheet."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from hashlib import sha256

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from curation import access, queries, sheets
from curation.forms.uploads import KINDS, UploadForm
from curation.models import GRACE, Call, Membership, Picture, Standing
from images.models import Upload
from members.access import SignedInRequest

PAGE = 240
NEAR_THE_DEADLINE = timedelta(days=1)


def my_pictures(request: SignedInRequest, slug: str) -> HttpResponse:
    """A page that asks again names the digest that it has, and gets only the sheet, if that has changed."""
    member = access.photographer(request.user, slug)
    if member.standing != Standing.ACTIVE:
        own, submitted = queries.own_pictures(member), member.pictures.submitted().only("photographer")[:2]
        left = {"call": member.call, "pictures": own, "submitted": submitted}
        return render(request, "curation/left_behind.html", left)
    page = Paginator(sheets.frames_of(member), PAGE).get_page(request.GET.get("page"))
    sleeves, uploads = sheets.sleeves(member, page), list(queries.unsettled_uploads(member))
    digest, seen = _digest(sleeves, uploads), request.headers.get("Sheet-Seen")
    if seen == digest:
        return HttpResponse(status=204)
    cells = [cell for sleeve in sleeves for cell in sleeve.cells]
    developing = sum(upload.state == Upload.State.DEVELOPING for upload in uploads)
    context = {
        "member": member,
        "call": member.call,
        "page": page,
        "sleeves": sleeves,
        "tickable": [cell for cell in cells if cell.can_be_ticked],
        "submitted": member.pictures.submitted().count(),
        "has_pictures": member.pictures.exists(),
        "unsubmitted": sheets.submittable(member).count(),
        "last_moment": sheets.last_moment(member),
        "other_rolls": sheets.other_rolls(member) if member.call.takes_pictures else [],
        "refusals": queries.refusals(uploads),
        "grace_ends": _end_of_grace(member.call),
        "is_open": not member.call.selection_is_locked and timezone.now() < member.call.deadline + GRACE,
        "interrupted": [upload for upload in uploads if upload.state == Upload.State.RECEIVING],
        "digest": digest,
        "kinds": KINDS,
        "developing": developing,
        "is_busy": developing or any(sleeve.is_developing for sleeve in sleeves),
    }
    if seen:
        return render(request, "curation/own_pictures.html", context)
    return render(request, "curation/my_pictures.html", context | {"form": UploadForm(member)})


def address_of(viewer: Membership, picture: Picture, place: queries.Place) -> str:
    """Of the picture in the gallery that it belongs to."""
    fragment = f"picture-{picture.code}"
    if picture.photographer_id == viewer.pk:
        return address_on_sheet(viewer, [picture.image.frame_id], fragment)
    query: dict[str, str | int] = {"page": (place.number - 1) // PAGE + 1, "show": picture.status}
    return reverse("curation:pictures", args=[viewer.call.slug], query=query, fragment=fragment)


def address_on_sheet(member: Membership, frame_ids: Iterable[int], fragment: str) -> str:
    """Of the page that has the first of these frames."""
    wanted, in_order = set(frame_ids), sheets.frames_of(member).values_list("pk", flat=True)
    place = next((place for place, pk in enumerate(in_order) if pk in wanted), 0)
    query = {"page": place // PAGE + 1}
    return reverse("curation:my-pictures", args=[member.call.slug], query=query, fragment=fragment)


def _digest(sleeves: list[sheets.Sleeve], uploads: Iterable[Upload]) -> str:
    state: list[object] = [(upload.pk, upload.state) for upload in uploads]
    for sleeve in sleeves:
        state.append((sleeve.is_developing, sleeve.roll and sleeve.roll.other_look_id))
        state += [(c.image.pk, c.shown.is_developing, c.is_submitted, c.can_be_ticked) for c in sleeve.cells]
    return sha256(repr(state).encode()).hexdigest()[:16]


def _end_of_grace(call: Call) -> datetime | None:
    """Only while it is worth knowing."""
    return call.deadline + GRACE if -GRACE < call.deadline - timezone.now() < NEAR_THE_DEADLINE else None
