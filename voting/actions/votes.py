"""Recording verdicts. What that costs does not depend on the size of the call."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import F, FilteredRelation, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.models import Membership
from runtime.compiled import compiled_query, compiled_write
from voting import tasks
from voting.actions.dealing import enter_latecomers, not_a_voter
from voting.actions.locks import lock_open_round, lock_round
from voting.models import Ballot, Entry, Round, Vote
from voting.queries.rounds import is_voter, unpublished_round
from voting.tally import policy
from voting.tally.scores import Totals

Verdict = int | Literal["skip", "undo"]


class Standing(NamedTuple):
    """An entry's totals, and what one voter has said of it so far."""

    entry: int
    picture: UUID
    photographer: int
    votes: int
    points: int
    value: int | None
    cast_at: datetime | None


@transaction.atomic
def cast_votes(
    round: Round, voter: Membership, verdicts: Mapping[UUID, Verdict], times: Mapping[UUID, datetime] | None = None
) -> dict[UUID, str]:
    """Record verdicts in place of earlier ones, so twice is harmless. Returns the reason for each one not taken.

    `times` says when each was given, which on a device without a connection may be long ago.
    """
    round, now = lock_open_round(round), timezone.now()
    if not is_voter(round, voter):
        raise not_a_voter()
    standings = _standings(round, voter, verdicts)
    if len(standings) < len(verdicts) and enter_latecomers(round):
        standings = _standings(round, voter, verdicts)
    faults = {}
    for picture, verdict in verdicts.items():
        standing, cast_at = standings.get(picture), min((times or {}).get(picture, now), now)
        if standing is None:
            faults[picture] = _("That picture is no longer in this round, so your vote on it was not needed.")
        elif fault := _fault(round, voter, standing, verdict):
            faults[picture] = fault
        elif verdict == "skip" and standing.value is not None:  # from a tab that is behind: the vote stands
            continue
        elif standing.value is None or cast_at >= min(standing.cast_at or now, now):
            _record(round, voter, standing, verdict, cast_at)
        elif verdict != standing.value:
            faults[picture] = _("You have voted on that picture again since, and the later vote stands.")
    if taken := len(verdicts) - len(faults):
        _count_towards_aim(round, taken)
    return faults


@transaction.atomic
def drop_open_votes(member: Membership) -> None:
    """For somebody who is removed or banned. A closed round stays: two previews of it would differ by their ballot."""
    if (round := unpublished_round(member.call)) and (round := lock_round(round)).is_open:
        for mark in range(round.scale.lowest, round.scale.highest + 1):
            fans, critics = map(int, round.scale.camps(mark))
            less = {"vote_count": 1, "points": mark, "fans": fans, "critics": critics}
            entries = round.entries.filter(votes__voter=member, votes__value=mark)
            entries.update(**{field: F(field) - amount for field, amount in less.items()})
        if member.votes.filter(entry__round=round).delete()[0]:
            round.ballots.filter(voter=member).delete()
            tasks.rank_again(round)


def _standings(round: Round, voter: Membership, pictures: Iterable[UUID]) -> dict[UUID, Standing]:
    rows = _standing_entries(round=round.pk, voter=voter.pk, pictures=list(pictures))
    return {standing.picture: standing for standing in map(Standing._make, rows)}


@compiled_query
def _standing_entries(*, round: int, voter: int, pictures: list[UUID]) -> QuerySet[Entry, tuple[object, ...]]:
    entries = Entry.objects.standing().filter(round=round, picture__in=pictures)
    columns = ["pk", "picture", "picture__photographer", "vote_count", "points", "own__value", "own__cast_at"]
    return entries.annotate(own=FilteredRelation("votes", condition=Q(votes__voter=voter))).values_list(*columns)


def _fault(round: Round, voter: Membership, standing: Standing, verdict: Verdict) -> str:
    if standing.photographer == voter.pk:
        return _("Nobody votes on their own pictures.")
    if verdict not in ("skip", "undo", *range(round.scale.lowest, round.scale.highest + 1)):
        return _("Give one to five stars.") if round.has_stars else _("Vote yes or no.")
    return ""


def _record(round: Round, voter: Membership, standing: Standing, verdict: Verdict, cast_at: datetime) -> None:
    old, new = standing.value, None if isinstance(verdict, str) else int(verdict)
    if verdict == "undo":
        voter.votes.filter(entry=standing.entry).delete()
    else:
        _store_vote(entry=standing.entry, voter=voter.pk, value=new, cast_at=cast_at)
    more = (new is not None) - (old is not None)
    totals = Totals(standing.votes + more, standing.points + (new or 0) - (old or 0))
    fans, critics = (now - before for before, now in zip(round.scale.camps(old), round.scale.camps(new), strict=True))
    _store_totals(entry=standing.entry, **totals._asdict(), rank=round.rank(totals), fans=fans, critics=critics)
    _add_to_ballot(round=round.pk, voter=voter.pk, votes=more)


@compiled_write
def _store_vote(*, entry: int, voter: int, value: int | None, cast_at: datetime) -> None:
    vote = Vote(entry_id=entry, voter_id=voter, value=value, cast_at=cast_at)
    Vote.objects.bulk_create(
        [vote], update_conflicts=True, unique_fields=["voter", "entry"], update_fields=["value", "cast_at"]
    )


@compiled_write
def _store_totals(*, entry: int, votes: int, points: int, rank: float, fans: int, critics: int) -> None:
    camps = {"fans": F("fans") + fans, "critics": F("critics") + critics}
    Entry.objects.filter(pk=entry).update(vote_count=votes, points=points, rank=rank, **camps)


@compiled_write
def _add_to_ballot(*, round: int, voter: int, votes: int) -> None:
    Ballot.objects.bulk_create([Ballot(round_id=round, voter_id=voter)], ignore_conflicts=True)
    Ballot.objects.filter(round=round, voter=voter).update(votes=F("votes") + votes)


def _count_towards_aim(round: Round, votes: int) -> None:
    is_due, since = divmod(round.votes_since_aim + votes, policy.VOTES_BETWEEN_AIMS)
    _store_votes_since_aim(round=round.pk, votes=since)
    if is_due:
        tasks.aim_queue.enqueue(round.pk)


@compiled_write
def _store_votes_since_aim(*, round: int, votes: int) -> None:
    Round.objects.filter(pk=round).update(votes_since_aim=votes)
