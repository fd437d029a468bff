"""A closed round's count, whether previewed or published."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from runtime.isolation import Overrun, isolated
from runtime.refusals import Refused
from voting.models import Entry, Round, Rule, Vote
from voting.models.rounds import EntryQuerySet
from voting.records.record import Record
from voting.tally.result import Poll, decide
from voting.tally.scores import Cap


@dataclass(frozen=True)
class Preview:
    entries: list[Entry]  # best first, with scores and reasons that are not saved yet
    is_exhaustive: bool
    fingerprint: str


def preview(round: Round) -> Preview:
    """Count by the terms that this instance of the round holds, in another process."""
    if round.is_open:
        raise Refused(_("Nothing is counted until the round has closed."))
    if round.rule == Rule.PHRAGMEN and not round.counts_heads:
        raise Refused(_("A proportional count needs a yes-or-no round in which every voter was given every picture."))
    entries = list(with_pictures(round.entries.standing()))
    try:
        result = isolated(decide, _poll(round, entries))
    except Overrun as overrun:
        raise Refused(_("The count failed: %(cause)s. Try counting by score.") % {"cause": overrun}) from None
    for entry in entries:
        entry.score, entry.reason = float(round.scale.score(entry.totals)), result.reasons[str(entry.picture_id)]
    return Preview(_best_first(entries), result.is_exhaustive, fingerprint(entries))


def fingerprint(entries: list[Entry]) -> str:
    """Changes when a picture or a voter has left the round since it was counted."""
    return sha256(repr(sorted((entry.pk, *entry.totals) for entry in entries)).encode()).hexdigest()


def published_entries(round: Round) -> list[Entry]:
    return _best_first(list(with_pictures(round.entries.counted())))


def record(round: Round, entries: list[Entry], *, with_ballots: bool) -> Record:
    return Record(
        totals={str(entry.picture_id): entry.totals for entry in entries},
        scale=round.scale,
        threshold=round.threshold if round.rule == Rule.SCORE else None,
        seats=round.seats,
        ballots=_ballots(round, entries) if with_ballots else None,
    )


def _ballots(round: Round, entries: list[Entry]) -> list[dict[str, int]]:
    """Each voter's marks for these entries, without the voter and without the noes."""
    pictures = {entry.pk: str(entry.picture_id) for entry in entries}
    marks: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for voter, entry, value in Vote.objects.filter(entry__round=round).values_list("voter", "entry", "value"):
        if entry in pictures and value is not None:
            marks[voter].update({pictures[entry]: value} if value else {})
    return list(marks.values())


def _poll(round: Round, entries: list[Entry]) -> Poll:
    photographers = {str(entry.picture_id): entry.picture.photographer_id for entry in entries}
    return Poll(
        scale=round.scale,
        totals={str(entry.picture_id): entry.totals for entry in entries},
        dissent=_dissent(round, entries),
        threshold=round.scale.read(round.threshold) if round.rule == Rule.SCORE else Fraction(),
        seats=round.seats,
        cap=Cap(round.cap, photographers) if round.cap else None,
        ballots=_ballots(round, entries) if round.rule == Rule.PHRAGMEN else None,
    )


def _dissent(round: Round, entries: list[Entry]) -> dict[str, int]:
    if not round.has_stars:
        return {str(entry.picture_id): min(entry.points, entry.vote_count - entry.points) for entry in entries}
    camps = round.entries.values_list("picture").annotate(
        high=Count("votes", filter=Q(votes__value__gte=4)), low=Count("votes", filter=Q(votes__value__lte=2))
    )
    return {str(picture): min(high, low) for picture, high, low in camps}


def with_pictures(entries: EntryQuerySet) -> EntryQuerySet:
    return entries.select_related("picture__image").defer("picture__description")


def _best_first(entries: list[Entry]) -> list[Entry]:
    """Equals go by their random ids, since the order of upload would group them by photographer."""
    return sorted(entries, key=lambda entry: (not entry.vote_count, -entry.score, entry.picture_id))
