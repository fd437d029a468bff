from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from redis import RedisError

from curation.actions.bookkeeping import live_group, lock, log
from curation.models import Call, Membership, Phase, Standing
from members.notifications import notify
from runtime.live import announce
from runtime.refusals import Refused
from voting import events, tasks
from voting.actions.dealing import enter_latecomers
from voting.actions.locks import lock_open_round, lock_round, lock_unpublished_round, require_open, set_stage
from voting.actions.votes import drop_open_votes
from voting.models import Meeting, Placement, Round
from voting.notices import tell_of_votes_left, time_to_remind, users_of
from voting.queries.board import pictures_in
from voting.queries.rounds import candidates, suggest_round, unfinished_voters, unpublished_round, voters

REST_BETWEEN_REMINDERS = 30 * 60  # seconds
EXTRA_TIME = timedelta(days=1)


@transaction.atomic
def open_round(curator: Membership, **setup: Any) -> Round:
    """Open the suggested round, but for the fields that `setup` names."""
    call = lock(curator.call)
    require_no_vote_under_way(call)
    round = suggest_round(call)
    for field, value in setup.items():
        setattr(round, field, value)
    _require_future(round.closes_at)
    if not candidates(round).exists():
        raise Refused(_("There are no pictures to vote on."))
    staying = pictures_in(call).exclude(pk__in=candidates(round)).count()
    round.seats = setup.get("seats", max(call.deck_size - staying, 1))
    round.threshold = setup.get("threshold", Decimal(sum(round.scale.shown_as)) / 2)
    round.save()
    enter_latecomers(round)
    Meeting.objects.filter(call=call).delete()
    set_stage(curator.call, Phase.VOTING)
    _tell_of_opening(curator, round)
    _remind_of_closing(round)
    return round


def _tell_of_opening(curator: Membership, round: Round) -> None:
    words = {"number": round.number, "call": round.call, "when": round.closes_at}
    is_audited = round.is_open_to_audit
    log(curator, (events.ROUND_OPENED_TO_AUDIT if is_audited else events.ROUND_OPENED)(**words))
    news = (events.ROUND_ANNOUNCED_WITH_AUDIT if is_audited else events.ROUND_ANNOUNCED)(**words)
    notify(users_of(voters(round).exclude(pk=curator.pk)), news, round.get_absolute_url())


def require_no_vote_under_way(call: Call) -> None:
    if call.takes_pictures:
        raise Refused(_("The call still takes pictures. Wait for its deadline, or have an organiser close it early."))
    if earlier := unpublished_round(call):
        raise Refused(_("%(round)s is under way. Publish or cancel it first.") % {"round": earlier})


@transaction.atomic
def change_round(
    curator: Membership,
    round: Round,
    *,
    closes_at: datetime,
    votes_each: int | None,
    minimum_votes: int,
    excludes_newcomers: bool,
) -> None:
    """Every vote stands."""
    call = lock(curator.call)
    round = lock_open_round(round)
    _require_future(closes_at)
    if round.votes_each and not votes_each and round.entries.filter(vote_count__gt=0).exists():
        # All of them, but as a number: those who have finished saw only a share. See `counts_heads`.
        votes_each = candidates(round).count()
    round.closes_at, round.votes_each = closes_at, votes_each
    round.minimum_votes, round.excludes_newcomers = minimum_votes, excludes_newcomers
    round.save()
    tasks.rank_again(round)
    words = {"number": round.number, "when": closes_at}
    log(curator, events.ROUND_CHANGED(**words))
    _remind_of_closing(round)
    announce(live_group(call.pk))


@transaction.atomic
def close_round(curator: Membership, round: Round) -> None:
    """Harmless if the clock or another curator was first."""
    lock(curator.call)
    current = lock_round(round)
    if current.is_open:
        enter_latecomers(current)
        current.was_to_close_at, current.closes_at = current.closes_at, timezone.now()
        current.save(update_fields=["was_to_close_at", "closes_at"])
        log(curator, events.ROUND_CLOSED(number=round.number))
        announce(live_group(round.call_id))
    round.closes_at = current.closes_at


@transaction.atomic
def reopen_round(curator: Membership, round: Round) -> Round:
    """Until it was to close, or else for another day. Whoever has seen its totals could vote by them, so not then."""
    call = lock(curator.call)
    round = lock_unpublished_round(round)
    if round.is_counted:
        raise Refused(_("A curator has seen this round's totals, so it stays closed."))
    if not round.is_open:
        now, planned = timezone.now(), round.was_to_close_at
        round.closes_at, round.was_to_close_at = planned if planned and planned > now else now + EXTRA_TIME, None
        round.save(update_fields=["was_to_close_at", "closes_at"])
        for former in call.memberships.exclude(standing=Standing.ACTIVE).filter(votes__entry__round=round).distinct():
            drop_open_votes(former)
        words = {"number": round.number, "when": round.closes_at}
        log(curator, events.ROUND_REOPENED(**words))
        _remind_of_closing(round)
        announce(live_group(call.pk))
    return round


@transaction.atomic
def cancel_round(curator: Membership, round: Round) -> None:
    """Forget the round and its votes, and go back to the board if there was one."""
    call = lock(curator.call)
    lock_unpublished_round(round).delete()
    had_board = Placement.objects.filter(call=call).exists()
    set_stage(curator.call, Phase.DISCUSSION if had_board else Phase.VOTING)
    log(curator, events.ROUND_CANCELLED(number=round.number))


def remind_voters(curator: Membership, round: Round) -> int:
    """Chase those who have not finished, without learning who they are. Returns how many were told."""
    require_open(round)
    key = f"reminded:{round.pk}:{round.opened_at.timestamp()}"
    too_soon = Refused(_("The voters were reminded less than half an hour ago. Give them a little longer."))
    with suppress(RedisError):
        if cache.get(key):
            raise too_soon
    late = unfinished_voters(round).exclude(pk=curator.pk)  # it reads every vote, for which no voter should wait
    if not (told := late.count()):
        raise Refused(_("Every other voter has finished."))
    with transaction.atomic():
        lock(curator.call)
        round = lock_open_round(round)
        with suppress(RedisError):
            if not cache.add(key, True, REST_BETWEEN_REMINDERS):
                raise too_soon
        tell_of_votes_left(round, late)
        log(curator, events.VOTERS_REMINDED(number=round.number))
    return told


def remind_of_deadline(call: Call) -> None:
    """Call this whenever the deadline is set or moved. A reminder of an earlier deadline lapses by itself."""
    if call.takes_pictures:
        tasks.remind_members.schedule(time_to_remind(call.deadline), call.pk, call.deadline.isoformat())


def _remind_of_closing(round: Round) -> None:
    tasks.remind_voters.schedule(time_to_remind(round.closes_at), round.pk, round.closes_at.isoformat())


def _require_future(closes_at: datetime) -> None:
    if closes_at <= timezone.now():
        raise Refused(_("That closing time has passed already. Choose a later one."))
    if closes_at.year > timezone.now().year + 100:  # near the year 9999, other time zones would overflow
        raise Refused(_("That closing time is more than a century away. Check the year."))
