"""A finished game, for whoever may see its deck."""

from dataclasses import dataclass
from threading import Lock
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from decks.models import Card
from decks.shapes import SHAPES
from games import access, positions, poster, queries
from games.models import Table
from games.people import Person
from games.views.strangers import open_to_strangers
from runtime import files, locales
from runtime.isolation import isolated
from runtime.refusals import Refused

SECONDS_IN_LINE = 10

_easel = Lock()  # one picture at a time, since each takes a process and a public story is open to anybody


@dataclass(frozen=True)
class Told:
    card: Card
    line: str


@open_to_strangers
def story(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    outcome = table.game.engine.outcome(positions.state_of(table))
    assert outcome is not None
    players = queries.players(table)
    context = {
        **_headings(table),
        "table": table,
        "story": _story(table),
        "winners": [players[seat] for seat in outcome.winners],
        "picks": queries.picks(table),
        "link": request.build_absolute_uri(request.path),
        "has_seat": table.seat_of(Person.of(request.user, request.session)) is not None,
    }
    return render(request, "games/story.html", context)


@open_to_strangers
def replay(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    steps = Paginator(table.game.engine.review(positions.state_of(table)), 1)
    page = steps.get_page(request.GET.get("step"))
    context = {
        **_headings(table),
        "table": table,
        "page": page,
        "step": page[0],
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
    return JsonResponse({**written, "lines": queries.lines(table)}, headers=_download(table, "json"))


@open_to_strangers
def picture(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    frames = [_frame(told) for told in _story(table)]
    date = locales.day(table.opened_at)
    subtitle = f"{_headings(table)['credit']} · {date}"
    if not _easel.acquire(timeout=SECONDS_IN_LINE):
        raise Refused(_("Other stories are being drawn just now. Try again in a minute."))
    try:
        jpeg = isolated(poster.draw, table.edition.deck.title, subtitle, frames)
    finally:
        _easel.release()
    return HttpResponse(jpeg, content_type="image/jpeg", headers=_download(table, "jpg"))


def _headings(table: Table) -> dict[str, str]:
    keepsake = table.game.keepsake
    return {
        "title": keepsake.title % {"deck": table.edition.deck},
        "credit": keepsake.credit % {"players": ", ".join(queries.players(table))},
    }


def _story(table: Table) -> list[Told]:
    cards, lines = queries.cards(table), queries.lines(table)
    return [Told(cards[card], lines.get(card, "")) for card in table.game.engine.story(positions.state_of(table))]


def _frame(told: Told) -> poster.Frame:
    card = told.card
    films = " + ".join(film.short_name for film in card.films.all())
    return poster.Frame(files.read(card.file("medium")), films, told.line, f"{card.photographer} · {card.licence}")


def _download(table: Table, ending: str) -> dict[str, str]:
    name = f"{table.game_slug}-{table.opened_at:%Y-%m-%d}-{table.pk.hex[:6]}.{ending}"
    return {"Content-Disposition": content_disposition_header(True, name) or "", "Cache-Control": "private"}
