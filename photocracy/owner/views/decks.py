"""Titles and organisers only: being an owner shows nobody a private picture."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from decks.models import Card, Deck, Visibility
from members import access
from members.access import SignedInRequest
from photocracy.owner import abandoned
from photocracy.owner.forms import AppointForm
from photocracy.owner.views import PAGE


def decks(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    every_deck = Deck.objects.prefetch_related("organisers").annotate(
        is_shared=~Q(visibility=Visibility.CALL, allows_guests=False),
        is_abandoned=Exists(abandoned.decks().filter(pk=OuterRef("pk"))),
        has_pictures=Exists(Card.objects.filter(edition__deck=OuterRef("pk")).not_taken_down()),
    )
    page = Paginator(every_deck.order_by("-pk"), PAGE).get_page(request.GET.get("page"))
    return render(request, "photocracy/owner/decks.html", {"page": page})


@require_POST
def hide(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = _deck(request, slug)
    abandoned.hide_deck(deck)
    messages.success(request, _("“%(title)s” is hidden from all but its own people.") % {"title": deck})
    return redirect("owner:decks")


@require_POST
def appoint(request: SignedInRequest, slug: str) -> HttpResponse:
    deck, organiser = _deck(request, slug), AppointForm(request.POST).appointee()
    abandoned.appoint_to_deck(deck, organiser)
    messages.success(request, _("%(name)s now organises “%(title)s”.") % {"name": organiser, "title": deck})
    return redirect("owner:decks")


def take_down(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = _deck(request, slug)
    if request.method == "POST":
        abandoned.take_deck_down(deck)
        messages.success(request, _("“%(title)s” is hidden, and its pictures are being taken down.") % {"title": deck})
        return redirect("owner:decks")
    context = {"deck": deck, "reason": abandoned.why_deck_is_not_abandoned(deck)}
    return render(request, "photocracy/owner/take_down.html", context)


def _deck(request: SignedInRequest, slug: str) -> Deck:
    access.require_owner(request.user)
    return get_object_or_404(Deck, slug=slug)
