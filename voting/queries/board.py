from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, F, OuterRef, Prefetch, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from curation.models import Call, Membership, Phase, Picture, Standing
from curation.models.pictures import PictureQuerySet
from voting.models import Comment, Meeting, Move, Panel, Place, Placement, Report, Stance


@dataclass(frozen=True)
class Standings:
    taken: int
    proposed: int
    usable: int
    size: int

    @property
    def out(self) -> int:
        return self.usable - self.taken - self.proposed

    @property
    def missing(self) -> int:
        return max(self.size - self.taken, 0)

    @property
    def shortage(self) -> int:
        """How many more pictures the call needs, even if every one were taken."""
        return max(self.size - self.usable, 0)


def pictures_in(call: Call) -> PictureQuerySet:
    return pictures_at(call, Place.IN)


def pictures_at(call: Call, place: Place) -> PictureQuerySet:
    if place == Place.OUT:
        return Picture.objects.submitted().filter(call=call).exclude(placement__place__in=[Place.IN, Place.PROPOSED])
    # From the placements' side, since these few are all that most pages need of a call of any size.
    return Picture.objects.submitted().filter(pk__in=Placement.objects.filter(call=call, place=place).values("picture"))


def pictures_away(call: Call | int) -> PictureQuerySet:
    """Those that have left the call. Naming their statuses lets the index find these few."""
    return Picture.objects.filter(call=call, status__in=set(Picture.Status) - {Picture.Status.SUBMITTED})


def has_board(call: Call) -> bool:
    """The board rests while a round runs, so that talk sways no blind vote."""
    return call.stage != Phase.VOTING


def standings(call: Call) -> Standings:
    taken, proposed = (pictures_at(call, place).count() for place in (Place.IN, Place.PROPOSED))
    return Standings(taken, proposed, call.pictures.submitted().count(), call.deck_size)


def on_board(member: Membership, place: Place | None = None) -> QuerySet[Any]:
    """The call's pictures, each with its place and counts as this member may see them: best supported first."""
    stances = Stance.objects.filter(picture=OuterRef("pk"), member__standing=Standing.ACTIVE)
    pictures = (
        (pictures_at(member.call, place) if place else member.call.pictures.submitted())
        .select_related("image", "placement__entry__round")
        .annotate(
            place=Coalesce("placement__place", Value(Place.OUT.value)),
            score=Coalesce("placement__entry__score", 0.0),
            supporters=_count(stances.filter(is_for=True)),
            objectors=_count(stances.filter(is_for=False)),
            support=F("supporters") - F("objectors"),
            own_stance=Subquery(stances.filter(member=member).values("is_for")),
            comment_count=_count(Comment.objects.filter(picture=OuterRef("pk"), state=Comment.State.SHOWN)),
        )
        .order_by("-support", "-score", "pk")
    )
    return pictures.select_related("photographer__user") if member.call.authors_revealed else pictures


def _count(rows: QuerySet[Any]) -> Coalesce:
    return Coalesce(Subquery(rows.order_by().values("picture").annotate(count=Count("pk")).values("count")), 0)


def at_place(member: Membership, place: Place) -> QuerySet[Any]:
    """By score, which holds still: sorted by support, pictures would move under the hand that supports them."""
    return on_board(member, place).order_by("-score", "pk")


def next_proposed(member: Membership, after: Picture | None) -> Picture | None:
    """The proposed picture that follows on the board, going round at the end."""
    proposed = at_place(member, Place.PROPOSED)
    if after is None:
        return proposed.first()
    score = on_board(member).filter(pk=after.pk).values_list("score", flat=True).first() or 0
    later = proposed.filter(Q(score__lt=score) | Q(score=score, pk__gt=after.pk))
    return later.first() or proposed.exclude(pk=after.pk).first()


def last_move(call: Call) -> Move | None:
    return Move.objects.filter(call=call).order_by("pk").last()


def meeting(call: Call) -> Meeting | None:
    return Meeting.objects.filter(call=call).first() if call.stage == Phase.DISCUSSION else None


def threads(picture: Picture) -> list[list[Comment]]:
    """Each is a comment and then its replies. One of which its authors have deleted everything is left out.

    A storyboard is in the discussion of each of its pictures.
    """
    stories = Panel.objects.filter(picture=picture, comment__picture__status=Picture.Status.SUBMITTED).values("comment")
    comments = Comment.objects.filter(Q(picture=picture) | Q(pk__in=stories) | Q(thread__in=stories))
    found: dict[int, list[Comment]] = {}
    for comment in with_panels(comments).select_related("author__user").prefetch_related("mentioned__user", "reports"):
        if comment.thread_id is None or comment.state != Comment.State.DELETED:
            found.setdefault(comment.thread_id or comment.pk, []).append(comment)
    return [thread for thread in found.values() if len(thread) > 1 or thread[0].state != Comment.State.DELETED]


def with_panels(comments: QuerySet[Comment]) -> QuerySet[Comment]:
    """Each with its `shown_panels`: those whose pictures are still in the call."""
    panels = Panel.objects.filter(picture__status=Picture.Status.SUBMITTED).select_related("picture__image")
    return comments.prefetch_related(Prefetch("panels", panels, to_attr="shown_panels"))


def pictures_of(comments: Iterable[Any]) -> list[Picture]:
    """Of comments that `with_panels` gave."""
    return [panel.picture for comment in comments for panel in comment.shown_panels]


def places_of(call: Call, ids: Sequence[UUID]) -> dict[Place, list[UUID]]:
    """These pictures by where they stand, in their order. The first picture's place comes first."""
    stands = dict(Placement.objects.filter(call=call, place__in=[Place.IN, Place.PROPOSED]).values_list("pk", "place"))
    found: dict[Place, list[UUID]] = {}
    for pk in ids:
        found.setdefault(Place(stands.get(pk, Place.OUT)), []).append(pk)
    return found


def reported_comments(call: Call) -> QuerySet[Comment]:
    reported = Report.objects.filter(reporter__call=call).values("comment")
    comments = Comment.objects.filter(pk__in=reported, picture__status=Picture.Status.SUBMITTED)
    return comments.select_related("author__user", "picture__call")
