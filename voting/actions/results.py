from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils import timezone

from curation.actions.bookkeeping import live_group, lock, log
from curation.models import Membership, Phase
from members.notifications import notify
from runtime.live import announce
from runtime.refusals import Refused
from translations import gettext as _
from voting import events
from voting.actions.dealing import enter_latecomers
from voting.actions.locks import lock_round, lock_unpublished_round, set_stage
from voting.models import Entry, Move, Place, Placement, Round, Rule
from voting.notices import users_of
from voting.queries.results import Preview, fingerprint, preview, to_count

TERMS = ["rule", "threshold", "seats", "cap"]


def count(round: Round) -> Preview:
    if not round.is_counted:
        _close_for_good(round)
    enter_latecomers(round)
    return preview(round)


@transaction.atomic
def _close_for_good(round: Round) -> None:
    lock(round.call)
    if lock_round(round).is_open:
        raise Refused(_("Nothing is counted until the round has closed."))
    Round.objects.filter(pk=round.pk).update(is_counted=True)
    announce(live_group(round.call_id))


def publish(curator: Membership, round: Round, previewed: str = "", **terms: Any) -> None:
    """Count, and put the result on the board. `previewed` is the fingerprint of the count that the curator saw."""
    for field, value in terms.items():
        setattr(round, field, value)
    counted = count(round)  # before the transaction, which on SQLite would hold up every other write
    with transaction.atomic():
        lock(curator.call)
        lock_unpublished_round(round)
        if {previewed or counted.fingerprint, counted.fingerprint} != {fingerprint(to_count(round))}:
            raise Refused(_("A picture or a voter has come or gone since this was counted. Check the new outcome."))
        round.published_at, round.is_exhaustive = timezone.now(), counted.is_exhaustive
        round.save(update_fields=[*TERMS, "published_at", "is_exhaustive"])
        entries = _save_result(round, counted)
        _place(round, entries)
        set_stage(curator.call, Phase.DISCUSSION)
        _tell(curator, round, sum(entry.place == Place.IN for entry in entries))


def _save_result(round: Round, counted: Preview) -> list[Entry]:
    stored, entries = {entry.pk: entry for entry in round.entries.all()}, []
    for line, score, reason in counted.lines:
        entries.append(entry := stored[line.entry])
        entry.score, entry.reason = score, reason
    save_entries(entries, "score", "reason")
    return entries


def _place(round: Round, entries: list[Entry]) -> None:
    """The result replaces what was decided earlier about its pictures, but a nomination still waits for its answer."""
    waiting = Placement.objects.filter(call=round.call, place=Place.PROPOSED, is_nominated=True)
    nominated = set(waiting.values_list("picture", flat=True))
    placements = [
        Placement(picture_id=entry.picture_id, call=round.call, place=entry.place, entry=entry) for entry in entries
    ]
    for placement in placements:
        if placement.picture_id in nominated and placement.place == Place.OUT:
            placement.place = Place.PROPOSED
    Placement.objects.bulk_create(
        placements,
        update_conflicts=True,
        unique_fields=["picture"],
        update_fields=["place", "entry", "is_by_hands", "nominator"],
    )
    Move.objects.filter(call=round.call).delete()


def _tell(curator: Membership, round: Round, taken: int) -> None:
    by_score = _("threshold %(threshold)s") % {"threshold": round.shown_threshold}
    terms = [_("counted proportionally") if round.rule == Rule.PHRAGMEN else by_score]
    if round.seats:
        terms.append(_("at most %(seats)d") % {"seats": round.seats})
    if round.cap:
        terms.append(_("at most %(cap)d from one photographer") % {"cap": round.cap})
    words = {"number": round.number, "call": round.call, "taken": taken, "terms": terms}
    log(curator, events.ROUND_PUBLISHED(**words))
    news = events.RESULT_ANNOUNCED(**words)
    notify(users_of(round.call.memberships.active().exclude(pk=curator.pk)), news, round.get_absolute_url())


def save_entries(entries: Iterable[Entry], *fields: str) -> None:
    """An upsert, since `bulk_update` builds a CASE for every row and is ten times slower."""
    Entry.objects.bulk_create(entries, update_conflicts=True, unique_fields=["pk"], update_fields=fields)
