"""Near-duplicates on the board, and how the deck spreads over films and photographers."""

from collections import Counter
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, QuerySet

from curation.models import Call, Film, Picture
from images import lookalikes as alike
from voting.models import Entry
from voting.queries.board import pictures_in
from voting.tally.result import Reason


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
