from collections.abc import Iterable

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from decks import access, queries
from decks.models import Card
from games.queries import card_figures
from subjects.searching import search


@login_not_required
def gallery(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    try:
        edition = access.edition(request.user, slug, number)
    except Http404:
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        if number is not None:
            raise
        return redirect(access.draft(request.user, slug))  # an import that its organiser has yet to finish
    deck, cards, figures = edition.deck, queries.gallery(edition), card_figures(edition)
    editions, may_edit = list(deck.editions.order_by("-number")), access.organises(request.user, deck)
    found = search(request, edition.cards.not_taken_down(), ("title", "description", "photographer", "films__name"))
    by_id = {card.pk: card for card in cards}
    shown = [by_id[pk] for pk in found.ids] if found.words else cards
    context = {
        "deck": deck,
        "edition": edition,
        "editions": editions,
        "is_latest": edition == editions[0],
        "cover": queries.cover_of(deck, cards),
        "cards": [(card, figures[card.pk]) for card in shown],
        "card_count": len(cards),
        "search": found,
        "photographers": queries.photographers(cards),
        "licences": _licences(cards),
        "may_edit": may_edit,
        "draft": queries.draft_of(deck) if may_edit else None,
    }
    return render(request, "decks/deck.html", context)


def _licences(cards: Iterable[Card]) -> list[tuple[str, list[int]]]:
    """Each once, and with its cards' numbers unless it covers them all."""
    numbers: dict[str, list[int]] = {}
    for card in cards:
        if not card.is_taken_down:
            numbers.setdefault(card.licence, []).append(card.number)
    return [(licence, covered if len(numbers) > 1 else []) for licence, covered in numbers.items() if licence]
