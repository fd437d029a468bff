"""A closed round's outcome, kept in the cache so that only the first look at a large one has to count or read it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import cast

import numpy as np
from django.core.cache import cache
from django.db.models import Count, Sum
from numpy.typing import NDArray
from redis import RedisError

from curation.models import Membership
from voting.actions.results import TERMS, count
from voting.models import Entry, Round
from voting.queries.board import pictures_away, pictures_in
from voting.tally.result import Reason

KEPT_SECONDS = 3600
REASONS = list(Reason)
# Arrays, since even tuples of 20,000 entries take longer to fetch from the cache than their page takes to draw.
LINE = np.dtype([("entry", "i8"), ("score", "f8"), ("reason", "u1"), ("votes", "i4")])

Lines = NDArray[np.void]


@dataclass(frozen=True)
class Outcome:
    lines: Lines  # best first
    is_exhaustive: bool
    fingerprint: str = ""


def previewed(round: Round) -> Outcome:
    """By the terms that this instance of the round holds. Publishing never trusts it, and counts again.

    The cap is left out: what it holds back, under one term and another, shows which pictures share a photographer.
    """
    round = copy(round)
    round.cap = None
    depends_on = [
        [getattr(round, term) for term in TERMS],
        round.entries.aggregate(Count("pk"), Sum("vote_count"), Sum("points")),
        round.call.pictures.count(),
        set(pictures_away(round.call).values_list("pk", flat=True)),
    ]
    return _remembered(round, depends_on, _count)


def published(round: Round) -> Outcome:
    return _remembered(round, [round.published_at, round.entries.count()], _read)


def having(lines: Lines, *reasons: Reason) -> NDArray[np.bool_]:
    return np.isin(lines["reason"], [REASONS.index(reason) for reason in reasons])


def own(round: Round, lines: Lines, member: Membership) -> Lines:
    entries = round.entries.filter(picture__in=member.pictures.all()).values_list("pk", flat=True)
    return lines[np.isin(lines["entry"], list(entries))]


def unseated(round: Round, lines: Lines) -> int:
    """How many pictures are in the deck now, and would not be if this outcome were published."""
    seated = round.entries.filter(picture__in=pictures_in(round.call)).values_list("pk", flat=True)
    return int((np.isin(lines["entry"], list(seated)) & ~having(lines, Reason.EARNED)).sum())


def entries_of(round: Round, lines: Iterable[np.void]) -> list[Entry]:
    """With the lines' scores and reasons, which in a preview are not saved yet."""
    wanted = {int(line["entry"]): line for line in lines}
    entries = round.entries.select_related("picture__image").defer("picture__description").in_bulk(wanted)
    for pk, entry in entries.items():
        entry.score, entry.reason = float(wanted[pk]["score"]), REASONS[wanted[pk]["reason"]]
    return [entries[pk] for pk in wanted if pk in entries]


def _count(round: Round) -> Outcome:
    counted = count(round)
    rows = ((e.entry, score, reason, e.totals.votes) for e, score, reason in counted.lines)
    return Outcome(_lines(rows), counted.is_exhaustive, counted.fingerprint)


def _read(round: Round) -> Outcome:
    best_first = round.entries.counted().best_first()
    rows = best_first.values_list("pk", "score", "reason", "vote_count")
    return Outcome(_lines(rows), round.is_exhaustive)


def _lines(rows: Iterable[tuple[int, float, str, int]]) -> Lines:
    codes = {reason.value: code for code, reason in enumerate(REASONS)}
    return np.array([(entry, score, codes[reason], votes) for entry, score, reason, votes in rows], LINE)


def _remembered(round: Round, depends_on: object, work: Callable[[Round], Outcome]) -> Outcome:
    """One outcome a round, so that trying many terms does not fill the cache."""
    key = f"outcome:{round.pk}:{round.opened_at.timestamp()}"
    with suppress(RedisError):
        if (kept := cache.get(key)) and kept[0] == depends_on:
            return cast(Outcome, kept[1])
    outcome = work(round)
    with suppress(RedisError):
        cache.set(key, (depends_on, outcome), KEPT_SECONDS)
    return outcome
