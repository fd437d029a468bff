from collections import Counter
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Decimal
from math import ceil
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, IntegerField, OuterRef, QuerySet, Subquery, Sum
from django.utils import timezone

from curation.models import Call, Membership, Picture, Role
from curation.models.pictures import PictureQuerySet
from runtime.compiled import compiled_query
from voting.models import Entry, Jury, Place, Placement, Pool, Round, Vote, reasons_for
from voting.models.rounds import Setup
from voting.queries.board import pictures_away, pictures_in
from voting.tally import needs

VOTES_AN_HOUR = 300
STRIP = 8  # frames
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
    needed: int
    pictures: int
    covered: int


@dataclass(frozen=True)
class Suggestion:
    round: Round  # unsaved
    pictures: int
    voters: int
    needed: int  # votes in all


def unpublished_round(call: Call) -> Round | None:
    """The round that is open, or closed and waiting for its curator."""
    return call.rounds.filter(published_at=None).first()


def open_round(call: Call) -> Round | None:
    round = unpublished_round(call)
    return round if round and round.is_open else None


def candidates(round: Round | Setup) -> PictureQuerySet:
    """The pictures that belong in an unpublished round. The board rests meanwhile, so its pool holds still."""
    pictures = Picture.objects.submitted().filter(submitted_at__lte=round.closes_at)
    if round.pool == Pool.BEST and round.source_id:
        return pictures.filter(
            pk__in=_best(round, round.source_id)
        )  # told the call too, SQLite would read all its pictures
    pictures = pictures.filter(call_id=round.call_id)
    return pictures.exclude(placement__place=Place.IN) if round.pool == Pool.REST else pictures


def _best(round: Round | Setup, source_id: int) -> QuerySet[Entry, Any]:
    """What the earlier round left in or proposed, less what the board has taken out since, and with what it added."""
    good, earlier = reasons_for(Place.IN, Place.PROPOSED), Entry.objects.filter(round_id=source_id)
    board = Placement.objects.filter(call_id=round.call_id)
    taken_out = Placement.objects.filter(picture=OuterRef("picture"), place=Place.OUT, entry__reason__in=good)
    kept = earlier.filter(~Exists(taken_out), reason__in=good)
    taken_in = board.filter(Exists(earlier.filter(picture=OuterRef("picture"))), place=Place.IN)
    entered = Entry.objects.filter(round_id=round.pk or 0)  # by a release that chose otherwise
    others = [taken_in, board.filter(place=Place.PROPOSED), entered]
    return kept.values("picture").union(*(rows.values("picture") for rows in others), all=True)


def all_standing(round: Round) -> QuerySet[Entry]:
    """To read them all, this is far quicker than `standing`, which looks up each one's picture."""
    return round.entries.exclude(picture__in=pictures_away(round.call_id))


def voters(round: Round | Setup) -> QuerySet[Membership]:
    members = Membership.objects.active().filter(call_id=round.call_id)
    if round.excludes_newcomers:
        members = members.filter(joined_at__lte=round.opened_at)
    if round.jury == Jury.CURATORS:
        return members.filter(role__gte=Role.CURATOR)
    if round.jury == Jury.PHOTOGRAPHERS:
        return members.filter(Exists(Picture.objects.filter(photographer=OuterRef("pk"))))
    return members


def is_voter(round: Round, member: Membership) -> bool:
    return bool(_as_voter(round.setup, member=member.pk))


@compiled_query
def _as_voter(round: Setup, *, member: int) -> QuerySet[Membership, int]:
    return voters(round).filter(pk=member).values_list("pk", flat=True)


def own_votes(round: Round, voter: Membership) -> QuerySet[Vote]:
    """Skips included."""
    return _standing_votes(round.pk, round.call_id, voter.pk)


def _standing_votes(round_id: int, call_id: int, voter_id: int) -> QuerySet[Vote]:
    # A look-up for each vote: given a join, PostgreSQL reads every entry of the round instead.
    its_round = Subquery(Entry.objects.filter(pk=OuterRef("entry")).values("round"))
    away = Entry.objects.filter(picture__in=pictures_away(call_id))
    return Vote.objects.alias(its_round=its_round).filter(voter=voter_id, its_round=round_id).exclude(entry__in=away)


