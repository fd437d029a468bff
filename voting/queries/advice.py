"""Help in judging how pictures go together."""

from collections import Counter
from random import Random
from uuid import UUID

import numpy as np
from django.db.models import Count, Exists, F, OuterRef, QuerySet

from curation.models import Call, Film, Picture
from darkroom import likeness
from images import lookalikes as alike
from voting.models import Entry, Place, Placement
from voting.queries.board import pictures_away, pictures_in
from voting.tally.result import Reason

STORY_LENGTH = 5
SUGGESTIONS = 6
WELL_LIKED = 40  # how far down the scores a suggestion may come from


def story(candidate: Picture, deal: str) -> list[Picture]:
    """The candidate between cards that are in. The same deal gives the same cards, so a live page holds still."""
    ids = list(pictures_in(candidate.call).exclude(pk=candidate.pk).order_by("pk").values_list("pk", flat=True))
    drawn = Random(f"{candidate.pk}{deal}").sample(ids, min(len(ids), STORY_LENGTH - 1))
    cards = sorted(Picture.objects.filter(pk__in=drawn).select_related("image"), key=lambda card: drawn.index(card.pk))
    middle = (len(cards) + 1) // 2
    return [*cards[:middle], candidate, *cards[middle:]] if cards else []


def suggestions(call: Call) -> list[Picture]:
    """Well-liked pictures that are least like the deck, and like each other."""
    deck = [bytes(found) for found in pictures_in(call).values_list("image__likeness", flat=True) if found]
    liked = [picture for picture in _well_liked(call) if picture.image.likeness]
    if not deck or not liked:
        return []
    options = likeness.features([bytes(picture.image.likeness) for picture in liked])
    cards = likeness.features(deck)
    gaps = np.array([np.linalg.norm(cards - option, axis=1).min() for option in options])
    chosen: list[Picture] = []
    while len(chosen) < SUGGESTIONS and gaps.max() > 0:
        farthest = int(gaps.argmax())
        chosen.append(liked[farthest])
        gaps = np.minimum(gaps, np.linalg.norm(options - options[farthest], axis=1))
    return chosen


def _well_liked(call: Call) -> QuerySet[Picture]:
    # The ranking joins two narrow tables and no pictures, since it goes through the whole call.
    left = Placement.objects.filter(call=call, place__in=[Place.PROPOSED, Place.OUT])
    supported = left.filter(entry__reason__in=set(Reason) - {Reason.UNSEEN, Reason.UNSUPPORTED})
    supported = supported.exclude(picture__in=pictures_away(call))
    best = supported.order_by("-entry__score", "pk").values("pk")[:WELL_LIKED]
    return Picture.objects.filter(pk__in=best).select_related("image").order_by("-placement__entry__score", "pk")


def lookalikes(picture: Picture) -> QuerySet[Picture]:
    others = alike.grouped(picture.call.pictures.submitted().exclude(pk=picture.pk)).select_related("placement")
    return others.filter(image__lookalike_group=picture.image.lookalike_group)


def doubles_in(call: Call) -> list[list[Picture]]:
    return alike.groups(alike.grouped(pictures_in(call)))


def like_the_deck(call: Call) -> set[UUID]:
    """The ids of pictures that look like one that is in."""
    deck = dict(alike.grouped(pictures_in(call)).values_list("pk", "image__lookalike_group"))
    cards = Counter(deck.values())
    related = call.pictures.filter(image__lookalike_group__in=cards).values_list("pk", "image__lookalike_group")
    return {picture for picture, group in related if cards[group] > (picture in deck)}


def _spread_over(call: Call) -> QuerySet[Picture]:
    """While authors are secret, only what a vote took in: moving one picture would show its film and its company."""
    if call.authors_revealed:
        return pictures_in(call)
    earned = Entry.objects.filter(round__call=call, reason=Reason.EARNED, picture__placement__entry=F("pk"))
    return Picture.objects.filter(pk__in=earned.values("picture"))


def film_spread(call: Call) -> list[tuple[str, int]]:
    used = Film.objects.filter(lines__picture__in=_spread_over(call))
    counted = used.annotate(cards=Count("lines__picture", distinct=True)).order_by("-cards", "name")
    return list(counted.values_list("name", "cards"))


def photographer_spread(call: Call) -> list[tuple[int, int]]:
    """How many photographers have each number of pictures in, most pictures first."""
    cards = Counter(_spread_over(call).values_list("photographer", flat=True))
    has_pictures = Exists(Picture.objects.filter(photographer=OuterRef("pk")))
    spread = Counter(cards.values()) + Counter({0: call.memberships.filter(has_pictures).count() - len(cards)})
    return sorted(spread.items(), reverse=True)
