from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.access import membership
from curation.models import Role
from decks.access import own_deck
from members.access import SignedInRequest
from photocracy import deleting


def delete_call(request: SignedInRequest, slug: str) -> HttpResponse:
    organiser = membership(request.user, slug, Role.ORGANISER)
    if request.method == "POST":
        deleting.delete_call(organiser)
        messages.success(request, _("“%(title)s” is deleted.") % {"title": organiser.call})
        return redirect("home")
    context = {
        "title": organiser.call,
        "reason": deleting.why_call_stays(organiser),
        "loss": _("Its pictures, votes and comments go with it. Your rolls stay yours. Its members are told."),
        "back": reverse("call-settings", args=[slug]),
    }
    return render(request, "photocracy/delete.html", context)


def delete_deck(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = own_deck(request.user, slug)
    if request.method == "POST":
        deleting.delete_deck(deck, request.user)
        messages.success(request, _("“%(title)s” is deleted.") % {"title": deck})
        return redirect("decks:decks")
    context = {
        "title": deck,
        "deck": deck,
        "reason": deleting.why_deck_stays(deck, request.user),
        "loss": _("Every edition of this deck goes, with its pictures, its print files and your games against bots."),
        "back": reverse("decks:edit", args=[slug]),
    }
    return render(request, "photocracy/delete.html", context)
