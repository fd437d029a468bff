"""The writes that span apps."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.actions import calls, people
from curation.actions.bookkeeping import live_group, lock, log
from curation.models import Call, Joining, Membership, Phase, Role
from decks.access import organises
from decks.actions import publish
from decks.actions.carrying import carry_over
from decks.actions.decks import require_may_open_to_anyone
from decks.checks import Finding
from decks.models import Deck, Edition
from decks.queries import plan_of
from members.models import User
from members.notifications import notify
from photocracy import events
from photocracy.calls import checks
from photocracy.calls.prints import outstanding
from runtime.live import announce
from runtime.refusals import Refused
from voting import actions as voting
from voting.models import Meeting, Place, Placement
from voting.queries import pictures_in


@transaction.atomic
def open_call(user: User, shown_at: datetime | None = None, **settings: Any) -> Membership:
    """`shown_at` is when the person was shown the form, by which the same form is known if it is sent again."""
    if organiser := _opened_already(user, shown_at, settings):
        return organiser
    organiser = calls.open_call(user, **settings)
    voting.remind_of_deadline(organiser.call)
    return organiser


@transaction.atomic
def change_call(organiser: Membership, **settings: Any) -> None:
    call = calls.change_call(organiser, **settings)
    if settings.get("joining") == Joining.ANYONE and (start := plan_of(call).follows):
        require_may_open_to_anyone(start.deck)
    if call.deadline != organiser.call.deadline:
        voting.remind_of_deadline(call)
        words = {"call": call, "when": call.deadline}
        notify(_others(organiser), events.DEADLINE_ANNOUNCED(**words), call.get_absolute_url())


@transaction.atomic
def close_early(organiser: Membership) -> None:
    calls.close_early(organiser)
    news = events.EARLY_CLOSE_ANNOUNCED(call=organiser.call)
    notify(_others(organiser), news, organiser.call.get_absolute_url())


@transaction.atomic
def leave(member: Membership) -> None:
    people.leave(member)
    voting.drop_open_votes(member)


@transaction.atomic
def remove_member(organiser: Membership, member: Membership, *, ban: bool) -> None:
    people.remove(organiser, member, ban=ban)
    voting.drop_open_votes(member)


@transaction.atomic
def open_next_call(user: User, edition: Edition, shown_at: datetime | None = None, **settings: Any) -> Membership:
    """A call that starts with an edition's cards in its deck, and ends in the next edition."""
    if organiser := _opened_already(user, shown_at, settings):
        return organiser
    if settings.get("joining") == Joining.ANYONE:
        require_may_open_to_anyone(edition.deck)
    organiser = open_call(user, **settings)
    carried = carry_over(edition, organiser)
    Placement.objects.bulk_create(Placement(picture=each, call=organiser.call, place=Place.IN) for each in carried)
    words = {"deck": edition.deck, "call": organiser.call, "number": edition.number}
    log(organiser, events.CARDS_CARRIED_OVER(**words))
    news = events.DECK_GROWING(**words)
    notify(_others(organiser), news, organiser.call.get_absolute_url())
    return organiser


@transaction.atomic
def begin_printing(organiser: Membership, print_size: str) -> None:
    call = lock(organiser.call)
    _refuse_for(checks.unsettled(call, pictures_in(call).count()))
    call.print_size = print_size
    _move_on(call, Phase.PRINTING)
    Meeting.objects.filter(call=call).delete()
    log(organiser, events.PRINTING_BEGUN())
    news = events.YOUR_PRINTS_WANTED(call=call)
    notify(
        _others(organiser).filter(memberships__pictures__in=outstanding(call)),
        news,
        reverse("prints", args=[call.slug]),
    )


@transaction.atomic
def unlock_selection(organiser: Membership) -> None:
    """Prints that have come in stay."""
    call = lock(organiser.call, while_printing=True)
    if call.is_printing:
        _move_on(call, Phase.DISCUSSION)
        log(organiser, events.SELECTION_UNLOCKED())


@transaction.atomic
def finalise(organiser: Membership, deck: Deck, answers: Mapping[str, Any] | None = None) -> Edition:
    """`deck` is a new one. A call that began from an edition ends in that edition's deck instead."""
    call = lock(organiser.call, while_printing=True)
    pictures = checks.selection(call)
    _refuse_for(checks.obstacles(call, pictures))
    _require_may_publish(organiser)
    start = plan_of(call).follows
    edition = publish(start.deck if start else deck, call, pictures, answers)
    call.joining = Joining.INVITATION  # so that it is no longer shown to visitors
    _move_on(call, Phase.FINAL)
    log(organiser, events.DECK_FINALISED(count=len(pictures)))
    news = events.DECK_READY_TO_PLAY(deck=edition.deck)
    notify(_others(organiser), news, edition.deck.get_absolute_url())
    return edition


def _require_may_publish(organiser: Membership) -> None:
    start = plan_of(organiser.call).follows
    if start and not organises(organiser.user, start.deck):
        raise Refused(
            _("Only an organiser of the deck “%(deck)s” can publish its next edition.") % {"deck": start.deck}
        )


def _opened_already(user: User, shown_at: datetime | None, settings: dict[str, Any]) -> Membership | None:
    if shown_at is None:
        return None
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # so that a second click waits for the first
    same = Call.objects.filter(opened_at__gte=shown_at, **settings)
    return user.memberships.active().filter(role=Role.ORGANISER, call__in=same).first()


def _refuse_for(obstacles: list[Finding]) -> None:
    if obstacles:
        raise Refused(" ".join(obstacle.reason for obstacle in obstacles))


def _move_on(call: Call, stage: Phase) -> None:
    call.stage = stage
    call.save()
    announce(live_group(call.pk))


def _others(member: Membership) -> QuerySet[User]:
    return User.objects.filter(memberships__in=member.call.memberships.active().exclude(pk=member.pk))
