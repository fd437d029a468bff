from datetime import datetime

from django import template
from django.utils import formats, timezone, translation
from django.utils.html import format_html

from curation.money import format_money

register = template.Library()


@register.filter
def money(amount: int, currency: str) -> str:
    return format_money(amount, currency, translation.get_language())


@register.filter
def moment(value: datetime) -> str:
    """A date and time in the reader's zone, which it names."""
    shown = formats.date_format(timezone.localtime(value), "D j M Y, H:i T")
    return format_html('<time datetime="{}">{}</time>', value.isoformat(), shown)
