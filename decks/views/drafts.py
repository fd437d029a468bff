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
from decks.contents import contents_of
from decks.forms.drafts import CardForm, FilmsForm, PricesForm
from decks.merging import merge
from decks.models import Deck, Edition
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
    context = {"draft": draft, "cards": cards, "taken_out": queries.taken_out(draft), "changes": changes}
    context["merge"] = merge(draft.follows, contents_of(draft))
    return render(request, "decks/draft.html", context | findings)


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
    card = access.draft_card(request.user, card_id, or_taken_out=True)
    drafts.remove_card(card)
    messages.success(request, _("The card is out. Until the draft is published you can put it back."))
    return redirect(card.edition)


@require_POST
def put_back(request: SignedInRequest, card_id: UUID) -> HttpResponse:
    card = access.draft_card(request.user, card_id, or_taken_out=True)
    drafts.put_back(card)
    messages.success(request, _("The card is back in its place."))
    return redirect(card.place_in_draft)


def films(request: SignedInRequest, slug: str) -> HttpResponse:
    draft = access.draft(request.user, slug)
    form = FilmsForm(queries.gallery(draft), request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            drafts.fill_in(draft, form.names(), form.photographers())
            messages.success(request, _("The names are saved."))
            if form.has_late_answers():
                messages.warning(request, _("Some cards were named while your page was open, and keep those names."))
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
    drafts.do_without_failed(draft, request.GET.get("shown"))
    return redirect(draft)


@require_POST
def publish(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    if draft := _draft_shown(request, deck):
        drafts.catch_up(draft, request.POST)  # on its own, so that the page can show what it leaves missing
        edition = drafts.publish_draft(draft)
        messages.success(request, _("Edition %(number)d is published.") % {"number": edition.number})
    return redirect(deck)


@require_POST
def discard(request: SignedInRequest, slug: str) -> HttpResponse:
    deck = access.own_deck(request.user, slug)
    if not (draft := _draft_shown(request, deck)):
        return redirect(deck)
    drafts.discard(draft)
    messages.success(request, _("The draft is discarded."))
    return redirect(deck if draft.follows_id else "decks:decks")


def _draft_shown(request: SignedInRequest, deck: Deck) -> Edition | None:
    """Never one that was begun after the page was loaded."""
    draft = queries.draft_of(deck)
    if draft and request.POST.get("draft") in {None, str(draft.pk)}:
        return draft
    messages.info(request, _("That draft has been published or discarded already."))
    return None
