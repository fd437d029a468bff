import re
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils.translation import ngettext

from decks.models import Card, Deck, Edition
from decks.shapes import SHAPES, Shape
from games import access, gallery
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
def story_count(deck: Deck) -> int:
    return gallery.shared_stories([deck]).count()


@register.filter
def photographers_page(card: Card) -> str:
    return reverse("games:photographer", args=[card.pk])


@register.filter
def one_card_a_photographer(edition: Edition) -> list[Card]:
    cards = {(card.photographer, card.account_id): card for card in edition.cards.exclude(photographer="").reverse()}
    return sorted(cards.values(), key=lambda card: card.photographer.casefold())


@register.filter(is_safe=True)
def rulings(rules: str, are_marked: bool) -> str:
    """Whoever reads a leaflet wants the rule, and not where it came from."""
    return rules if are_marked else re.sub(r"<strong>[^<]*</strong>\s*", "", rules)


@register.filter
def shape_of_colour(colour: str) -> Shape:
    return SHAPES[COLOURS.index(colour)]


@register.filter
def signed(points: int) -> str:
    return str(points).replace("-", "\N{MINUS SIGN}")


@register.filter
def in_points(points: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", abs(points)) % {"points": signed(points)}
