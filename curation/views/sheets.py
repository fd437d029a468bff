"""What can be done on a contact sheet, and the page of all one's rolls."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from curation import access, sheets
from curation.actions import keepers
from curation.actions import sheets as actions
from curation.forms.sheets import FramesForm, KeepersForm, KindForm
from curation.models import Membership
from curation.views import galleries
from curation.views.uploads import valid
from darkroom.recipe import Kind
from images import quota, renditions
from images.models import Roll
from members.access import SignedInRequest
from members.policy import quota_bytes

ROLLS_A_PAGE = 20


@require_POST
def choose(request: SignedInRequest, slug: str) -> HttpResponse:
    member, form = access.membership(request.user, slug), valid(KeepersForm(request.POST))
    keepers.choose(member, form.ticked, form.unticked, accepts_licence=form.cleaned_data["accepts_licence"])
    count = member.pictures.submitted().count()
    told = ngettext("You now have %d picture in the call.", "You now have %d pictures in the call.", count)
    messages.success(request, told % count)
    return redirect("curation:my-pictures", slug)


@require_POST
def lay_out(request: SignedInRequest, slug: str, roll_id: int) -> HttpResponse:
    member, roll = access.membership(request.user, slug), access.own_roll(request.user, roll_id)
    actions.lay_out(member, roll)
    return _to_the_roll(member, roll)


@require_POST
def answer(request: SignedInRequest, slug: str, roll_id: int) -> HttpResponse:
    member, roll = access.membership(request.user, slug), access.own_roll(request.user, roll_id)
    actions.answer(roll, Kind(valid(KindForm(request.POST)).cleaned_data["kind"]))
    return _to_the_roll(member, roll)


@require_POST
def set_kind(request: SignedInRequest, slug: str, roll_id: int) -> HttpResponse:
    member, roll = access.membership(request.user, slug), access.own_roll(request.user, roll_id)
    actions.set_kind(roll, Kind(valid(KindForm(request.POST)).cleaned_data["kind"]))
    return _to_the_roll(member, roll)


def rolls(request: SignedInRequest) -> HttpResponse:
    page = Paginator(sheets.all_rolls(request.user), ROLLS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "sleeves": sheets.whole_sleeves(sheets.all_rolls(request.user).filter(pk__in=[roll.pk for roll in page])),
        "used": quota.stored_bytes(request.user),
        "quota": quota_bytes(request.user),
    }
    return render(request, "curation/rolls.html", context)


@require_POST
def delete_frames(request: SignedInRequest) -> HttpResponse:
    """By frame and not by roll, which a first click may have deleted."""
    count = actions.delete_frames(request.user, valid(FramesForm(request.POST)).cleaned_data["frames"])
    deleted = ngettext("%d frame is deleted.", "%d frames are deleted.", count) % count
    messages.success(request, deleted if count else _("Those frames are gone already, or have been submitted."))
    return redirect("curation:rolls")


def rendition(request: SignedInRequest, frame_id: int, image_id: UUID, size: str) -> HttpResponse:
    return renditions.send(access.image_of_own_frame(request.user, frame_id, image_id), size)


def _to_the_roll(member: Membership, roll: Roll) -> HttpResponse:
    return redirect(galleries.address_on_sheet(member, roll.frames.values_list("pk", flat=True), f"roll-{roll.pk}"))
