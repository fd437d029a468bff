"""The editor of a frame or a picture. The page tones and cuts its own preview, from the light that `light` sends."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial, wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from curation import access, editables
from curation.actions import recipes
from curation.developing import followers
from curation.editables import Editable, latest_image
from curation.forms.uploads import KINDS
from curation.models import Picture
from darkroom import operations, previews, spots
from darkroom.geometry import Box
from darkroom.recipe import NARROWEST_LEVELS, RECIPE_RANGES, Kind, Recipe
from darkroom.stored import read_list, read_number
from images import developing, editing, measuring, positives
from images.developing import darkroom_refusals
from images.models import Image
from members.access import SignedInRequest
from runtime import files
from runtime.isolation import isolated
from runtime.refusals import Refused

COPIED_LOOKS = "copied-looks"  # in the session: by roll, the images that the last copy made


def of_ones_own(view: Callable[[SignedInRequest, Editable], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Lets one view serve a frame's route and a picture's."""

    @wraps(view)
    @darkroom_refusals()
    def fetching(request: SignedInRequest, picture_id: UUID | None = None, frame_id: int = 0) -> HttpResponseBase:
        if picture_id:
            return view(request, access.own_picture(request.user, picture_id)[1])
        return view(request, access.own_frame(request.user, frame_id))

    return fetching


@of_ones_own
def editor(request: SignedInRequest, editable: Editable) -> HttpResponse:
    is_a_picture = isinstance(editable, Picture)
    if isinstance(editable, Picture) and editable.call.is_final:
        raise Refused(_("The deck is final, so this call can no longer change."))
    image, roll = latest_image(editable), editables.roll_of(editable)
    editing.only_layer(image)
    versions = editing.versions(measuring.settle(image))
    links = [None, *(editables.url(each, "editor") for each in roll), None]
    number = roll.index(editable) + 1
    urls = {name: editables.url(editable, name) for name in ("light", "sample", "propose", "positive", "undo-look")}
    is_late = any(not picture.call.takes_pictures for picture in followers(request.user, image))
    context = {
        "page": {
            "versions": [recipe.to_json() for recipe in reversed(versions)],
            "urls": urls | {"save": f"{editables.url(editable, 'save-recipe')}?image={image.pk}"},
            "narrowestLevels": NARROWEST_LEVELS,
            "spots": {
                "radii": spots.RADIUS_RANGE,
                "count": spots.MOST_SPOTS,
                "points": spots.MOST_POINTS,
                "area": spots.MOST_AREA,
            },
        },
        "sliders": _sliders(),
        "kinds": KINDS,
        "back": editables.home_of(editable),
        "place": {"number": number, "of": len(roll), "previous": links[number - 1], "next": links[number + 1]},
        "undo_look": urls["undo-look"],
        "copies": sum(str(latest_image(each).pk) in _copies(request, image) for each in roll),
        "is_a_picture": is_a_picture,
        "is_late": is_late,
    }
    return render(request, "curation/editor.html", context)


@require_POST
@of_ones_own
def light(request: SignedInRequest, editable: Editable) -> HttpResponse:
    """Of the whole scan, small, or with `window` and `scale` of a detail."""
    image, recipe, asked = _read(request, editable)
    scan, recipe = editing.only_layer(image).scan, measuring.balanced(image, recipe)
    with developing.proof_of(scan) as proof:
        if asked.get("window") is None:
            found = isolated(previews.preview_whole, proof, recipe)
        else:
            window = Box(*read_list("window", asked["window"], 4))
            scale = read_number("scale", asked.get("scale"), 0.001, 1)
            with files.on_disk(scan.original) as original:
                found = isolated(previews.preview_detail, proof, original, recipe, window, scale)
    figures = asdict(found)
    return HttpResponse(figures.pop("content"), figures.pop("media_type"), headers={"X-Light": json.dumps(figures)})


@require_POST
@of_ones_own
def preview(request: SignedInRequest, editable: Editable) -> HttpResponse:
    image, recipe, asked = _read(request, editable)
    with developing.proof_of(editing.only_layer(image).scan) as proof:
        layers = [operations.Layer(proof, measuring.balanced(image, recipe))]
        jpeg = isolated(partial(operations.preview, whole=bool(asked.get("whole"))), layers)
    return HttpResponse(jpeg, content_type="image/jpeg")


