from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from decks import access, checks, queries
from decks.actions import drafts
from decks.changes import changes_in
from decks.forms.drafts import CardForm, FilmsForm, PricesForm
from members.access import SignedInRequest
from runtime.refusals import refusals_on

CARDS_AT_ONCE = 400  # a request holds only so many fields


@require_POST
def correct(request: SignedInRequest, slug: str) -> HttpResponse:
    return redirect(drafts.begin_corrections(access.own_edition(request.user, slug).deck))


def draft(request: SignedInRequest, slug: str) -> HttpResponse:
    draft = access.draft(request.user, slug)
    cards = queries.gallery(draft)
    changes = changes_in(draft, cards)
    findings = {"obstacles": checks.obstacles(draft, cards), "warnings": checks.warnings(draft, cards)}
    return render(request, "decks/draft.html", {"draft": draft, "cards": cards, "changes": changes, **findings})


def card(request: SignedInRequest, card_id: UUID) -> HttpResponse:
    card = access.draft_card(request.user, card_id)
    form, following = CardForm(card, request.POST or None), queries.card_after(card)
    if form.is_valid():
        with refusals_on(form):
            drafts.correct_card(card, **form.cleaned_data)
            messages.success(request, _("Card %(number)d is saved.") % {"number": card.number})
            if following and "next" in request.POST:
                return redirect("decks:card", following.pk)
            return redirect(card.place_in_draft)
    context = {"draft": card.edition, "card": card, "form": form, "film_names": queries.film_names(card.edition)}
    return render(request, "decks/card.html", context | {"following": following})


@require_POST
def remove_card(request: SignedInRequest, card_id: UUID) -> HttpResponse:
    card = access.draft_card(request.user, card_id)
    drafts.remove_card(card)
    messages.success(request, _("The card is out, and those after it have moved up."))
    return redirect(card.edition)


def films(request: SignedInRequest, slug: str) -> HttpResponse:
    draft = access.draft(request.user, slug)
    form = FilmsForm(queries.gallery(draft), request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            drafts.fill_in(draft, form.names(), form.photographers())
            messages.success(request, _("The names are saved."))
            return redirect(draft)
    page = Paginator(form.rows(), CARDS_AT_ONCE).get_page(request.GET.get("page"))
    context = {"draft": draft, "form": form, "page": page}
    return render(request, "decks/films.html", context | {"film_names": queries.film_names(draft)})


def prices(request: SignedInRequest, slug: str) -> HttpResponse:
    draft = access.draft(request.user, slug)
    form = PricesForm(draft, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            drafts.set_prices(draft, form.cleaned_data["currency"], form.prices())
            messages.success(request, _("The prices are saved."))
            return redirect(draft)
    return render(request, "decks/prices.html", {"draft": draft, "form": form})


@require_POST
def do_without_failed(request: SignedInRequest, slug: str) -> HttpResponse:
    draft = access.draft(request.user, slug)
    drafts.do_without_failed(draft)
    return redirect(draft)


@require_POST
def publish(request: SignedInRequest, slug: str) -> HttpResponse:
    edition = drafts.publish_draft(access.draft(request.user, slug))
    messages.success(request, _("Edition %(number)d is published.") % {"number": edition.number})
    return redirect(edition.deck)


@require_POST
def discard(request: SignedInRequest, slug: str) -> HttpResponse:
    drafts.discard(draft := access.draft(request.user, slug))
    messages.success(request, _("The draft is discarded."))
    return redirect(draft.deck if draft.follows_id else "decks:decks")
