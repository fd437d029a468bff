"""How pictures go on from one another: around one picture, and on a storyboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from curation.models import Call, Membership, Picture
from subjects.searching import in_order
from vision import gaps, sequels
from vision.sequels import Link
from voting.models import Comment, Panel
from voting.queries.board import on_board, with_panels
from voting.queries.survey import Survey, shortlist, survey

NEIGHBOURS = 3
SUGGESTIONS = 12
SHARED_SHOWN = 10


class Step(NamedTuple):
    picture: Picture
    thread: str  # what joins it to its neighbour, if anything does


@dataclass(frozen=True)
class Fit:
    """A picture among the cards that are in."""

    survey: Survey
    trait: str
    is_new: bool
    alike: int  # other cards with the same main trait
    follows: list[Step]
    leads_to: list[Step]


@dataclass(frozen=True)
class Storyboard:
    survey: Survey
    steps: list[Step]
    next: list[Step]


def fit(picture: Picture) -> Fit | None:
    found = survey(picture.call, [picture.pk])
    traits, row = found.traits, found.row[picture.pk]
    cards = [card for card in traits.known(found.cards) if card != row]
    if not (cards and (trait := traits.main_term(row))):
        return None
    after = sequels.leads_to(traits, row, cards)[:NEIGHBOURS]
    shown = {link.picture for link in after}
    before = sorted(sequels.follows(traits, row, cards), key=lambda link: link.picture in shown)[:NEIGHBOURS]
    pictures = Picture.objects.select_related("image").in_bulk([found.ids[link.picture] for link in before + after])
    is_new, alike = bool(gaps.novelty(traits, [row], cards)), sum(traits.main_term(card) == trait for card in cards)
    return Fit(found, trait.label, is_new, alike, _steps(pictures, found, before), _steps(pictures, found, after))


def storyboard(member: Membership, ids: Sequence[UUID], searched: Sequence[UUID] | None = None) -> Storyboard:
    """Those of these that are still in the call, and what could come next: by a search, if there was one."""
    sequence = in_order(on_board(member), ids)
    on_offer = shortlist(member.call) if searched is None else searched[: SUGGESTIONS + len(ids)]
    found = survey(member.call, [*(picture.pk for picture in sequence), *on_offer])
    rows = [found.row[picture.pk] for picture in sequence]
    threads = {later: sequels.thread(found.traits, earlier, later) for earlier, later in pairwise(rows)}
    steps = [Step(picture, term.label if (term := threads.get(found.row[picture.pk])) else "") for picture in sequence]

    options = [*found.others, *found.cards] if searched is None else [found.row[pk] for pk in on_offer]
    options = [row for row in options if row not in rows]
    links = {row: term.label for row, term in sequels.leads_to(found.traits, rows[-1], options)} if rows else {}
    best = list(dict.fromkeys([*links, *options] if searched is None else options))[:SUGGESTIONS]
    offered = in_order(on_board(member), [found.ids[row] for row in best])
    return Storyboard(found, steps, [Step(picture, links.get(found.row[picture.pk], "")) for picture in offered])


def shared(call: Call) -> list[Comment]:
    """The latest storyboards."""
    stories = Comment.objects.filter(pk__in=Panel.objects.filter(picture__call=call).values("comment"))
    shown = stories.filter(state=Comment.State.SHOWN, picture__status=Picture.Status.SUBMITTED)
    return list(with_panels(shown).select_related("author__user", "picture__call").order_by("-pk")[:SHARED_SHOWN])


def _steps(pictures: dict[UUID, Picture], found: Survey, links: Sequence[Link]) -> list[Step]:
    return [Step(pictures[found.ids[row]], term.label) for row, term in links]
