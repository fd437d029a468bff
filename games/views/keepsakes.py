"""A finished story to take away. In a game of albums it is that of `?seat=`, or else the winner's."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4, LETTER

from games import access, stories
from games.keepsakes import booklet as booklets
from games.keepsakes import picture as pictures
from games.keepsakes.story import Frame, Story
from games.models import Table
from games.views.decorators import open_to_strangers
from images import renditions
from runtime import locales
from runtime.isolation import isolated
from runtime.refusals import Refused

PAPERS = {"a4": A4, "letter": LETTER}
SECONDS_IN_LINE = 10

_drawing = Lock()  # one at a time, since each takes a process and a public story is open to anybody


@open_to_strangers
def picture(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    jpeg = _draw(pictures.draw, table, _chosen(request, table))
    return HttpResponse(jpeg, content_type="image/jpeg", headers=as_download(table, "jpg"))


@open_to_strangers
def preview(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    jpeg = _draw(pictures.draw_preview, table, stories.story(table), pictures.PREVIEW_FRAMES)
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private"})


@open_to_strangers
def booklet(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = access.finished_table(request, table_id)
    if (paper := PAPERS.get(request.GET.get("paper", "a4"))) is None:
        raise Refused(_("A booklet’s paper is “a4” or “letter”."))
    pdf = _draw(partial(booklets.draw, paper=paper), table, _chosen(request, table))
    return HttpResponse(pdf, content_type="application/pdf", headers=as_download(table, "pdf"))


def as_download(table: Table, ending: str) -> dict[str, str]:
    name = f"{table.game_slug}-{table.opened_at:%Y-%m-%d}-{table.pk.hex[:6]}.{ending}"
    return {"Content-Disposition": content_disposition_header(True, name) or "", "Cache-Control": "private"}


def _chosen(request: HttpRequest, table: Table) -> stories.Told:
    if not (albums := stories.albums(table)):
        return stories.story(table)
    for album in albums:
        if request.GET.get("seat") in {None, str(album.seat)}:
            return album
    raise Http404


def _draw(drawing: Callable[[Story], bytes], table: Table, told: stories.Told, most: int | None = None) -> bytes:
    origin = f"{table.edition.deck} · {locales.day(table.opened_at)}"
    if not _drawing.acquire(timeout=SECONDS_IN_LINE):
        raise Refused(_("Other stories are being drawn just now. Try again in a minute."))
    try:
        return isolated(drawing, Story(told.title, told.credit, origin, [_frame(each) for each in told.story[:most]]))
    finally:
        _drawing.release()


def _frame(told: stories.CardWithLine) -> Frame:
    card = told.card
    films = " + ".join(film.short_name for film in card.films.all())
    return Frame(renditions.read(card.image, "medium"), films, told.line, card.photographer, card.licence)
