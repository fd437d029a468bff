from datetime import datetime

from django.db import transaction
from django.db.models import Case, Count, F, FloatField, When
from django.db.models.functions import Abs, Cast, Sqrt

from curation.models import Call
from members.notifications import notify
from runtime.jobs import durable
from voting import events
from voting.models import Reminder, Round
from voting.notices import tell_of_votes_left, users_of
from voting.queries.rounds import all_standing, unfinished_voters, voters
from voting.tally import needs, policy
from voting.tally.scores import Totals


@durable("voting.aim_queue")
def aim_queue(round_id: int) -> None:
    """Move the queue's aim to where the cut now lies. Until this has run, the queue deals by the last aim."""
    unpublished = Round.objects.filter(pk=round_id, published_at=None)
    if (round := unpublished.first()) is None:
        return
    cells = all_standing(round).values_list("vote_count", "points").annotate(pictures=Count("pk"))
    census = {Totals(votes, points): pictures for votes, points, pictures in cells.order_by("vote_count", "points")}
    seats, threshold = round.seats or round.call.deck_size, float(round.scale.read(round.threshold))
    cut = policy.find_cut(census, round.scale, seats)
    in_doubt = needs.places_in_doubt(census, round.scale, voters(round).count(), seats, threshold)
    with transaction.atomic():  # only now, since every vote waits for this lock
        if round := unpublished.select_for_update(no_key=True).first():
            unpublished.update(cut=cut, places_in_doubt=in_doubt)
            if cut != round.cut:
                round.cut = cut
                rank_again(round)


def rank_again(round: Round) -> None:
    """`policy.rank`, as one statement. It gives the very same floats, or equals would no longer take turns."""
    scale, votes, span = round.scale, F("vote_count"), round.scale.highest - round.scale.lowest
    score = Cast(F("points") - scale.lowest * votes + span, FloatField()) / (span * (votes + 2))
    doubt = (Abs(score - round.cut) + policy.MARGIN) * Sqrt(Cast(votes + 3, FloatField()))
    shortfall = When(vote_count__lt=round.minimum_votes, then=votes - round.minimum_votes)
    round.entries.update(rank=Case(shortfall, default=doubt, output_field=FloatField()))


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
