from datetime import datetime

from django import template
from django.utils.html import format_html

from runtime import locales

register = template.Library()


@register.filter
def day(value: datetime) -> str:
    return locales.day(value)


@register.filter
def moment(value: datetime) -> str:
    return format_html('<time datetime="{}">{}</time>', value.isoformat(), locales.moment(value))
