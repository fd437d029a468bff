"""A curator puts a picture on the screen, hands go up, and the count settles it."""

from django.db import transaction
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import live_group, lock, log
from curation.models import Call, Membership, Picture, Standing
from runtime.live import announce
from runtime.refusals import Refused
from voting import events
from voting.actions.board import move, put
from voting.actions.locks import lock_board
from voting.models import Hand, Meeting, Place
from voting.queries.board import meeting


@transaction.atomic
def show(curator: Membership, picture: Picture, instead_of: str | None = None) -> None:
    """Put a picture on every screen, starting the meeting if need be. All hands go down.

    `instead_of` is the id of the picture that the curator's page showed, or empty if it showed none.
    """
    call = lock_board(curator.call, picture)
    if (sitting := meeting(call)) and sitting.picture and sitting.picture.status == Picture.Status.SUBMITTED:
        if sitting.picture_id == picture.pk and not sitting.is_settled:
            return
        if instead_of not in (None, str(sitting.picture_id)):
            raise Refused(_("The meeting has moved on to another picture."))
    sitting, is_new = Meeting.objects.update_or_create(
        call=call, defaults={"picture": picture, "ayes": None, "noes": None}
    )
    sitting.hands.all().delete()
    if is_new:
        log(curator, events.MEETING_STARTED())


@transaction.atomic
def raise_hand(member: Membership, picture: Picture, is_for: bool) -> None:
    sitting = _asking_about(lock(member.call), picture)
    Hand.objects.update_or_create(meeting=sitting, member=member, defaults={"is_for": is_for})
    announce(live_group(member.call_id), topic="hands")


@transaction.atomic
def settle(curator: Membership, picture: Picture) -> None:
    """The majority takes the picture in or out. A tie leaves it where it is."""
    sitting = _asking_about(lock_board(curator.call, picture), picture)
    # The photographer's hand counts too: a hand that went up and was not counted would give them away.
    hands = sitting.hands.filter(member__standing=Standing.ACTIVE)
    ayes, noes = hands.filter(is_for=True).count(), hands.filter(is_for=False).count()
    if not ayes + noes:
        raise Refused(_("No hand is up yet, so there is nothing to count."))
    if ayes > noes:
        place, event = Place.IN, events.HANDS_TOOK_IN
    else:
        place, event = Place.OUT, events.HANDS_TOOK_OUT
    if ayes == noes or not move(curator, [picture.pk], place, event, ayes=ayes, noes=noes):
        log(curator, events.HANDS_CHANGED_NOTHING(code=picture.code, ayes=ayes, noes=noes))
    if ayes != noes:
        put(curator.call, {str(picture.pk): place}, by_hands=[str(picture.pk)])
    sitting.ayes, sitting.noes = ayes, noes
    sitting.save()
    sitting.hands.all().delete()


@transaction.atomic
def end_meeting(curator: Membership) -> None:
    if sitting := meeting(lock_board(curator.call)):
        sitting.delete()
        log(curator, events.MEETING_ENDED())


def _asking_about(call: Call, picture: Picture) -> Meeting:
    sitting = meeting(call)
    if sitting is None:
        raise Refused(_("The meeting has ended."))
    if sitting.picture_id != picture.pk:
        raise Refused(_("The meeting has moved on to another picture."))
    if sitting.is_settled:
        raise Refused(_("The hands for this picture have been counted already."))
    return sitting
