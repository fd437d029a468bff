"""The look of the printed cards, and each one's crop. A draft and a call have the same pages for them.

Each page also serves its own previews, for whatever its form holds at the moment: `?preview=face&colour=…`.
"""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.models import Picture
from decks import access, previews, queries
from decks.actions import designs
from decks.checks import SOFT_DPI
from decks.forms.designs import DesignForm, FramingForm, LookForm
from decks.models import Card, Edition, Plan
from decks.printing.deck import Framing
from members.access import SignedInRequest
from runtime.refusals import refusals_on


@dataclass(frozen=True)
class Setting:
    """Where such a page stands."""

    designed: Edition | Plan
    title: str
    back: str
    context: dict[str, Any]  # with "base", the template that the page extends


@dataclass(frozen=True)
class Place:
    """Of a picture among the deck's cards."""

    number: int
    total: int
    following: str  # the address of the next one to crop, if there is one


def design(request: SignedInRequest, slug: str) -> HttpResponse:
    draft = access.draft(request.user, slug)
    return design_page(request, _in_draft(draft), draft.cards.not_taken_down().first() or draft.cards.first())


def crop(request: SignedInRequest, card_id: UUID) -> HttpResponse:
    card = access.draft_card(request.user, card_id)
    setting, following = replace(_in_draft(card.edition), back=card.place_in_draft), queries.card_after(card)
    place = Place(
        card.number, card.edition.cards.count(), reverse("decks:crop", args=[following.pk]) if following else ""
    )
    return crop_page(request, setting, card, place)


def design_page(request: HttpRequest, setting: Setting, sample: Card | Picture | None) -> HttpResponse:
    if "preview" in request.GET:
        return _design_preview(request, setting, sample)
    form = DesignForm(setting.designed, request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            designs.set_design(setting.designed, form.cleaned_data["new_artwork"], **form.changes())
            messages.success(request, _("The cards' design is saved."))
            return redirect(request.path if form.cleaned_data["new_artwork"] else setting.back)
    context = {"form": form, "sample": sample, "back": setting.back}
    return render(request, "decks/design.html", setting.context | context)


def crop_page(request: HttpRequest, setting: Setting, picture: Card | Picture, place: Place) -> HttpResponse:
    saved = Framing.from_json(picture.framing)
    if "preview" in request.GET:
        tried = FramingForm(saved, request.GET)
        return _face(picture, place.number, setting.designed, tried.framing() if tried.is_valid() else saved)
    form = FramingForm(saved, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            designs.set_framing(picture, form.framing())
            messages.success(request, _("The crop is saved."))
            return redirect(place.following if place.following and "next" in request.POST else setting.back)
    context = {
        "form": form,
        "picture": picture,
        "dpi": round(setting.designed.dpi_of(picture.image.width, picture.image.height, {})),
        "back": setting.back,
        "place": place,
        "soft_dpi": SOFT_DPI,
    }
    return render(request, "decks/crop.html", setting.context | context)


def _in_draft(draft: Edition) -> Setting:
    return Setting(draft, draft.deck.title, draft.get_absolute_url(), {"base": "decks/draft_base.html", "draft": draft})


def _design_preview(request: HttpRequest, setting: Setting, sample: Card | Picture | None) -> HttpResponse:
    designed, tried = copy(setting.designed), LookForm(request.GET)
    for name, value in tried.changes().items() if tried.is_valid() else []:
        setattr(designed, name, value)
    if request.GET["preview"] == "back":
        return _jpeg(previews.back(setting.title, designed))
    if sample is None:
        raise Http404
    return _face(sample, sample.number if isinstance(sample, Card) else 1, designed, Framing.from_json(sample.framing))


def _face(picture: Card | Picture, number: int, designed: Edition | Plan, framing: Framing) -> HttpResponse:
    if isinstance(picture, Card):
        films, name = list(picture.films.values_list("short_name", flat=True)), picture.photographer
    elif picture.call.authors_revealed:
        films, name = [film.short_name for film in picture.films], str(picture.photographer)
    else:  # a film too can give a photographer away
        films, name = [], _("Photographer")
    return _jpeg(previews.face(picture, number, films, name, designed, framing))


def _jpeg(content: bytes) -> HttpResponse:
    return HttpResponse(content, content_type="image/jpeg", headers={"Cache-Control": "no-store"})
