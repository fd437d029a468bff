"""A call and a draft of corrections can begin from the same edition. Whichever is published second carries both."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.templatetags.curation import money
from decks.contents import Contents, contents_of
from decks.models import Edition
from runtime.refusals import Refused

OURS, THEIRS = "ours", "theirs"
DETAILS = {
    "films": gettext_lazy("film"),
    "title": gettext_lazy("title"),
    "description": gettext_lazy("description"),
    "photographer": gettext_lazy("photographer"),
    "licence": gettext_lazy("licence"),
    "framing": gettext_lazy("crop"),
}


@dataclass(frozen=True)
class Conflict:
    name: str  # of the field in which it is answered
    question: str
    ours: str
    theirs: str


@dataclass
class Merge:
    """Of what is about to be published with what has been published since it began."""

    contents: Contents
    overtaken_by: Edition | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)
    conflicts: list[Conflict] = field(default_factory=list)

    def settled(self) -> Contents:
        if any(self.answers.get(conflict.name) not in {OURS, THEIRS} for conflict in self.conflicts):
            raise Refused(_("Another edition has changed some of the same things. Choose which changes to keep."))
        return self.contents

    def choose(
        self, name: str, question: str, versions: list[Any], describe: Callable[[Any], str] | None = None
    ) -> Any:
        """Whichever side has changed it. Without a way to describe a conflict, ours wins."""
        base, ours, theirs = versions
        if ours == base:
            return theirs
        if theirs in (base, ours) or not describe or not self.overtaken_by:
            return ours
        name = f"{name}-against-{self.overtaken_by.number}"  # an answer does not hold for an edition that came later
        self.conflicts.append(Conflict(name, question, describe(ours), describe(theirs)))
        return theirs if self.answers.get(name) == THEIRS else ours


def merge(start: Edition | None, ours: Contents, answers: Mapping[str, Any] | None = None) -> Merge:
    if start is None or (latest := start.deck.editions.latest()) == start:
        return Merge(ours)
    merged = Merge(Contents(ours.currency), latest, answers or {})
    sides = [contents_of(start), ours, contents_of(latest)]
    _merge_cards(merged, sides)
    _merge_prices(merged, sides)
    for name in ours.design:
        question = _("Which design: %(name)s?") % {"name": name.replace("_", " ")}
        merged.contents.design[name] = merged.choose(name, question, [side.design[name] for side in sides], _in_words)
    return merged


def _merge_cards(merged: Merge, sides: list[Contents]) -> None:
    base, ours, theirs = (side.cards for side in sides)
    numbers = {frame: number for number, frame in enumerate(base, 1)}
    for frame in base | theirs | ours:
        versions, words = [base.get(frame), ours.get(frame), theirs.get(frame)], {"number": numbers.get(frame)}
        if all(versions):
            card = {}
            for name in ours[frame]:
                question = _("Which %(detail)s for card %(number)s?") % (words | {"detail": DETAILS.get(name)})
                details = [side[frame][name] for side in (base, ours, theirs)]
                card[name] = merged.choose(f"{name}-{frame}", question, details, _in_words if name in DETAILS else None)
        else:
            question = _("Card %(number)s was changed, and also taken out. Is it to stay?") % words
            card = merged.choose(f"card-{frame}", question, versions, _stays if frame in base else None)
        if card:
            merged.contents.cards[frame] = card


def _merge_prices(merged: Merge, sides: list[Contents]) -> None:
    """A price in another currency is as good as none."""
    currency = merged.contents.currency
    for number, (name, film) in enumerate(sorted((sides[2].films | sides[1].films).items())):
        base, ours, theirs = (side.price_of(name, currency) for side in sides)
        versions = [base, base if ours is None else ours, base if theirs is None else theirs]
        question = _("Which price for %(film)s?") % {"film": name}
        price = merged.choose(f"price-{number}", question, versions, lambda amount: money(amount, currency))
        merged.contents.films[name] = film._replace(price=price)


def _stays(card: object) -> str:
    return _("Keep it") if card else _("Take it out")


def _in_words(value: Any) -> str:
    if value and isinstance(value, dict):
        return ", ".join(f"{name} {number:g}" for name, number in value.items())
    return " + ".join(value) if isinstance(value, tuple) else str(value or _("None"))
