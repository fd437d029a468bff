from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation import catalogue
from curation.actions.bookkeeping import lock, log
from curation.models import Call, Film, Membership, Scan
from runtime.refusals import Refused


def film_named(call: Call, typed: str) -> Film:
    """The call's film of that name, however it is spelled. One that the call does not know yet is added."""
    stock = catalogue.find(typed)
    name = stock.name if stock else " ".join(typed.split())
    details = {"name": name, "short_name": stock.short_name if stock else name, "speed": stock.speed if stock else None}
    film, _created = Film.objects.get_or_create(call=call, key=catalogue.film_key(name), defaults=details)
    return film.merged_into or film


@transaction.atomic
def add_film(member: Membership, typed: str) -> Film:
    return film_named(lock(member.call, while_printing=True), typed)


@transaction.atomic
def set_prices(organiser: Membership, prices: Mapping[str, int | None]) -> None:
    """Price films by name; None clears a price."""
    call = lock(organiser.call, while_printing=True)
    by_film: dict[Film, int | None] = {}
    for name, price in prices.items():
        film = film_named(call, name)
        if by_film.setdefault(film, price) != price:
            reason = _("“%(name)s” is %(film)s in this call, which is given two different prices. Keep one.")
            raise Refused(reason % {"name": name, "film": film})
    changed = sum(Film.objects.filter(pk=f.pk).update(price=price) for f, price in by_film.items() if f.price != price)
    if changed:
        log(organiser, ngettext("set the price of %d film.", "set the prices of %d films.", changed) % changed)


@transaction.atomic
def merge_films(organiser: Membership, double: Film, film: Film) -> None:
    """Two spellings of one film would count as two rolls in a player's expenses."""
    lock(organiser.call, while_printing=True)
    double.refresh_from_db()
    film.refresh_from_db()
    if double == film or double.merged_into or film.merged_into:
        raise Refused(_("Choose two different films."))
    Scan.objects.filter(film=double).update(film=film)
    Film.objects.filter(pk=film.pk, price=None).update(price=double.price)
    double.doubles.update(merged_into=film)
    Film.objects.filter(pk=double.pk).update(merged_into=film, price=None)
    log(organiser, _("merged the film “%(double)s” into “%(film)s”.") % {"double": double, "film": film})
