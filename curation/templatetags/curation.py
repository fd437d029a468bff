from django import template

from curation import numbers
from curation.models import Call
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
def numbers_by_old_code(call: Call) -> dict[str, int]:
    return {numbers.old_code(pk): number for pk, number in call.pictures.values_list("pk", "number")}


register.filter(numbers.in_place_of_old_codes)
