"""A table's page holds nothing of the game: the browser draws that from its socket."""

import io
import secrets
from typing import Any
from uuid import UUID

import qrcode
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from decks.access import organises
from decks.shapes import SHAPES
from films.money import digits
from games import access
from games.actions import hosting, seating
from games.actions.changes import changing
from games.forms import SeatForm
from games.identity import Person
from games.models import Status, Table
from games.views.decorators import open_to_strangers
from runtime.links import link_to_share
from runtime.rates import limit_rate
from runtime.refusals import refusals_on

GUESTS_A_MINUTE = 300  # from one address
GUEST_NAME = "guest_name"  # the session's key, to suggest it at their next table


@open_to_strangers
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """Watch, play, or with a POST sit down."""
    table = access.table(request, table_id)
    data = request.POST if request.method == "POST" else None
    is_guest = not request.user.is_authenticated
    form = SeatForm(data, game=table.game, is_guest=is_guest, name=request.session.get(GUEST_NAME, ""))
    if form.is_valid():
        if is_guest:
            limit_rate("guests", request.META["REMOTE_ADDR"], GUESTS_A_MINUTE)
            request.session[GUEST_NAME] = form.cleaned_data["name"]
        person = Person.remembered(request.user, request.session, form.cleaned_data["key"] or secrets.token_hex())
        with refusals_on(form), changing(table.pk) as locked:
            seating.sit(locked, person, **form.brought)
        if not form.errors:
            return redirect(table)
    return render(request, "games/table.html", _context(request, table, is_screen=False) | {"form": form})


@open_to_strangers
def screen(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """Room mode's television."""
    return render(request, "games/table.html", _context(request, access.table(request, table_id), is_screen=True))


@login_not_required
def qr_code(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """Whoever scans the television's, `?room`, can see the television, and so their phone becomes a hand."""
    link, png = _link(request, access.table(request, table_id)), io.BytesIO()
    qrcode.make(f"{link}#hand" if "room" in request.GET else link, box_size=12).save(png)
    return HttpResponse(png.getvalue(), content_type="image/png")


@login_not_required
@require_POST
def leave(request: HttpRequest, table_id: UUID) -> HttpResponse:
    with changing(access.table(request, table_id).pk) as table:
        seating.leave(table, Person.of(request.user, request.session))
    if request.user.is_authenticated:
        return redirect("games:lobby")
    # A guest has no lobby. Opening a running game would take their seat back, so they get the list that leads to it.
    return redirect("games:guest" if table.status is Status.PLAYING else table)


@login_not_required
@require_POST
def rematch(request: HttpRequest, table_id: UUID) -> HttpResponse:
    with changing(access.table(request, table_id).pk) as table:
        return redirect(hosting.play_again(table, Person.of(request.user, request.session)))


def _link(request: HttpRequest, table: Table) -> str:
    return link_to_share(request, table.get_absolute_url())


def _context(request: HttpRequest, table: Table, is_screen: bool) -> dict[str, Any]:
    path, currency = table.get_absolute_url(), table.edition.currency
    return {
        "table": table,
        "is_screen": is_screen,
        "primer": table.game.template("primer"),
        "is_public": access.is_open_to_guests(table.edition),
        "organises": table.status is Status.WAITING and organises(request.user, table.edition.deck),
        "link": _link(request, table),
        "house_rules": [label for name, label in table.game.house_rules.items() if table.house_rules.get(name)],
        "script_settings": {
            "id": table.pk,
            "game": table.game_slug,
            "title": table.game.title,
            "socket": f"{path}{'screen/' if is_screen else ''}socket/",
            "isScreen": is_screen,
            "isByPost": table.is_by_post,
            "showsSentences": table.shows_sentences,
            "design": {"back": reverse("games:card-back", args=[table.pk]), "colour": table.edition.colour},
            "usualSeats": table.game.usual_seats,
            "advice": table.game.advice,
            "money": {"currency": currency, "digits": digits(currency)},
            "shapes": [{"name": shape.name, "points": shape.points} for shape in SHAPES],
        },
    }
