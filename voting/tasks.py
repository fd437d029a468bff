from datetime import datetime

from django.db import transaction
from django.db.models import Case, Count, F, When

from curation.models import Call
from members.notifications import notify
from runtime.jobs import durable
from voting import events
from voting.models import Reminder, Round
from voting.notices import tell_of_votes_left, users_of
from voting.queries.rounds import unfinished_voters
from voting.tally import policy
from voting.tally.scores import Totals


@durable("voting.aim_queue")
@transaction.atomic
def aim_queue(round_id: int) -> None:
    """Move the queue's aim to where the cut now lies. Until this has run, the queue deals by the last aim."""
    round = Round.objects.select_for_update(no_key=True).filter(pk=round_id, published_at=None).first()
    if round is None:
        return
    cells = round.entries.standing().values_list("vote_count", "points").annotate(pictures=Count("pk"))
    census = {Totals(votes, points): pictures for votes, points, pictures in cells}
    cut = policy.find_cut(census, round.scale, round.seats or round.call.deck_size)
    if cut != round.cut:
        round.cut = cut
        round.save(update_fields=["cut"])
        rank_again(round)


def rank_again(round: Round) -> None:
    """Pictures with the same totals have the same rank, so there are few to work out however many pictures."""
    cells = map(Totals._make, round.entries.values_list("vote_count", "points").distinct())
    ranks = [When(vote_count=cell.votes, points=cell.points, then=float(round.rank(cell))) for cell in cells]
    round.entries.update(rank=Case(*ranks, default=F("rank")))


@durable("voting.remind_members")
@transaction.atomic
def remind_members(call_id: int, deadline: str) -> None:
    call = Call.objects.filter(pk=call_id, deadline=datetime.fromisoformat(deadline)).first()
    if call and call.takes_pictures and _is_first_reminder(call, call.deadline):
        words = {"call": call, "when": call.deadline}
        notify(users_of(call.memberships.active()), events.DEADLINE_NEAR(**words), call.get_absolute_url())


@durable("voting.remind_voters")
def remind_voters(round_id: int, closes_at: str) -> None:
    round = Round.objects.filter(pk=round_id, closes_at=datetime.fromisoformat(closes_at)).first()
    if round is None or not round.is_open:
        return
    late = unfinished_voters(round)  # before the transaction, since it reads every vote
    with transaction.atomic():
        if _is_first_reminder(round.call, round.closes_at):
            tell_of_votes_left(round, late)


def _is_first_reminder(call: Call, deadline: datetime) -> bool:
    return Reminder.objects.get_or_create(call=call, deadline=deadline)[1]
