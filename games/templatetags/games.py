from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import ngettext

from decks.models import Deck
from decks.shapes import SHAPES, Shape
from games import access
from games.engines.wind_the_film.cards import COLOURS
from members.models import User

register = template.Library()


@register.filter
def among(key: Any, collection: Any) -> Any:
    """`seat|among:players`: engines speak of seats and cards by number and name."""
    return collection[key]


@register.filter
def is_seen_by(deck: Deck, user: User | AnonymousUser) -> bool:
    return access.sees_deck(user.pk, deck)


@register.filter
def shape_of_colour(colour: str) -> Shape:
    return SHAPES[COLOURS.index(colour)]


@register.filter
def signed(points: int) -> str:
    return str(points).replace("-", "\N{MINUS SIGN}")


@register.filter
def in_points(points: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", abs(points)) % {"points": signed(points)}
