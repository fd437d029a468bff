"""The deck's own page also shows how its cards have been played, so it is in `photocracy.views.decks`."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from decks import access, queries
from decks.actions import decks as actions
from decks.forms.decks import DeckForm, OrganiserForm
from members.access import SignedInRequest
from runtime.refusals import Refused
from runtime.sending import send_rendition


@login_not_required
def decks(request: HttpRequest) -> HttpResponse:
    context = {
        "shelf": queries.shelf(access.visible_decks(request.user)),
        "drafts": queries.drafts(access.organised_decks(request.user)),
    }
    return render(request, "decks/decks.html", context)


def edit(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    edition = deck.editions.order_by("number").last()
    back = (deck if edition else access.draft(request.user, slug)).get_absolute_url()
    # A copy, since a form writes even rejected values to its instance.
    form = DeckForm(request.POST or None, instance=access.own_deck(request.user, slug))
    if form.is_valid():
        actions.change_details(deck, **form.cleaned_data)
        messages.success(request, _("The deck's details are saved."))
        return redirect(back)
    context = {
        "deck": deck,
        "form": form,
        "back": back,
        "organiser_form": OrganiserForm(deck, request.user),
        "cards": edition.cards.defer("likeness", "source") if edition else [],
    }
    return render(request, "decks/edit.html", context)


@require_POST
def choose_cover(request: SignedInRequest, slug: str, number: int) -> HttpResponse:
    edition = access.own_edition(request.user, slug)
    actions.change_details(edition.deck, cover=get_object_or_404(edition.cards, number=number))
    messages.success(request, _("Card %d is the cover.") % number)
    return redirect(edition.deck)


@require_POST
def appoint(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    if not (user := OrganiserForm(deck, request.user, request.POST).chosen()):
        raise Refused(_("Choose somebody, or give the email with which they sign in here."))
    actions.appoint(deck, user, by=request.user)
    messages.success(request, _("%(name)s is now an organiser of the deck.") % {"name": user})
    return redirect("decks:edit", slug)


@require_POST
def dismiss(request: SignedInRequest, slug: str, user_id: int) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    actions.dismiss(deck, user := get_object_or_404(deck.organisers, pk=user_id))
    messages.success(request, _("%(name)s is no longer an organiser of the deck.") % {"name": user})
    return redirect("decks:decks") if user == request.user else redirect("decks:edit", slug)


@login_not_required
def rendition(request: HttpRequest, card_id: UUID, size: str) -> HttpResponse:
    card = access.card(request.user, card_id)
    response = send_rendition(card.file(size))
    if card.is_taken_down:  # a browser still draws the body, so an open table shows the placeholder
        response.status_code = 410
    return response
