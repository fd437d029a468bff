"""The editor of one picture. Its previews come from a small proof of the scan."""

import json
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import access, queries
from curation.actions import recipes
from curation.forms.uploads import KINDS
from curation.models import Picture
from darkroom import operations
from darkroom.recipe import RECIPE_RANGES, Kind, Recipe
from images import developing, editing
from images.developing import darkroom_refusals
from images.models import Scan
from members.access import SignedInRequest
from runtime.isolation import isolated
from runtime.refusals import Refused


def editor(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    member, picture = access.own_picture(request.user, picture_id)
    if member.call.is_final:
        raise Refused(_("The deck is final, so this call can no longer change."))
    context = {
        "call": member.call,
        "picture": picture,
        "recipe": recipes.recipe_of(picture).to_json(),
        "kinds": KINDS,
        "sliders": [(name, label, *RECIPE_RANGES[name]) for name, label in _sliders().items()],
        "others_in_roll": len(queries.roll_of(picture)) - 1,
    }
    return render(request, "curation/editor.html", context)


@require_POST
@darkroom_refusals()
def preview(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    _picture, scan, recipe, asked = _read(request, picture_id)
    with developing.proof_of(scan) as proof:
        jpeg = isolated(partial(operations.preview, whole=bool(asked.get("whole"))), [operations.Layer(proof, recipe)])
    return HttpResponse(jpeg, content_type="image/jpeg")


@require_POST
@darkroom_refusals()
def sample(request: SignedInRequest, picture_id: UUID) -> JsonResponse:
    _picture, scan, recipe, asked = _read(request, picture_id)
    x, y = asked.get("x"), asked.get("y")
    if not (isinstance(x, int | float) and isinstance(y, int | float)):
        raise Refused(_("Choose a point in the picture."))
    with developing.proof_of(scan) as proof:
        return JsonResponse({"colour": isolated(operations.sample, proof, recipe, x, y)})


@require_POST
@darkroom_refusals()
def propose(request: SignedInRequest, picture_id: UUID) -> JsonResponse:
    _picture, scan, recipe, _asked = _read(request, picture_id)
    return JsonResponse(developing.automatic_recipe(scan, recipe).to_json())


@require_POST
@darkroom_refusals()
def save(request: SignedInRequest, picture_id: UUID) -> JsonResponse:
    picture, _scan, recipe, asked = _read(request, picture_id)
    if asked.get("as") == "another":
        picture = recipes.add_frame(picture, recipe)
    else:
        roll = queries.roll_of(picture) if asked.get("as") == "roll" else []
        others = [other for other in roll if other != picture]
        recipes.set_recipe(picture, recipe, share_look_with=others, shown=request.GET.get("image"))
    messages.success(request, _("Saved. Your original scan is untouched."))
    return JsonResponse({"next": reverse("curation:picture", args=[picture.pk])})


@require_POST
def set_kind(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    member, picture = access.own_picture(request.user, picture_id)
    if request.POST.get("kind") not in KINDS:
        raise Refused(_("Choose positive, colour negative or black-and-white negative."))
    is_for_roll = "roll" in request.POST
    recipes.set_kind(queries.roll_of(picture) if is_for_roll else [picture], Kind(request.POST["kind"]))
    return (
        redirect("curation:my-pictures", member.call.slug) if is_for_roll else redirect("curation:picture", picture.pk)
    )


@require_POST
def undo(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    _member, picture = access.own_picture(request.user, picture_id)
    recipes.undo(picture, request.POST.get("image", ""))
    return redirect("curation:picture", picture.pk)


def _read(request: SignedInRequest, picture_id: UUID) -> tuple[Picture, Scan, Recipe, dict[str, Any]]:
    _member, picture = access.own_picture(request.user, picture_id)
    try:
        asked = json.loads(request.body)
        recipe = asked["recipe"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refused(_("The request holds no recipe. Reload the page.")) from None
    layer = editing.only_layer(picture.latest_image)
    return picture, layer.scan, Recipe.from_json(recipe).edited_from(layer.read_recipe()), asked


def _sliders() -> dict[str, str]:
    return {"exposure": _("Exposure"), "contrast": _("Contrast"), "warmth": _("Warmth"), "tint": _("Tint")}
