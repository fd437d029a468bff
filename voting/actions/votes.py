"""Dealing pictures and recording verdicts. What these cost does not depend on the size of the call."""

import time
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from random import random
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.models import Membership, Picture
from runtime.jobs import durable
from runtime.refusals import Refused
from voting import tasks
from voting.actions.locks import lock_open_round, lock_round, require_open
from voting.models import Entry, Round, Vote
from voting.queries.rounds import Progress, candidates, is_voter, own_votes, progress, unpublished_round
from voting.tally import policy
from voting.tally.scores import Totals

Verdict = int | Literal["skip", "undo"]


@transaction.atomic
def cast_votes(
    round: Round, voter: Membership, verdicts: Mapping[UUID, Verdict], times: Mapping[UUID, datetime] | None = None
) -> dict[UUID, str]:
    """Record verdicts in place of earlier ones, so twice is harmless. Returns the reason for each one not taken.

    `times` says when each was given, which on a device without a connection may be long ago.
    """
    round = lock_open_round(round)
    if not is_voter(round, voter):
        raise _not_a_voter()
    entries = _entries(round, verdicts)
    if len(entries) < len(verdicts) and enter_latecomers(round):
        entries = _entries(round, verdicts)
    faults = {picture: _fault(round, voter, entries.get(picture), verdict) for picture, verdict in verdicts.items()}
    accepted = {entries[picture]: verdict for picture, verdict in verdicts.items() if not faults[picture]}
    if accepted:
        for entry in _record(round, voter, accepted, times):
            faults[entry.picture_id] = _("You have voted on that picture again since, and the later vote stands.")
        _count_towards_aim(round, len(accepted))
    return {picture: fault for picture, fault in faults.items() if fault}


def _not_a_voter() -> Refused:
    return Refused(_("You are not among this round's voters."))


def _entries(round: Round, pictures: Iterable[UUID]) -> dict[UUID, Entry]:
    entries = round.entries.standing().filter(picture__in=list(pictures)).select_related("picture")
    return {entry.picture_id: entry for entry in entries}


def _fault(round: Round, voter: Membership, entry: Entry | None, verdict: Verdict) -> str:
    if entry is None:
        return _("That picture is no longer in this round, so your vote on it was not needed.")
    if entry.picture.photographer_id == voter.pk:
        return _("Nobody votes on their own pictures.")
    if verdict not in ("skip", "undo", *range(round.scale.lowest, round.scale.highest + 1)):
        return _("Give one to five stars.") if round.has_stars else _("Vote yes or no.")
    return ""


def _record(
    round: Round, voter: Membership, verdicts: Mapping[Entry, Verdict], times: Mapping[UUID, datetime] | None = None
) -> list[Entry]:
    """Returns the entries on which the voter has said something else since."""
    stored = {vote.entry_id: vote for vote in voter.votes.filter(entry__in=list(verdicts)).exclude(value=None)}
    votes, undone, overtaken, now = [], [], [], timezone.now()
    for entry, verdict in verdicts.items():
        vote, cast_at = stored.get(entry.pk), min((times or {}).get(entry.picture_id, now), now)
        old, new = vote.value if vote else None, None if isinstance(verdict, str) else int(verdict)
        if verdict == "skip" and old is not None:  # from a tab that is behind: the vote stands
            continue
        if vote and cast_at < min(vote.cast_at, now):
            if new != old:
                overtaken.append(entry)
            continue
        entry.vote_count += (new is not None) - (old is not None)
        entry.points += (new or 0) - (old or 0)
        entry.rank = round.rank(entry.totals)
        if verdict == "undo":
            undone.append(entry)
        else:
            votes.append(Vote(entry=entry, voter=voter, value=new, cast_at=cast_at))
    if undone:
        voter.votes.filter(entry__in=undone).delete()
    Vote.objects.bulk_create(
        votes, update_conflicts=True, unique_fields=["voter", "entry"], update_fields=["value", "cast_at"]
    )
    save_entries(verdicts, "vote_count", "points", "rank")
    return overtaken


def save_entries(entries: Iterable[Entry], *fields: str) -> None:
    """An upsert, since `bulk_update` builds a CASE for every row and is ten times slower."""
    Entry.objects.bulk_create(entries, update_conflicts=True, unique_fields=["pk"], update_fields=fields)


