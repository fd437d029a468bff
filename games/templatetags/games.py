from typing import Any

from django import template

register = template.Library()


@register.filter
def among(key: Any, collection: Any) -> Any:
    """`seat|among:players`: engines speak of seats and cards by number and name."""
    return collection[key]
