from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context

from images.models import ShowsImage
from subjects.alt_text import alt_texts

register = template.Library()


@register.simple_tag(takes_context=True)
def describe(context: Context, *several: Any, may_read: bool = False) -> str:
    """Fetch the alternative texts of pictures or cards, however they are nested in lists, for `alt_text` to use."""
    known = context.dicts[0].setdefault("alt_texts", {})
    known |= alt_texts(_flat(several), may_read=may_read)
    return ""


@register.simple_tag(takes_context=True)
def alt_text(context: Context, shown: object) -> str:
    """What follows its name in an `alt`. Nothing, unless the page had it described."""
    text = (context.get("alt_texts") or {}).get(shown.pk) if isinstance(shown, ShowsImage) else None
    return f". {text}" if text else ""


def _flat(several: Iterable[Any]) -> Iterable[ShowsImage]:
    for each in several:
        if isinstance(each, ShowsImage):
            yield each
        elif isinstance(each, Iterable) and not isinstance(each, str):
            yield from _flat(each)