def _count_towards_aim(round: Round, votes: int) -> None:
    is_due, since = divmod(round.votes_since_aim + votes, policy.VOTES_BETWEEN_AIMS)
    Round.objects.filter(pk=round.pk).update(votes_since_aim=since)
    if is_due:
        tasks.aim_queue.enqueue(round.pk)


def deal(
    round: Round, voter: Membership, holding: Collection[UUID] = (), how_many: int = policy.BATCH
) -> tuple[list[Picture], Progress]:
    """The voter's next pictures, beyond those that their page is holding, and how far they have come.

    It does without the round's lock, for which every other voter would wait.
    """
    require_open(round)
    if not (so_far := progress(round, voter)):
        raise _not_a_voter()
    fresh = _fresh(round, voter, holding, how_many)
    if len(fresh) < how_many and enter_latecomers(round):
        fresh = _fresh(round, voter, holding, how_many)
    # Skipped pictures come back as the last of the voter's share.
    room = max(so_far.total - so_far.done - so_far.skipped - len(holding), 0)
    skipped = _skipped(round, voter, holding, how_many) if so_far.skipped else []
    batch = [*fresh[:room], *skipped, *fresh[room:]][:how_many]
    if batch:
        _send_to_the_back(batch)
    return [entry.picture for entry in batch], so_far


def spare_pictures(round: Round, voter: Membership, holding: Collection[UUID], how_many: int) -> list[Picture]:
    """For a page to fall back on. Most are never shown, so they keep their turn in the queue."""
    return [entry.picture for entry in _fresh(round, voter, holding, how_many)] if round.is_open else []


@transaction.atomic
def _send_to_the_back(entries: list[Entry]) -> None:
    # Waiting for a row that a vote holds could end in a deadlock, and its turn among equals matters little.
    free = Entry.objects.select_for_update(skip_locked=True, no_key=True).filter(pk__in=[entry.pk for entry in entries])
    Entry.objects.filter(pk__in=free).update(dealt_at=time.time())


def _fresh(round: Round, voter: Membership, holding: Collection[UUID], how_many: int) -> list[Entry]:
    # The database walks the queue's index, and stops after a few rows.
    votable = Picture.objects.submitted().filter(pk=OuterRef("picture")).exclude(photographer=voter)
    entries = round.entries.filter(Exists(votable), ~Exists(voter.votes.filter(entry=OuterRef("pk"))))
    queue = entries.exclude(picture__in=holding).order_by("rank", "dealt_at")
    return list(queue.prefetch_related("picture__image")[:how_many])


def _skipped(round: Round, voter: Membership, holding: Collection[UUID], how_many: int) -> list[Entry]:
    skips = own_votes(round, voter).filter(value=None).exclude(entry__picture__in=holding)
    return [skip.entry for skip in skips.select_related("entry__picture__image").order_by("cast_at")[:how_many]]


def enter_latecomers(round: Round) -> int:
    """Give an entry to each picture that has arrived or been restored. Curation knows nothing of rounds."""
    waiting = candidates(round).exclude(Exists(round.entries.filter(picture=OuterRef("pk"))))
    if round.published_at or not (pictures := list(waiting.values_list("pk", flat=True))):
        return 0
    rank = round.rank(Totals(0, 0))
    entries = [Entry(round=round, picture_id=picture, rank=rank, dealt_at=random()) for picture in pictures]
    with transaction.atomic():
        return 0 if lock_round(round).published_at else len(Entry.objects.bulk_create(entries, ignore_conflicts=True))


def look_for_latecomers_soon(round: Round) -> None:
    """The search reads every picture, so no page waits for it. A queue that runs dry searches at once."""
    _look_for_latecomers.debounce(timedelta(seconds=5), round.pk)


@durable("voting.look_for_latecomers")
def _look_for_latecomers(round_id: int) -> None:
    if round := Round.objects.filter(pk=round_id).first():
        enter_latecomers(round)


@transaction.atomic
def drop_open_votes(member: Membership) -> None:
    """For somebody who is removed or banned. A closed round stays: two previews of it would differ by their ballot."""
    if (round := unpublished_round(member.call)) and (round := lock_round(round)).is_open:
        _record(round, member, dict.fromkeys(round.entries.filter(votes__voter=member), "undo"))
