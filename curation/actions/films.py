from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from curation import events
from curation.actions.bookkeeping import lock, log
from curation.models import Call, Film, Membership, PictureFilm
from films import catalogue
from runtime.refusals import Refused

Seen = tuple[str, int | None]  # the film that a name led to, and its price


def film_named(call: Call, typed: str) -> Film:
    """The call's film of that name, however it is spelled. One that the call does not know yet is added."""
    return _spelling(call, typed).standing_for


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
        log(organiser, events.FILMS_PRICED(count=changed))


@transaction.atomic
def set_previewed_prices(organiser: Membership, prices: Mapping[str, int], seen: Mapping[str, Seen]) -> None:
    """Only if nothing is overwritten that the preview did not show."""
    call = lock(organiser.call, while_printing=True)
    for name, (seen_name, seen_price) in seen.items():
        film = film_named(call, name)
        if film.key != catalogue.film_key(seen_name) or film.price not in {seen_price, prices[name]}:
            reason = _("%(film)s has changed since the preview, so nothing was imported. Choose the file again.")
            raise Refused(reason % {"film": film})
    set_prices(organiser, prices)


@transaction.atomic
def respell(organiser: Membership, film: Film, typed: str) -> Film:
    """Merge a film into the one of that name, new or not. Two spellings would count as two rolls in a game."""
    call = lock(organiser.call, while_printing=True)
    film.refresh_from_db()
    if film.merged_into:
        raise Refused(_("“%(film)s” has been merged into another film already.") % {"film": film})
    right, details = _spelling(call, typed), _details(typed)
    if right == film and film.name == details["name"]:
        raise Refused(_("Choose two different names."))
    if right == film:  # they differ only in case, accents or punctuation
        Film.objects.filter(pk=film.pk).update(**details)
        log(organiser, events.FILM_RENAMED(old=film, new=details["name"]))
    else:
        if right.standing_for == film:  # they were merged the wrong way round
            _separate(right, price=None)
        right = right.standing_for
        _merge(film, right, call.currency)
        log(organiser, events.FILM_MERGED(double=film, film=right))
    return film_named(call, typed)


@transaction.atomic
def undo_merge(organiser: Membership, double: Film) -> int:
    """Returns how many negatives have it back."""
    call = lock(organiser.call, while_printing=True)
    double.refresh_from_db()
    if not double.merged_into:
        raise Refused(_("“%(film)s” is a film of its own already.") % {"film": double})
    before = double.before_merge
    price = before["price"] if before.get("currency") == call.currency else None
    if before.get("gave_it"):
        Film.objects.filter(pk=double.merged_into.pk, price=price).update(price=None)
    log(organiser, events.FILM_MERGE_UNDONE(double=double))
    return _separate(double, price)


def _merge(double: Film, film: Film, currency: str) -> None:
    double.former_lines.set(double.lines.only("pk"))
    double.lines.update(film=film)
    gave_it = bool(Film.objects.filter(pk=film.pk, price=None).update(price=double.price))
    double.before_merge = {"price": double.price, "currency": currency, "gave_it": gave_it}
    double.merged_into, double.price = film, None
    double.save()


def _separate(double: Film, price: int | None) -> int:
    """A negative whose film has been corrected since stays as it is."""
    count = PictureFilm.objects.filter(former_films=double, film=double.standing_for).update(film=double)
    double.former_lines.clear()
    double.merged_into, double.price, double.before_merge = None, price, {}
    double.save()
    return count


def _spelling(call: Call, typed: str) -> Film:
    details = _details(typed)
    return Film.objects.get_or_create(call=call, key=catalogue.film_key(details["name"]), defaults=details)[0]


def _details(typed: str) -> dict[str, Any]:
    stock = catalogue.find(typed)
    name = stock.name if stock else " ".join(typed.split())
    return {"name": name, "short_name": stock.short_name if stock else name, "speed": stock.speed if stock else None}
