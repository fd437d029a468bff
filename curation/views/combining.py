"""Sandwiches and double exposures. The page fetches each negative alone, and combines them for its own preview."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from curation import access, queries
from curation.actions import recipes
from curation.forms.combining import CombineForm
from curation.models import Membership, Picture
from darkroom import operations
from darkroom.recipe import MOST_LAYERS, Placement
from images import developing, editing, measuring
from images.models import Layer
from members.access import SignedInRequest
from runtime.isolation import isolated
from runtime.refusals import Refused


def choose(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    pictures = queries.own_pictures(member).filter(image__blend="", status__in=recipes.REUSABLE)
    context = {"member": member, "call": member.call, "pictures": pictures, "most": MOST_LAYERS}
    return render(request, "curation/combine_choose.html", context)


def combine(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    sources = _chosen(member, request.GET.getlist("picture"))
    layers = [editing.only_layer(measuring.settle(picture.latest_image)) for picture in sources]
    form = CombineForm([Placement()] * len(layers), "", request.POST or None)
    if "save" in request.POST and form.is_valid():
        order, placements = form.cleaned_data["order"], form.placements()
        combined = recipes.combine(
            [sources[n] for n in order], form.cleaned_data["blend"], [placements[n] for n in order]
        )
        messages.success(request, _("The combination is submitted as a new picture."))
        return redirect("curation:picture", combined.pk)
    return _page_or_negative(request, layers, form, back=reverse("curation:my-pictures", args=[slug]))


def recombine(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    _member, picture = access.own_picture(request.user, picture_id)
    image = picture.latest_image
    if image.is_blank or not image.blend:
        return redirect("curation:editor", picture.pk)
    layers = list(image.layers.select_related("scan"))
    form = CombineForm([Placement.from_json(layer.placement) for layer in layers], image.blend, request.POST or None)
    if "save" in request.POST and form.is_valid():
        blend, order = form.cleaned_data["blend"], form.cleaned_data["order"]
        recipes.recombine(picture, blend, form.placements(), order, request.POST["save"] or None)
        return redirect("curation:picture", picture.pk)
    return _page_or_negative(request, layers, form, reverse("curation:picture", args=[picture.pk]), str(image.pk))


def _chosen(member: Membership, picture_ids: list[str]) -> list[Picture]:
    try:
        found = member.pictures.filter(status__in=recipes.REUSABLE).in_bulk(picture_ids[: MOST_LAYERS + 1])
    except ValidationError:
        found = {}
    if not 2 <= len(found) == len(picture_ids) <= MOST_LAYERS:
        raise Refused(_("Choose two or three of your own pictures to combine."))
    return [found[UUID(picture_id)] for picture_id in picture_ids]


@developing.darkroom_refusals()
def _page_or_negative(
    request: SignedInRequest, layers: Sequence[Layer], form: CombineForm, back: str, shown: str = ""
) -> HttpResponse:
    if layer := {str(position): layer for position, layer in enumerate(layers)}.get(request.GET.get("layer", "")):
        with developing.negatives_of([layer], proofs=True) as negatives:
            return HttpResponse(isolated(operations.preview, negatives), content_type="image/jpeg")
    context = {"back": back, "form": form, "shown": shown, "negatives": zip(layers, form.sliders(), strict=True)}
    return render(request, "curation/combine.html", context)
