from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.http import HttpRequest


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        user_logged_in.connect(_keep_guest_seats)  # the one hook that every way of signing in or up passes


def _keep_guest_seats(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from games.actions.seating import move_guest_seats
    from games.identity import GUEST, Person

    if guest := request.session.get(GUEST):
        move_guest_seats(guest, Person(user.pk))