def own_verdicts(round: Round, voter: Membership, pictures: list[UUID]) -> dict[str, int | str]:
    votes = voter.votes.filter(entry__in=round.entries.standing().filter(picture__in=pictures))
    marks = votes.values_list("entry__picture", "value")
    return {str(picture): "skip" if mark is None else mark for picture, mark in marks}


def own_favourites(round: Round, voter: Membership) -> list[Picture]:
    """A few of the latest, to decorate the round's page with."""
    votes = own_votes(round, voter).filter(value=round.scale.highest).select_related("entry__picture__image")
    return [vote.entry.picture for vote in votes.order_by("-cast_at")[:STRIP]]


def progress(round: Round, member: Membership) -> Progress | None:
    """None for somebody who is no voter."""
    for total in _share_of(round.setup, member=member.pk):
        marks = Counter(dict(_own_marks(round=round.pk, call=round.call_id, voter=member.pk)))
        skipped = marks.pop(None, 0)
        return Progress(marks.total(), max(total, marks.total()), 0 if round.has_stars else marks[1], skipped)
    return None


class RowCount(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


@compiled_query
def _share_of(round: Setup, *, member: int) -> QuerySet[Membership, int]:
    # The slice stops the count at the voter's share, however large the call.
    share = candidates(round).exclude(photographer=member).values("pk")[: round.votes_each]
    return voters(round).filter(pk=member).values_list(RowCount(share), flat=True)


@compiled_query
def _own_marks(*, round: int, call: int, voter: int) -> QuerySet[Vote, tuple[int | None, int]]:
    return _standing_votes(round, call, voter).values_list("value").annotate(Count("pk"))


def shares(round: Round) -> dict[int, tuple[int, int]]:
    """By id, for each voter who has anything to vote on: how many votes they have cast, and how many are asked."""
    own = Counter(dict(candidates(round).values_list("photographer").annotate(Count("pk"))))
    away = Vote.objects.filter(entry__in=round.entries.filter(picture__in=pictures_away(round.call_id)))
    done = Counter(dict(round.ballots.values_list("voter", "votes")))
    done.subtract(dict(away.values_list("voter").annotate(Count("value"))))
    pictures = own.total()
    return {
        voter: (done[voter], min(round.votes_each or pictures, pictures - own[voter]))
        for voter in voters(round).values_list("pk", flat=True)
        if own[voter] < pictures
    }


def unfinished_voters(round: Round) -> QuerySet[Membership]:
    return Membership.objects.filter(pk__in=[voter for voter, (done, asked) in shares(round).items() if done < asked])


def turnout(round: Round) -> Turnout:
    jury, pictures = shares(round).values(), candidates(round).count()
    return Turnout(
        voters=len(jury),
        started=sum(done > 0 for done, _asked in jury),
        finished=sum(done >= asked for done, asked in jury),
        # Of every entry, or disqualifying a picture would show its count.
        votes=round.entries.aggregate(votes=Sum("vote_count", default=0))["votes"],
        needed=votes_needed(round, pictures, len(jury)),
        pictures=pictures,
        covered=all_standing(round).filter(vote_count__gte=round.minimum_votes).count(),
    )


def votes_needed(round: Round, pictures: int, voters_in_all: int) -> int:
    """To two digits, and never more than its voters could cast."""
    possible = pictures * voters_in_all - candidates(round).filter(photographer__in=voters(round)).count()
    needed = needs.votes_needed(pictures, voters_in_all, round.seats or round.call.deck_size)
    return min(int(float(f"{needed:.2g}")), possible)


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
    needed = votes_needed(round, pictures, jury)
    round.votes_each = fair_share(pictures, jury, needed)
    return Suggestion(round, pictures, jury, needed)


def _has_new_pictures(call: Call) -> bool:
    """Any that no round has had. Mostly the first had them all, which counting shows far sooner than searching."""
    pictures, entries = call.pictures.submitted(), Entry.objects.filter(round=call.rounds.first())
    if entries.count() - entries.filter(picture__in=pictures_away(call)).count() == pictures.count():
        return False
    return pictures.filter(entries=None).exists()


def fair_share(pictures: int, voters: int, needed: int) -> int | None:
    """Everything if that takes an hour or less; otherwise what the count needs, between one hour and three."""
    share = min(max(50 * ceil(needed / max(voters, 1) / 50), VOTES_AN_HOUR), 3 * VOTES_AN_HOUR)
    return share if share < pictures else None
