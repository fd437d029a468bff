from collections import Counter
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Decimal
from math import ceil
from typing import Any, cast
from uuid import UUID
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from curation.models import Call, Membership, Picture, Role
from curation.models.pictures import PictureQuerySet
from voting.models import Entry, Jury, Place, Placement, Pool, Round, Vote, reasons_for
from voting.queries.board import pictures_away, pictures_in

VOTES_AN_HOUR = 300
VOTES_A_PICTURE = 6  # enough, when they are spent near the cut
STRIP = 8  # frames
MANY_VOTES = 20_000
USUAL_LENGTH = timedelta(days=7)


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    yeses: int
    skipped: int

    @property
    def is_complete(self) -> bool:
        return self.done >= self.total


@dataclass(frozen=True)
class Turnout:
    """All that curators learn while a round is open."""

    voters: int
    started: int
    finished: int
    votes: int
    pictures: int
    covered: int


@dataclass(frozen=True)
class Suggestion:
    round: Round  # unsaved
    pictures: int
    voters: int


def unpublished_round(call: Call) -> Round | None:
    """The round that is open, or closed and waiting for its curator."""
    return call.rounds.filter(published_at=None).first()


def open_round(call: Call) -> Round | None:
    round = unpublished_round(call)
    return round if round and round.is_open else None


def candidates(round: Round) -> PictureQuerySet:
    """The pictures that belong in an unpublished round. The board rests meanwhile, so its pool holds still."""
    pictures = Picture.objects.submitted().filter(submitted_at__lte=round.closes_at)
    if round.pool == Pool.BEST and round.source_id:
        return pictures.filter(
            pk__in=_best(round, round.source_id)
        )  # told the call too, SQLite would read all its pictures
    pictures = pictures.filter(call_id=round.call_id)
    return pictures.exclude(placement__place=Place.IN) if round.pool == Pool.REST else pictures


def _best(round: Round, source_id: int) -> QuerySet[Entry, Any]:
    """What the earlier round left in or proposed, less what the board has taken out since, and with what it added."""
    good, earlier = reasons_for(Place.IN, Place.PROPOSED), Entry.objects.filter(round_id=source_id)
    board = Placement.objects.filter(call_id=round.call_id)
    taken_out = Placement.objects.filter(picture=OuterRef("picture"), place=Place.OUT, entry__reason__in=good)
    kept = earlier.filter(~Exists(taken_out), reason__in=good)
    taken_in = board.filter(Exists(earlier.filter(picture=OuterRef("picture"))), place=Place.IN)
    entered = Entry.objects.filter(round_id=round.pk or 0)  # by a release that chose otherwise
    others = [taken_in, board.filter(place=Place.PROPOSED), entered]
    return kept.values("picture").union(*(rows.values("picture") for rows in others), all=True)


def voters(round: Round) -> QuerySet[Membership]:
    members = Membership.objects.active().filter(call_id=round.call_id)
    if round.excludes_newcomers:
        members = members.filter(joined_at__lte=round.opened_at)
    if round.jury == Jury.CURATORS:
        return members.filter(role__gte=Role.CURATOR)
    if round.jury == Jury.PHOTOGRAPHERS:
        return members.filter(Exists(Picture.objects.filter(photographer=OuterRef("pk"))))
    return members


def is_voter(round: Round, member: Membership) -> bool:
    return voters(round).filter(pk=member.pk).exists()


def own_votes(round: Round, voter: Membership) -> QuerySet[Vote]:
    """Skips included."""
    # A look-up for each vote: given a join, PostgreSQL reads every entry of the round instead.
    its_round = Subquery(Entry.objects.standing().filter(pk=OuterRef("entry")).values("round"))
    return voter.votes.alias(its_round=its_round).filter(its_round=round.pk)


def own_verdicts(round: Round, voter: Membership, pictures: list[UUID]) -> dict[str, int | str]:
    votes = voter.votes.filter(entry__in=round.entries.standing().filter(picture__in=pictures))
    marks = votes.values_list("entry__picture", "value")
    return {str(picture): "skip" if mark is None else mark for picture, mark in marks}


def own_favourites(round: Round, voter: Membership) -> list[Picture]:
    """A few of the latest, to decorate the round's page with."""
    votes = own_votes(round, voter).filter(value=round.scale.highest).select_related("entry__picture__image")
    return [vote.entry.picture for vote in votes.order_by("-cast_at")[:STRIP]]


