"""What is archived leaves the lists. Its pages, games and stories stay."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.access import membership
from curation.models import Call, Role
from decks.access import own_deck, visible_decks
from decks.models import Deck
from members.access import SignedInRequest
from runtime.refusals import Refused


def archive(request: SignedInRequest) -> HttpResponse:
    calls = Call.objects.filter(is_archived=True, memberships__in=request.user.memberships.active())
    decks = visible_decks(request.user).filter(is_archived=True)
    context = {"calls": calls.order_by("-deadline"), "decks": decks.order_by("title")}
    return render(request, "photocracy/archive.html", context)


@require_POST
def archive_call(request: SignedInRequest, slug: str) -> HttpResponse:
    call = membership(request.user, slug, Role.ORGANISER).call
    if not call.is_final:
        raise Refused(_("A call can be archived once its deck is made."))
    return _put_away_or_bring_back(request, call)


@require_POST
def archive_deck(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = own_deck(request.user, slug)
    if not deck.editions.exists():
        raise Refused(_("A deck can be archived once it is published."))
    return _put_away_or_bring_back(request, deck)


def _put_away_or_bring_back(request: SignedInRequest, finished: Call | Deck) -> HttpResponse:
    finished.is_archived = "back" not in request.POST
    finished.save(update_fields=["is_archived"])
    news = _("“%(title)s” is archived.") if finished.is_archived else _("“%(title)s” is listed again.")
    messages.success(request, news % {"title": finished})
    return redirect("archive" if finished.is_archived else finished)
