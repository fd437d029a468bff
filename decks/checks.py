"""The check before an edition is published: what blocks it, and what only warns."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from uuid import UUID
from zlib import crc32

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation.models import MINIMUM_DECK
from decks.models import FEWEST_CARDS, Card, Deck, Designed, Edition, State
from decks.printing.shaping import lacks_letters
from films.money import NO_CURRENCY
from images import lookalikes
from images.models import ShowsImage

SOFT_DPI = 200  # below this, a print looks soft at arm's length


@dataclass(frozen=True)
class Finding:
    """What is amiss, and where to mend it."""

    reason: str
    remedy: str = ""
    url: str = ""
    pictures: Sequence[ShowsImage] = field(default_factory=list)
    lines: Sequence[str] = field(default_factory=list)
    advice: str = ""
    waiver: str = ""  # where to post, to do without what is missing


def obstacles(draft: Edition, cards: Sequence[Card]) -> list[Finding]:
    found, slug = [], draft.deck.slug
    add_pictures = _("Add pictures"), reverse("decks:add-to-draft", args=[slug])
    if draft.imports.filter(state=State.WORKING).exists():
        found.append(Finding(_("Pictures are still being added. Look again in a moment.")))
    if len(cards) < FEWEST_CARDS:
        reason = _("The deck has %(count)d cards, and needs at least %(size)d.")
        found.append(Finding(reason % {"count": len(cards), "size": FEWEST_CARDS}, *add_pictures))
    if count := len(draft.failed):
        reason = ngettext(
            "%(count)d picture could not be imported.", "%(count)d pictures could not be imported.", count
        ) % {"count": count}
        lines = [f"{card['file']}: {card['reason']}" for card in draft.failed]
        waiver = reverse("decks:do-without-failed", args=[slug], query={"shown": mark_of_failed(draft)})
        found.append(Finding(reason, *add_pictures, lines=lines, waiver=waiver))
    if unnamed := [card for card in cards if not card.films.all()]:
        reason = ngettext("%(count)d card has no film.", "%(count)d cards have no film.", len(unnamed)) % {
            "count": len(unnamed)
        }
        found.append(Finding(reason, _("Name the films"), reverse("decks:draft-films", args=[slug])))
    if unpriced := {film.name for card in cards for film in card.films.all() if not film.is_priced}:
        found.append(without_a_price(unpriced, reverse("decks:draft-prices", args=[slug])))
    return found


def mark_of_failed(draft: Edition) -> str:
    return str(crc32(json.dumps(draft.failed, sort_keys=True).encode()))


def warnings(draft: Edition, cards: Sequence[Card]) -> list[Finding]:
    found, slug = [], draft.deck.slug
    if FEWEST_CARDS <= len(cards) < MINIMUM_DECK:
        reason = _("The deck has %(count)d cards. It plays, but with fewer than %(size)d its games will feel alike.")
        found.append(Finding(reason % {"count": len(cards), "size": MINIMUM_DECK}))
    if count := len(draft.unlisted):
        reason = ngettext(
            "%(count)d file was passed over, since no card names it.",
            "%(count)d files were passed over, since no card names them.",
            count,
        )
        found.append(Finding(reason % {"count": count}, lines=draft.unlisted))
    if count := sum(not (card.photographer or card.is_taken_down) for card in cards):
        reason = ngettext("%(count)d card credits no photographer.", "%(count)d cards credit no photographer.", count)
        found.append(
            Finding(reason % {"count": count}, _("Name the photographers"), reverse("decks:draft-films", args=[slug]))
        )
    if draft.currency == NO_CURRENCY and any(film.is_priced for card in cards for film in card.films.all()):
        reason = _("The prices name no currency, so they show as plain numbers.")
        found.append(Finding(reason, _("Choose a currency"), reverse("decks:draft-prices", args=[slug])))
    return [*found, *about_the_images(draft, cards), *misprints(draft.deck, cards)]


def without_a_price(films: set[str], url: str) -> Finding:
    reason = ngettext("This film has no price: %(films)s.", "These films have no price: %(films)s.", len(films))
    return Finding(reason % {"films": ", ".join(sorted(films))}, _("Price the films"), url)


def about_the_images(design: Designed, pictures: Sequence[ShowsImage]) -> list[Finding]:
    """The warnings for a draft's cards and a call's pictures alike."""
    return [*_near_duplicates(lookalikes.groups(pictures)), *_low_resolution(design, pictures)]


def _low_resolution(design: Designed, pictures: Iterable[ShowsImage]) -> list[Finding]:
    soft = [each for each in pictures if design.dpi_of(each.image.width, each.image.height, each.framing) < SOFT_DPI]
    reason = ngettext(
        "%(count)d picture has a low resolution, under %(dpi)d dpi on its card, and will print soft.",
        "%(count)d pictures have a low resolution, under %(dpi)d dpi on their cards, and will print soft.",
        len(soft),
    )
    advice = _("A larger scan, a smaller card or a looser crop would help. On a screen it does not matter.")
    return [Finding(reason % {"count": len(soft), "dpi": SOFT_DPI}, pictures=soft, advice=advice)] if soft else []


def _near_duplicates(groups: Sequence[Sequence[ShowsImage]]) -> list[Finding]:
    reason = ngettext(
        "%(count)d group of pictures is nearly the same.",
        "%(count)d groups of pictures are nearly the same.",
        len(groups),
    )
    pictures = [each for group in groups for each in group]
    return [Finding(reason % {"count": len(groups)}, pictures=pictures)] if groups else []


def by_card(edition: Edition, cards: Sequence[Card]) -> defaultdict[Card, list[str]]:
    """The warnings in a few words each, for the proof."""
    found, alike = defaultdict[Card, list[str]](list), defaultdict[UUID | None, list[Card]](list)
    for card in cards:
        alike[card.image.lookalike_group].append(card)
    for card in cards:
        if card.is_taken_down:
            found[card].append(_("Blank: its picture was taken down."))
            continue
        if (dpi := edition.dpi_of(card.image.width, card.image.height, card.framing)) < SOFT_DPI:
            found[card].append(_("Will print soft, at %(dpi)d dpi.") % {"dpi": dpi})
        if card.image.lookalike_group and (twins := set(alike[card.image.lookalike_group]) - {card}):
            found[card].append(
                _("Nearly the same as card %(number)d.") % {"number": min(each.number for each in twins)}
            )
        if not card.photographer:
            found[card].append(_("Credits no photographer."))
        if lacks_letters(" ".join([card.photographer, *(film.short_name for film in card.films.all())])):
            found[card].append(_("Some letters print as codes."))
    return found


def misprints(words: Deck | Edition, cards: Sequence[Card]) -> list[Finding]:
    """What would be a surprise on paper, and only a correction mends."""
    return [*_blanks(cards), *_missing_letters(words, cards)]


def _blanks(cards: Sequence[Card]) -> list[Finding]:
    lines = [_("Card %(number)d") % {"number": card.number} for card in cards if card.is_taken_down]
    reason = ngettext(
        "%(count)d card is blank, since its picture was taken down. A correction can take it out.",
        "%(count)d cards are blank, since their pictures were taken down. A correction can take them out.",
        len(lines),
    )
    return [Finding(reason % {"count": len(lines)}, lines=lines)] if lines else []


def _missing_letters(words: Deck | Edition, cards: Sequence[Card]) -> list[Finding]:
    texts = [words.title, *words.description.splitlines(), *words.credits.splitlines()]
    for card in cards:
        texts += [card.title, card.photographer, card.licence, *(film.name for film in card.films.all())]
    reason = _("The printed type lacks some letters of these names, and prints their codes instead, like [U+0F40].")
    advice = _("A correction can spell them another way.")
    lines = sorted(filter(lacks_letters, set(texts)))
    return [Finding(reason, lines=lines, advice=advice)] if lines else []
