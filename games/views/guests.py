"""A guest's way back to their games, on this device or another, and the pictures of their cards."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import access, queries
from games.actions import seating
from games.identity import GUEST, Person
from images import renditions
from runtime.links import link_to_share


@login_not_required
@never_cache
@require_safe
def own_games(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("games:lobby")
    guest = request.session.get(GUEST, "")
    tables, finished_tables = queries.guest_tables(guest)
    link = guest and link_to_share(request, reverse("games:guest-link", args=[guest]))
    return render(request, "games/guest.html", {"tables": tables, "finished_tables": finished_tables, "link": link})


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST changes anything, since chat programs open the links that people send to themselves."""
    if (name := queries.guest_name(token)) is None:
        messages.info(request, _("That link holds no seats any more. If its games went to an account, they are there."))
    elif request.method != "POST":
        return render(request, "games/guest_link.html", {"name": name})
    elif request.user.is_authenticated:
        seating.move_guest_seats(token, Person(request.user.pk))
    elif queries.guest_seats(own := request.session.get(GUEST, "")).exists():
        seating.move_guest_seats(token, Person(guest=own))  # the other way round, a link could steal this device's
    else:
        request.session[GUEST] = token
    return redirect("games:guest")


@login_not_required
@require_safe
def card(request: HttpRequest, table_id: UUID, card_id: UUID, size: str) -> HttpResponse:
    return renditions.send(access.dealt_card(request, table_id, card_id).image, size)
