"""What the deck has, and what it lacks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from curation.models import Call, Membership, Picture
from vision import gaps, sequels
from voting.queries.advice import like_the_deck
from voting.queries.board import on_board, pictures_in
from voting.queries.survey import Lens, Survey, shortlist, survey

GAPS_SHOWN = 12
OFFERS = 4  # for each gap


class Group(NamedTuple):
    label: str
    pictures: list[Picture]


class Gap(NamedTuple):
    label: str
    is_empty: bool
    pictures: list[Picture]


@dataclass(frozen=True)
class Overview:
    survey: Survey
    groups: list[Group]
    dead_ends: set[UUID]
    gaps: list[Gap]
    not_on_offer: list[str]


def overview(member: Membership, lens: Lens) -> Overview:
    call = member.call
    doubles = like_the_deck(call)
    found = survey(call, [] if call.selection_is_locked else [pk for pk in shortlist(call) if pk not in doubles], lens)
    holes = gaps.gaps(found.traits, found.cards, found.others)[:GAPS_SHOWN]
    offered = on_board(member).order_by().in_bulk([found.ids[row] for gap in holes for row in gap.pictures[:OFFERS]])
    lacking = gaps.absent(found.traits, range(len(found.ids))) if found.traits.known(found.cards) else []
    return Overview(
        found,
        _groups(call, found),
        set() if found.lens == Lens.MOOD else _dead_ends(found),
        [Gap(gap.label, gap.is_empty, _pick(offered, found, gap.pictures)) for gap in holes],
        sorted(term.label for term in lacking),
    )


def notes(call: Call, pictures: Iterable[Picture]) -> dict[UUID, str]:
    """For the board: which of these would add something new, and which cards are dead ends."""
    found = survey(call, [picture.pk for picture in pictures])
    new = gaps.novelty(found.traits, found.others, found.cards) if found.traits.known(found.cards) else {}
    said = {found.ids[row]: _("New: %(trait)s") % {"trait": term.label} for row, term in new.items()}
    return said | dict.fromkeys(_dead_ends(found), _("Dead end"))


def _groups(call: Call, found: Survey) -> list[Group]:
    cards = pictures_in(call).select_related("image").order_by("pk").in_bulk()
    groups = [Group(label, _pick(cards, found, rows)) for label, rows in gaps.groups(found.traits, found.cards)]
    unsurveyed = [card for pk, card in cards.items() if pk not in found.row]
    return [*groups, Group("", unsurveyed)] if unsurveyed else groups


def _dead_ends(found: Survey) -> set[UUID]:
    return {found.ids[row] for row in sequels.dead_ends(found.traits, found.cards)}


def _pick(pictures: dict[UUID, Picture], found: Survey, rows: Sequence[int]) -> list[Picture]:
    return [pictures[found.ids[row]] for row in rows if found.ids[row] in pictures]
