"""A finished game, for whoever may watch its table."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from decks.models import Visibility
from decks.shapes import SHAPES
from games import access, gallery, positions, queries, stories
from games.identity import Person
from games.views.decorators import open_to_strangers
from games.views.keepsakes import as_download
from runtime.links import link_to_share


@open_to_strangers
def story(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    outcome = table.game.engine.outcome(positions.state_of(table))
    assert outcome is not None
    deck, told, players = table.edition.deck, stories.story(table), queries.players(table)
    seat = table.seat_of(Person.of(request.user, request.session))
    context = {
        "table": table,
        "title": told.title,
        "credit": told.credit,
        "told": told,
        "albums": stories.albums(table),
        "winning_seats": outcome.winners,
        "winners": [players[number] for number in outcome.winners],
        "picks": queries.picks(table),
        "link": link_to_share(request, request.path),
        "is_public": deck.visibility == Visibility.PUBLIC,
        "preview": link_to_share(request, reverse("games:preview", args=[table.pk])),
        "sees_deck": access.sees_deck(request.user.pk, deck),
        "has_seat": seat is not None,
        "rematch": queries.running_rematch(table),
        "sharing": gallery.sharing(table, request.user, seat),
    }
    return render(request, "games/story.html", context)


@open_to_strangers
def replay(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    steps = Paginator(table.game.engine.review(positions.state_of(table)), 1)
    page = steps.get_page(request.GET.get("step"))
    context = {
        "table": table,
        "title": stories.title(table, queries.story_words(table).title),
        "credit": stories.credit(table),
        "page": page,
        "step": page[0],
        "stood_in_for": queries.stood_in_for(table, page[0].turns),
        "step_template": table.game.template("step"),
        "cards": queries.cards(table),
        "players": queries.players(table),
        "shapes": SHAPES,
    }
    return render(request, "games/replay.html", context)


@open_to_strangers
def record(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    written = table.game.engine.write_record(positions.state_of(table), queries.players(table))
    words = queries.story_words(table)
    return JsonResponse({**written, "title": words.title, "lines": words.lines}, headers=as_download(table, "json"))
