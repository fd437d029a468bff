"""The way to a table."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from decks import access as decks
from decks.queries import DECKS_A_PAGE, latest_editions, shelf
from games import queries
from games.actions import hosting
from games.catalogue import GAMES, PHOTOCRACY, Game
from games.forms import TableForm
from members.access import SignedInRequest


def lobby(request: SignedInRequest) -> HttpResponse:
    page = Paginator(latest_editions(decks.listed_decks(request.user)), DECKS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tables": queries.own_tables(request.user),
        "open_tables": queries.open_tables(request.user),
        "finished_tables": queries.finished_tables(request.user),
        "page": page,
        "shelf": shelf(page),
        "games": GAMES.values(),
    }
    return render(request, "games/lobby.html", context)


def new_table(request: SignedInRequest, slug: str) -> HttpResponse:
    edition = decks.deck(request.user, slug).editions.latest()
    game = _game(request.GET.get("game", PHOTOCRACY.slug))
    cards = edition.cards.count()
    sizes = game.engine.player_counts(cards)
    form = TableForm(request.POST if request.method == "POST" else None, game=game, edition=edition, sizes=sizes)
    if not form.is_valid():
        context = {
            "form": form,
            "game": game,
            "games": GAMES.values(),
            "edition": edition,
            "organises": decks.organises(request.user, edition.deck),
            "cards": cards,
            "sizes": sizes,
            "seats_fewer": sizes != game.engine.player_counts(sys.maxsize),
        }
        return render(request, "games/new_table.html", context)
    return redirect(hosting.open_once(form.table(), request.user, form.brought["roll"], form.is_against_bots))


@login_not_required
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    game = _game(slug)
    return render(request, "games/rules.html", {"game": game, "rules": game.template("rules")})


def _game(slug: str) -> Game:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]
