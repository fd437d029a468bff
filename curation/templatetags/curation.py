from datetime import datetime

from django import template
from django.utils import formats, timezone, translation
from django.utils.html import format_html

from curation.models import Call
from curation.money import format_money
from curation.queries import film_suggestions

register = template.Library()


@register.filter
def money(amount: int, currency: str) -> str:
    return format_money(amount, currency, translation.get_language() or "en")


@register.inclusion_tag("curation/film_names.html")
def film_names(call: Call) -> dict[str, dict[str, str]]:
    """The lists that complete a film's name and its format. A page needs them once."""
    return {"suggestions": film_suggestions(call)}


@register.filter
def moment(value: datetime) -> str:
    """A date and time in the reader's zone, which it names."""
    shown = formats.date_format(timezone.localtime(value), "D j M Y, H:i T")
    return format_html('<time datetime="{}">{}</time>', value.isoformat(), shown)