@require_POST
@of_ones_own
def sample(request: SignedInRequest, editable: Editable) -> JsonResponse:
    image, recipe, asked = _read(request, editable)
    x, y = asked.get("x"), asked.get("y")
    if not (isinstance(x, int | float) and isinstance(y, int | float)):
        raise Refused(_("Choose a point in the picture."))
    with developing.proof_of(editing.only_layer(image).scan) as proof:
        return JsonResponse({"colour": isolated(operations.sample, proof, recipe, x, y)})


@require_POST
@of_ones_own
def propose(request: SignedInRequest, editable: Editable) -> JsonResponse:
    """The recipe as another `kind`, or without that, what the darkroom would make of the scan unaided."""
    image, recipe, asked = _read(request, editable)
    if "kind" in asked:
        return JsonResponse(measuring.as_kind(image, recipe, _read_kind(asked["kind"])).to_json())
    return JsonResponse(measuring.unaided(image, recipe).to_json())


@require_POST
@of_ones_own
def save(request: SignedInRequest, editable: Editable) -> JsonResponse:
    image, recipe, asked = _read(request, editable)
    if asked.get("as") == "another":
        editable = recipes.add_frame(editable, recipe)
    else:
        recipes.set_recipe(editable, recipe, shown=request.GET.get("image"))
    if asked.get("as") == "roll":
        _copy_look(request, editable, image)
        return JsonResponse({"next": editables.url(editable, "editor")})
    if asked.get("as") != "passing":
        messages.success(request, _("Saved. Your original scan is untouched."))
    return JsonResponse({"next": editables.home_of(editable)})


@require_POST
@of_ones_own
def undo_look(request: SignedInRequest, editable: Editable) -> HttpResponse:
    if count := recipes.undo_all(editables.roll_of(editable), _copies(request, latest_image(editable))):
        text = ngettext("%(count)d frame has its own look again.", "%(count)d frames have their own look again.", count)
        messages.success(request, text % {"count": count})
    return redirect(editables.url(editable, "editor"))


@of_ones_own
def positive(request: SignedInRequest, editable: Editable) -> HttpResponseBase:
    """As it is saved, or with a recipe that is posted."""
    suffix = request.GET.get("as", "tif")
    if request.method != "POST":
        return positives.send(latest_image(editable), suffix)
    image, recipe, _asked = _read(request, editable)
    return positives.send(image, suffix, measuring.balanced(image, recipe))


@require_POST
def set_kind(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    _member, picture = access.own_picture(request.user, picture_id)
    recipes.set_kind([picture], _read_kind(request.POST.get("kind")))
    return redirect("curation:picture", picture.pk)


@require_POST
def undo(request: SignedInRequest, picture_id: UUID) -> HttpResponse:
    _member, picture = access.own_picture(request.user, picture_id)
    recipes.undo(picture, request.POST.get("image", ""))
    return redirect("curation:picture", picture.pk)


def _read(request: SignedInRequest, editable: Editable) -> tuple[Image, Recipe, dict[str, Any]]:
    try:
        asked = json.loads(request.body)
        recipe = asked["recipe"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refused(_("The request holds no recipe. Reload the page.")) from None
    return latest_image(editable), Recipe.from_json(recipe), asked


def _read_kind(value: object) -> Kind:
    if not isinstance(value, str) or value not in KINDS:
        raise Refused(_("Choose positive, colour negative or black-and-white negative."))
    return Kind(value)


def _sliders() -> dict[str, dict[str, Any]]:
    labels = {
        "straighten": _("Straighten"),
        "exposure": _("Exposure"),
        "contrast": _("Contrast"),
        "warmth": _("Warmth"),
        "tint": _("Tint"),
        "black_point": _("Black point"),
        "white_point": _("White point"),
        "shadows": _("Shadows"),
        "highlights": _("Highlights"),
        "saturation": _("Saturation"),
    }
    ranges = RECIPE_RANGES | {"straighten": (-15, 15)}
    return {
        name: {"name": name, "label": label, "range": ranges[name], "plain": getattr(Recipe(), name)}
        for name, label in labels.items()
    }


def _copy_look(request: SignedInRequest, editable: Editable, image: Image) -> None:
    if not (made := recipes.copy_look(editable)):
        messages.info(request, _("Saved. No other frame of this kind on the roll has another look."))
        return
    copies = {str(image.frame.roll_id): [str(each.pk) for each in made]}
    request.session[COPIED_LOOKS] = request.session.get(COPIED_LOOKS, {}) | copies


def _copies(request: SignedInRequest, image: Image) -> list[str]:
    return list(request.session.get(COPIED_LOOKS, {}).get(str(image.frame.roll_id), []))
