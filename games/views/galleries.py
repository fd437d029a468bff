"""A deck's stories, and a photographer's cards."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from decks.access import visible_decks
from decks.models import Card
from games import access, gallery
from games.actions import sharing
from games.actions.changes import changing
from games.catalogue import GAMES
from games.identity import Person

STORIES_A_PAGE = 24


@login_not_required
def stories(request: HttpRequest, slug: str) -> HttpResponse:
    if (deck := visible_decks(request.user).filter(slug=slug).first()) is None:
        return _not_for_them(request)
    page = Paginator(gallery.shared_stories([deck]), STORIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/stories.html", {"deck": deck, "page": page, "teasers": gallery.teasers(page)})


@login_not_required
def photographer(request: HttpRequest, card_id: UUID) -> HttpResponse:
    """Known by any one of their cards, since an imported deck's photographers have no accounts."""
    decks = visible_decks(request.user)
    credited = Card.objects.filter(edition__published_at__isnull=False, edition__deck__in=decks)
    if (card := credited.exclude(photographer="").filter(pk=card_id).first()) is None:
        return _not_for_them(request)
    cards = gallery.same_photographers(card, decks, request.user)
    story_games = [slug for slug, game in GAMES.items() if game.tells_a_story]
    turned = gallery.shared_stories(decks).filter(frames__card__in=cards, table__game_slug__in=story_games)
    page = Paginator(turned.distinct(), STORIES_A_PAGE).get_page(request.GET.get("page"))
    by_deck = gallery.by_deck(cards)
    context = {
        "name": card.photographer,
        "is_own": request.user.is_authenticated and request.user.pk == card.account_id,
        "decks": by_deck.items(),
        "card_count": sum(map(len, by_deck.values())),
        "page": page,
        "teasers": gallery.teasers(page, cards.values_list("pk", flat=True)),
    }
    return render(request, "games/photographer.html", context)


@login_not_required
@require_POST
def share(request: HttpRequest, table_id: UUID) -> HttpResponse:
    with changing(access.finished_table(request, table_id).pk) as table:
        seat = table.seat_of(Person.of(request.user, request.session))
        sharing.share(table, request.user, seat, is_again="again" in request.POST)
    messages.success(request, _("It is in the deck’s gallery."))
    return redirect("games:story", table_id)


@login_not_required
@require_POST
def withdraw(request: HttpRequest, table_id: UUID) -> HttpResponse:
    with changing(access.finished_table(request, table_id).pk) as table:
        sharing.withdraw(table, request.user, table.seat_of(Person.of(request.user, request.session)))
    messages.success(request, _("It is no longer in the deck’s gallery."))
    return redirect("games:story", table_id)


def _not_for_them(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        raise Http404
    return redirect_to_login(request.get_full_path())
