from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from decks import access, queries
from decks.forms import DeckForm
from members.access import SignedInRequest
from runtime.files import send_rendition


@login_not_required
def decks(request: HttpRequest) -> HttpResponse:
    return render(request, "decks/decks.html", {"shelf": queries.shelf(access.visible_decks(request.user))})


@login_not_required
def deck(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        deck = access.deck(request.user, slug)
    except Http404:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.path)
    edition = deck.editions.latest()
    cards = edition.cards.prefetch_related("films")
    context = {
        "deck": deck,
        "edition": edition,
        "cards": cards,
        "photographers": queries.photographers(cards),
        "may_edit": request.user.is_authenticated and deck.organisers.contains(request.user),
    }
    return render(request, "decks/deck.html", context)


def edit(request: SignedInRequest, slug: str) -> HttpResponse:
    form = DeckForm(request.POST or None, instance=access.own_deck(request.user, slug))
    if form.is_valid():
        messages.success(request, _("The deck's details are saved."))
        return redirect(form.save())
    return render(request, "decks/edit.html", {"form": form, "deck": form.instance})


@login_not_required
def rendition(request: HttpRequest, card_id: UUID, size: str) -> HttpResponse:
    return send_rendition(access.card(request.user, card_id).file(size))
