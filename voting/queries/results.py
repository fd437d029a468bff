"""A closed round's count, whether previewed or published."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from django.db.models.functions import Least
from django.utils.translation import gettext as _

from runtime.isolation import Overrun, isolated
from runtime.refusals import Refused
from voting.models import Entry, Round, Rule, Vote
from voting.queries.rounds import all_standing
from voting.records.record import Record
from voting.tally.result import Poll, Reason, decide
from voting.tally.scores import Cap, Totals


class Counted(NamedTuple):
    """What a count reads of an entry. Model instances would take most of its time."""

    entry: int
    key: str  # sorts as its picture's id does, so that a recount follows ties in the same order
    totals: Totals
    dissent: int


@dataclass(frozen=True)
class Preview:
    lines: list[tuple[Counted, float, Reason]]  # best first, with scores and reasons that are not saved yet
    is_exhaustive: bool
    fingerprint: str


def preview(round: Round) -> Preview:
    """Count by the terms that this instance of the round holds."""
    if round.is_open:
        raise Refused(_("Nothing is counted until the round has closed."))
    if round.rule == Rule.PHRAGMEN and not round.counts_heads:
        raise Refused(_("A proportional count needs a yes-or-no round in which every voter was given every picture."))
    entries = to_count(round)
    poll = _poll(round, entries)
    try:
        result = decide(poll) if poll.ballots is None else isolated(decide, poll)  # scores take less than a page
    except Overrun as overrun:
        raise Refused(_("The count failed: %(cause)s. Try counting by score.") % {"cause": overrun}) from None
    scores = {totals: float(round.scale.score(totals)) for totals in set(poll.totals.values())}
    # Equals go by their random ids, since the order of upload would group them by photographer.
    best_first = sorted(entries, key=lambda entry: -scores[entry.totals] if entry.totals.votes else 1)
    lines = [(entry, scores[entry.totals], result.reasons[entry.key]) for entry in best_first]
    return Preview(lines, result.is_exhaustive, fingerprint(entries))


def to_count(round: Round) -> list[Counted]:
    """In the order of their pictures' ids."""
    rows = all_standing(round).order_by("picture").values_list("pk", "vote_count", "points", Least("fans", "critics"))
    return [
        Counted(entry, f"{number:09}", Totals(votes, points), dissent)
        for number, (entry, votes, points, dissent) in enumerate(rows)
    ]


def fingerprint(entries: list[Counted]) -> str:
    """Changes when a picture or a voter has left the round since it was counted."""
    return sha256(repr([(entry.entry, *entry.totals) for entry in entries]).encode()).hexdigest()


def published_entries(round: Round) -> list[Entry]:
    return list(round.entries.counted().best_first().select_related("picture").defer("picture__description"))


def record(round: Round, entries: list[Entry], *, with_ballots: bool) -> Record:
    return Record(
        totals={str(entry.picture_id): entry.totals for entry in entries},
        scale=round.scale,
        threshold=round.threshold if round.rule == Rule.SCORE else None,
        seats=round.seats,
        ballots=_ballots(round, {entry.pk: str(entry.picture_id) for entry in entries}) if with_ballots else None,
    )


def _ballots(round: Round, pictures: dict[int, str]) -> list[dict[str, int]]:
    """Each voter's marks for these entries, without the voter and without the noes."""
    marks: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for voter, entry, value in Vote.objects.filter(entry__round=round).values_list("voter", "entry", "value"):
        if entry in pictures and value is not None:
            marks[voter].update({pictures[entry]: value} if value else {})
    return list(marks.values())


def _poll(round: Round, entries: list[Counted]) -> Poll:
    is_proportional = round.rule == Rule.PHRAGMEN
    return Poll(
        scale=round.scale,
        totals={entry.key: entry.totals for entry in entries},
        dissent={entry.key: entry.dissent for entry in entries},
        threshold=Fraction() if is_proportional else round.scale.read(round.threshold),
        seats=round.seats,
        cap=Cap(round.cap, _photographers(round, entries)) if round.cap else None,
        ballots=_ballots(round, {entry.entry: entry.key for entry in entries}) if is_proportional else None,
    )


def _photographers(round: Round, entries: list[Counted]) -> dict[str, int]:
    photographers = dict(round.entries.values_list("pk", "picture__photographer"))
    return {entry.key: photographers[entry.entry] for entry in entries}
