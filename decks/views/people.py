from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.models.calls import new_invitation
from curation.views.people import PAGE, asks_to_join, limit_invitations, sign_in_to_join
from decks import access, queries
from decks.actions import people
from decks.forms.decks import OrganiserForm
from members.access import SignedInRequest
from members.policy import note_invitation
from runtime.refusals import Refused


def everybody(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    others = access.own_people(deck.pk).exclude(organised_decks=deck).exclude(pk=request.user.pk)
    context = {
        "deck": deck,
        "draft": None if deck.editions.exists() else queries.draft_of(deck),
        "organisers": list(deck.organisers.order_by("display_name")),
        "organiser_form": OrganiserForm(deck, request.user),
        "page": Paginator(others.order_by("display_name", "pk"), PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "decks/people.html", context)


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    limit_invitations(request)
    deck, user = access.invited_deck(token), request.user
    note_invitation(request)
    if user.is_authenticated:
        is_asking = asks_to_join(request)
        if access.own_people(deck.pk).contains(user):
            return redirect(deck)
        if is_asking:
            people.join(deck, user)
            messages.success(request, _("Welcome. You can now see this deck, and play with it."))
            return redirect(deck)
    elif request.method == "POST":
        return sign_in_to_join(request, deck.title)
    return render(request, "decks/visitor.html", {"deck": deck})


@require_POST
def renew_invitation(request: SignedInRequest, slug: str) -> HttpResponse:
    return _replace_invitation(request, slug, new_invitation(), _("Here is a new link. No earlier one works."))


@require_POST
def revoke_invitation(request: SignedInRequest, slug: str) -> HttpResponse:
    return _replace_invitation(request, slug, "", _("The link no longer works. Those who have joined stay."))


@require_POST
def appoint(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    if not (user := OrganiserForm(deck, request.user, request.POST).chosen()):
        raise Refused(_("Choose somebody, or give the email with which they sign in here."))
    people.appoint(deck, user, by=request.user)
    messages.success(request, _("%(name)s is now an organiser of the deck.") % {"name": user})
    return redirect("decks:people", slug)


@require_POST
def dismiss(request: SignedInRequest, slug: str, user_id: int) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    people.dismiss(deck, user := get_object_or_404(deck.organisers, pk=user_id))
    messages.success(request, _("%(name)s is no longer an organiser of the deck.") % {"name": user})
    return redirect("decks:decks") if user == request.user else redirect("decks:people", slug)


@require_POST
def remove(request: SignedInRequest, slug: str, user_id: int) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    if user := access.own_people(deck.pk).filter(pk=user_id).first():
        people.remove(deck, user)
        messages.success(request, _("%(name)s is no longer one of the deck's people.") % {"name": user})
    return redirect("decks:people", slug)


def _replace_invitation(request: SignedInRequest, slug: str, new: str, news: str) -> HttpResponse:
    deck = access.own_edition(request.user, slug).deck
    if not people.replace_invitation(deck, request.POST.get("replaces", deck.invitation), new):
        raise Refused(_("The link was changed while your page was open, so it is left as it is."))
    messages.success(request, news)
    return redirect("decks:people", slug)
