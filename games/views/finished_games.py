"""A finished game, for whoever may see its deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from decks.models import Card
from decks.shapes import SHAPES
from games import access, positions, queries, story_picture
from games.identity import Person
from games.models import Table
from games.views.decorators import open_to_strangers
from images import renditions
from runtime import locales
from runtime.isolation import isolated
from runtime.links import link_to_share
from runtime.refusals import Refused

SECONDS_IN_LINE = 10

_drawing = Lock()  # one picture at a time, since each takes a process and a public story is open to anybody


@dataclass(frozen=True)
class CardWithLine:
    card: Card
    line: str


@dataclass(frozen=True)
class Album:
    seat: int
    name: str
    score: int
    story: list[CardWithLine]


@open_to_strangers
def story(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    engine, state = table.game.engine, positions.state_of(table)
    outcome = engine.outcome(state)
    assert outcome is not None
    players, told = queries.players(table), _cards_with_lines(table)
    story = [told[card] for card in engine.story(state)]
    context = {
        **_headings(table),
        "table": table,
        "story": story,
        "albums": [
            Album(album.seat, players[album.seat], album.score, [told[card] for card in album.cards])
            for album in engine.albums(state)
        ],
        "winning_seats": outcome.winners,
        "winners": [players[seat] for seat in outcome.winners],
        "picks": queries.picks(table),
        "link": link_to_share(request, request.path),
        "preview": link_to_share(request, story[0].card.url("medium")),
        "has_seat": table.seat_of(Person.of(request.user, request.session)) is not None,
        "rematch": queries.running_rematch(table),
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
    return JsonResponse({**written, "title": words.title, "lines": words.lines}, headers=_download(table, "json"))


@open_to_strangers
def picture(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """The story or, in a game of albums, that of `?seat=`."""
    table = access.finished_table(request, table_id)
    cards, credit = _to_draw(table, request.GET.get("seat"))
    told = _cards_with_lines(table)
    frames = [_frame(told[card]) for card in cards]
    subtitle = f"{credit} · {locales.day(table.opened_at)}"
    if not _drawing.acquire(timeout=SECONDS_IN_LINE):
        raise Refused(_("Other stories are being drawn just now. Try again in a minute."))
    try:
        jpeg = isolated(story_picture.draw, table.edition.deck.title, subtitle, frames)
    finally:
        _drawing.release()
    return HttpResponse(jpeg, content_type="image/jpeg", headers=_download(table, "jpg"))


def _headings(table: Table) -> dict[str, str]:
    story_wording = table.game.story_wording
    return {
        "title": story_wording.title % {"deck": table.edition.deck},
        "credit": story_wording.credit % {"players": ", ".join(queries.players(table))},
    }


def _cards_with_lines(table: Table) -> dict[str, CardWithLine]:
    lines = queries.story_words(table).lines
    return {name: CardWithLine(card, lines.get(name, "")) for name, card in queries.cards(table).items()}


def _to_draw(table: Table, seat: str | None) -> tuple[Sequence[str], str]:
    """The cards, and whose they are. Without a seat, the album is the winner's."""
    engine, state = table.game.engine, positions.state_of(table)
    if not (albums := engine.albums(state)):
        return engine.story(state), _headings(table)["credit"]
    for album in albums:
        if seat in {None, str(album.seat)}:
            return album.cards, _("%(name)s’s album") % {"name": queries.players(table)[album.seat]}
    raise Http404


def _frame(told: CardWithLine) -> story_picture.Frame:
    card = told.card
    films = " + ".join(film.short_name for film in card.films.all())
    return story_picture.Frame(
        renditions.read(card.image, "medium"), films, told.line, f"{card.photographer} · {card.licence}"
    )


def _download(table: Table, ending: str) -> dict[str, str]:
    name = f"{table.game_slug}-{table.opened_at:%Y-%m-%d}-{table.pk.hex[:6]}.{ending}"
    return {"Content-Disposition": content_disposition_header(True, name) or "", "Cache-Control": "private"}
