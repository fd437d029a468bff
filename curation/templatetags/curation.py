from collections.abc import Iterable

from django import template

from curation import numbers
from curation.models import Call, LogEntry
from curation.queries import film_suggestions
from films.money import format_money
from runtime import locales

register = template.Library()


@register.filter
def money(amount: int, currency: str) -> str:
    return format_money(amount, currency, str(locales.reader()))


@register.inclusion_tag("curation/film_names.html")
def film_names(call: Call) -> dict[str, dict[str, str]]:
    """The lists that complete a film's name and its format. A page needs them once."""
    return {"suggestions": film_suggestions(call)}


@register.simple_tag
def numbers_by_old_code(call: Call, entries: Iterable[LogEntry]) -> dict[str, int]:
    if not any(numbers.OLD_CODE.search(entry.text) for entry in entries):
        return {}
    return {numbers.old_code(pk): number for pk, number in call.pictures.values_list("pk", "number")}


register.filter(numbers.in_place_of_old_codes)
