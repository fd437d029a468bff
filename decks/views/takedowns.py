from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from decks import access
from decks.actions import takedowns
from members.access import SignedInRequest


def choose(request: SignedInRequest, slug: str, number: int) -> HttpResponse:
    edition = access.own_edition(request.user, slug, number)
    cards = edition.cards.not_taken_down()
    return render(request, "decks/takedown.html", {"edition": edition, "cards": cards})


@require_POST
def take_down(request: SignedInRequest, slug: str, number: int, card_number: int) -> HttpResponse:
    edition = access.own_edition(request.user, slug, number)
    takedowns.take_down(get_object_or_404(edition.cards, number=card_number))
    done = _("Card %(number)d is taken down, and any downloads that had it are being made again.")
    messages.success(request, done % {"number": card_number})
    return redirect(edition)
