"""What a draft of corrections has changed, to look over before it is published."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from decks.contents import card_details, contents_of
from decks.models import Card, Edition


@dataclass(frozen=True)
class Changes:
    added: set[Card] = field(default_factory=set)
    changed: set[Card] = field(default_factory=set)
    summary: list[str] = field(default_factory=list)


def changes_in(draft: Edition, cards: Sequence[Card]) -> Changes:
    if not (start := draft.follows):
        return Changes()
    before = contents_of(start).cards
    added = {card for card in cards if card.image.frame_id not in before}
    changed = {card for card in set(cards) - added if card_details(card) != before[card.image.frame_id]}
    gone = len(before) - len(cards) + len(added)
    summary = [
        sentence % {"count": count}
        for count, sentence in (
            (len(changed), ngettext("%(count)d card is corrected.", "%(count)d cards are corrected.", len(changed))),
            (len(added), ngettext("%(count)d card is new.", "%(count)d cards are new.", len(added))),
            (gone, ngettext("%(count)d card is taken out.", "%(count)d cards are taken out.", gone)),
        )
        if count
    ]
    prices = dict(start.films.values_list("name", "price"))
    is_repriced = any(prices.get(film.name, film.price) != film.price for card in cards for film in card.films.all())
    if is_repriced or draft.currency != start.currency:
        summary.append(_("The prices have changed."))
    if draft.design != start.design:
        summary.append(_("The design has changed."))
    if any(getattr(draft.deck, words) != getattr(start, words) for words in ("title", "description", "credits")):
        summary.append(_("The deck's title, description or credits have changed."))
    return Changes(added, changed, summary)
