"""The deck's own page also shows how its cards have been played, so it is in `photocracy.views.decks`."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from decks import access, queries
from decks.actions import decks as actions
from decks.forms.decks import DeckForm
from images import renditions
from members.access import SignedInRequest
from members.policy import may_open_calls
from runtime.refusals import Refused, refusals_on


@login_not_required
def decks(request: HttpRequest) -> HttpResponse:
    user = request.user
    editions = queries.latest_editions(access.listed_decks(user))
    page = Paginator(editions, queries.DECKS_A_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"page": page, "shelf": queries.shelf(page)}
    if user.is_authenticated:
        context |= {
            "drafts": queries.drafts(access.organised_decks(user)),
            "unsettled": queries.unsettled_imports(user, None),
            "has_archive": access.visible_decks(user).filter(is_archived=True).exists(),
            "may_import": may_open_calls(user),
        }
    return render(request, "decks/decks.html", context)


def edit(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    edition = deck.editions.order_by("number").last()
    draft = queries.draft_of(deck) if "draft" in request.GET or not edition else None
    back = (draft or deck).get_absolute_url()
    # A copy, since a form writes even rejected values to its instance.
    form = DeckForm(request.POST or None, instance=access.own_deck(request.user, slug))
    if form.is_valid():
        with refusals_on(form):
            unshared = actions.change_details(deck, **form.changes())
            messages.success(request, _("The deck's details are saved."))
            if unshared:
                messages.info(request, _("More people can see the deck now, so its files are no longer shared."))
            return redirect(back)
    cards = list(edition.cards.all()) if edition and not draft else []
    context = {
        "deck": deck,
        "form": form,
        "back": back,
        "draft": draft,
        "is_imported": edition and not deck.editions.exclude(call=None).exists(),
        "edition": edition,
        "cards": [card for card in cards if not card.is_taken_down],
        "cover": queries.cover_of(deck, cards) if cards else None,
    }
    return render(request, "decks/edit.html", context)


@require_POST
def choose_cover(request: SignedInRequest, slug: str, number: int) -> HttpResponse:
    edition = access.own_edition(request.user, slug)
    if request.POST.get("edition") not in {None, str(edition.pk)}:
        raise Refused(_("A new edition was published while your page was open. Choose among its cards."))
    actions.change_details(edition.deck, cover=get_object_or_404(edition.cards, number=number))
    messages.success(request, _("Card %(number)d is the cover.") % {"number": number})
    return redirect(edition.deck)


@login_not_required
def rendition(request: HttpRequest, card_id: UUID, size: str) -> HttpResponse:
    return renditions.send(access.card(request.user, card_id).image, size)