def progress(round: Round, member: Membership) -> Progress | None:
    if not is_voter(round, member):
        return None
    own = own_votes(round, member).aggregate(
        done=Count("value"), yeses=Count("pk", filter=Q(value=1)), skipped=Count("pk", filter=Q(value=None))
    )
    # The slice stops the count at the voter's share, however large the call.
    total = candidates(round).exclude(photographer=member).values("pk")[: round.votes_each].count()
    return Progress(own["done"], max(total, own["done"]), 0 if round.has_stars else own["yeses"], own["skipped"])


def shares(round: Round) -> dict[int, tuple[int, int]]:
    """By id, for each voter who has anything to vote on: how many votes they have cast, and how many are asked."""
    own = Counter(candidates(round).values_list("photographer", flat=True))
    # Voter by voter, as their index has them. Gathered entry by entry, the votes would all have to be sorted.
    votes = Vote.objects.filter(voter__in=voters(round)).values_list("voter")
    done = dict(votes.annotate(count=Count("value", filter=Q(entry__in=round.entries.standing()))))
    pictures = own.total()
    return {
        voter: (done.get(voter, 0), min(round.votes_each or pictures, pictures - own[voter]))
        for voter in voters(round).values_list("pk", flat=True)
        if own[voter] < pictures
    }


def unfinished_voters(round: Round) -> QuerySet[Membership]:
    return Membership.objects.filter(pk__in=[voter for voter, (done, asked) in shares(round).items() if done < asked])


def turnout(round: Round) -> Turnout:
    """It reads every vote, so that of a very large round is counted only once a minute."""
    key = f"turnout:{round.pk}:{round.opened_at.timestamp()}"
    if (counted := cache.get(key)) is None and (counted := _count_turnout(round)).votes > MANY_VOTES:
        cache.set(key, counted, 60)
    return cast(Turnout, counted)


def _count_turnout(round: Round) -> Turnout:
    jury = shares(round).values()
    return Turnout(
        voters=len(jury),
        started=sum(done > 0 for done, _asked in jury),
        finished=sum(done >= asked for done, asked in jury),
        # Of every entry, or disqualifying a picture would show its count.
        votes=round.entries.aggregate(votes=Sum("vote_count", default=0))["votes"],
        pictures=candidates(round).count(),
        covered=round.entries.standing().filter(vote_count__gte=round.minimum_votes).count(),
    )


def suggest_round(call: Call) -> Round:
    return suggestion(call).round


def suggestion(call: Call) -> Suggestion:
    """A round that suits the call as it stands."""
    last = call.rounds.last()
    zone = ZoneInfo(call.time_zone)
    closes_at = datetime.combine(timezone.localdate(timezone=zone) + USUAL_LENGTH, time(23, 59), zone)
    round = Round(call=call, number=last.number + 1 if last else 1, closes_at=closes_at, threshold=Decimal(50))
    # Without an earlier round, whatever is in came from the edition that the call began with.
    if (last or pictures_in(call).exists()) and _has_new_pictures(call):
        round.pool = Pool.REST
    elif last and candidates(Round(call=call, closes_at=closes_at, pool=Pool.BEST, source=last)).exists():
        round.pool, round.source = Pool.BEST, last
    pictures, jury = candidates(round).count(), voters(round).count()
    round.votes_each = fair_share(pictures, jury)
    return Suggestion(round, pictures, jury)


def _has_new_pictures(call: Call) -> bool:
    """Any that no round has had. Mostly the first had them all, which counting shows far sooner than searching."""
    pictures, entries = call.pictures.submitted(), Entry.objects.filter(round=call.rounds.first())
    if entries.count() - entries.filter(picture__in=pictures_away(call)).count() == pictures.count():
        return False
    return pictures.filter(entries=None).exists()


def fair_share(pictures: int, voters: int) -> int | None:
    """Everything if that takes an hour or less; otherwise what the count needs, between one hour and three."""
    needed = 50 * ceil(pictures * VOTES_A_PICTURE / max(voters, 1) / 50)
    share = min(max(needed, VOTES_AN_HOUR), 3 * VOTES_AN_HOUR)
    return share if share < pictures else None
