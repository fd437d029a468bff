"""Dealing pictures from a round's queue. What that costs does not depend on the size of the call."""

import time
from collections.abc import Collection
from datetime import timedelta
from random import random
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from curation.models import Membership, Picture
from runtime.compiled import compiled_query, compiled_write
from runtime.jobs import durable
from runtime.refusals import Refused
from voting.actions.locks import lock_round, require_open
from voting.models import Entry, Round, Vote
from voting.queries.rounds import Progress, candidates, own_votes, progress
from voting.tally import policy
from voting.tally.scores import Totals


def deal(
    round: Round, voter: Membership, holding: Collection[UUID] = (), how_many: int = policy.BATCH
) -> tuple[list[UUID], Progress]:
    """The voter's next pictures, beyond those that their page is holding, and how far they have come.

    It does without the round's lock, for which every other voter would wait.
    """
    require_open(round)
    if not (so_far := progress(round, voter)):
        raise not_a_voter()
    fresh = _fresh(round, voter, holding, how_many)
    if len(fresh) < how_many and enter_latecomers(round):
        fresh = _fresh(round, voter, holding, how_many)
    # Skipped pictures come back as the last of the voter's share.
    room = max(so_far.total - so_far.done - so_far.skipped - len(holding), 0)
    skipped = _skipped(round, voter, holding, how_many) if so_far.skipped and len(fresh[:room]) < how_many else []
    if batch := [*fresh[:room], *skipped, *fresh[room:]][:how_many]:
        with transaction.atomic():
            _send_to_the_back(round=round.pk, pictures=batch, now=time.time())
    return batch, so_far


def spare_pictures(round: Round, voter: Membership, holding: Collection[UUID], how_many: int) -> list[UUID]:
    """For a page to fall back on. Most are never shown, so they keep their turn in the queue."""
    return _fresh(round, voter, holding, how_many) if round.is_open else []


def not_a_voter() -> Refused:
    return Refused(_("You are not among this round's voters."))


def _fresh(round: Round, voter: Membership, holding: Collection[UUID], how_many: int) -> list[UUID]:
    return _head_of_queue(how_many, round=round.pk, voter=voter.pk, holding=list(holding))


@compiled_query
def _head_of_queue(length: int, *, round: int, voter: int, holding: list[UUID]) -> QuerySet[Entry, UUID]:
    # The database walks the queue's index, and stops after a few rows.
    votable = Picture.objects.submitted().filter(pk=OuterRef("picture")).exclude(photographer=voter)
    judged = Vote.objects.filter(voter=voter, entry=OuterRef("pk"))
    entries = Entry.objects.filter(Exists(votable), ~Exists(judged), round=round).exclude(picture__in=holding)
    return entries.order_by("rank", "dealt_at", "pk").values_list("picture", flat=True)[:length]


def _skipped(round: Round, voter: Membership, holding: Collection[UUID], how_many: int) -> list[UUID]:
    skips = own_votes(round, voter).filter(value=None).exclude(entry__picture__in=holding)
    return list(skips.order_by("cast_at").values_list("entry__picture", flat=True)[:how_many])


@compiled_write
def _send_to_the_back(*, round: int, pictures: list[UUID], now: float) -> None:
    # Waiting for a row that a vote holds could end in a deadlock, and its turn among equals matters little.
    free = Entry.objects.select_for_update(skip_locked=True, no_key=True).filter(round=round, picture__in=pictures)
    Entry.objects.filter(pk__in=free).update(dealt_at=now)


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
