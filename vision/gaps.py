"""What a deck has, and what it lacks that other pictures could bring. Pictures are rows of `Traits`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from translations import gettext
from vision.traits import PLAIN, Traits
from vision.vocabulary import Term

HARDLY_ANY = 0.06  # of a deck's cards, for a whole theme such as people


class Group(NamedTuple):
    label: str
    pictures: list[int]


class Gap(NamedTuple):
    label: str
    is_empty: bool  # or else the deck has hardly any
    pictures: list[int]  # that would fill it, in the order given


def groups(traits: Traits, pictures: Sequence[int]) -> list[Group]:
    """By their main trait, the largest first. Last, and without a label, those of which nothing is known."""
    found = defaultdict[Term | None, list[int]](list)
    for picture in pictures:
        found[traits.main_term(picture)].append(picture)
    labelled = [Group(term.label if term else "", members) for term, members in found.items()]
    return sorted(labelled, key=lambda group: (not group.label, -len(group.pictures), group.label))


def novelty(traits: Traits, pictures: Sequence[int], cards: Sequence[int]) -> dict[int, Term]:
    """Those whose main trait no card plainly has, with that trait."""
    lacking = set(absent(traits, cards))
    return {picture: term for picture in pictures if (term := traits.main_term(picture)) and term in lacking}


def absent(traits: Traits, pictures: Sequence[int]) -> list[Term]:
    strongest = traits.strength[list(pictures)].max(axis=0, initial=0)
    return [term for term, strength in zip(traits.terms, strongest, strict=True) if strength < PLAIN]


def gaps(traits: Traits, cards: Sequence[int], candidates: Sequence[int]) -> list[Gap]:
    """Thin themes first, and then single traits, those with most to choose from first. No picture is in two."""
    if not (cards := traits.known(cards)):
        return []
    in_deck, on_offer = _by_theme(traits, cards), _by_theme(traits, candidates)
    thin = [theme for theme in on_offer if theme and len(in_deck[theme]) < HARDLY_ANY * len(cards)]
    wide = [Gap(gettext(theme), not _is_hinted(traits, cards, theme), on_offer[theme]) for theme in sorted(thin)]
    new = [picture for picture, term in novelty(traits, candidates, cards).items() if term.theme not in thin]
    return [*wide, *(Gap(group.label, True, group.pictures) for group in groups(traits, new))]


def _by_theme(traits: Traits, pictures: Sequence[int]) -> defaultdict[str, list[int]]:
    found = defaultdict[str, list[int]](list)
    for picture in traits.known(pictures):
        found[traits.terms[traits.main[picture]].theme].append(picture)
    return found


def _is_hinted(traits: Traits, cards: Sequence[int], theme: str) -> bool:
    return any(term.theme == theme for term in set(traits.terms) - set(absent(traits, cards)))
