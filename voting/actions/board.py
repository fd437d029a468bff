from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import lock, log
from curation.models import Call, Membership, Phase, Picture, Standing
from runtime.events import Event
from runtime.refusals import Refused
from voting import events
from voting.actions.locks import lock_board, set_stage
from voting.actions.rounds import require_no_vote_under_way
from voting.models import Meeting, Move, Place, Placement, Stance
from voting.queries.board import has_board, last_move, pictures_in


@transaction.atomic
def open_board(curator: Membership) -> None:
    """Go to the discussion without a vote."""
    call = lock(curator.call)
    if not has_board(call):
        require_no_vote_under_way(call)
        set_stage(curator.call, Phase.DISCUSSION)
        log(curator, events.BOARD_OPENED())


@transaction.atomic
def nominate(member: Membership, picture: Picture) -> None:
    """Propose a picture that is out. This also supports it, unless it is the member's own."""
    lock_board(member.call, picture)
    placement, _created = Placement.objects.get_or_create(picture=picture, call=member.call)
    if placement.place == Place.OUT:
        placement.place, placement.is_nominated, placement.nominator = Place.PROPOSED, True, member
        placement.save()
        _forget_count(member.call, [picture.pk])
    if picture.photographer_id != member.pk:
        Stance.objects.update_or_create(picture=picture, member=member, defaults={"is_for": True})


@transaction.atomic
def withdraw_nomination(member: Membership, picture: Picture) -> bool:
    """The member's support goes with it. Returns whether the picture is out again, since nobody else is for it."""
    lock_board(member.call, picture)
    nominated = Placement.objects.filter(picture=picture, nominator=member)
    if not nominated.exists():
        raise Refused(_("You have no nomination of this picture to take back. It may have been decided since."))
    supporters = picture.stances.filter(is_for=True, member__standing=Standing.ACTIVE)
    supporters.filter(member=member).delete()
    if supporters.exists():
        nominated.update(nominator=None)
        return False
    nominated.update(nominator=None, is_nominated=False, place=Place.OUT)
    return True


@transaction.atomic
def take_stance(member: Membership, picture: Picture, is_for: bool | None) -> None:
    """Support, object or, with None, do neither."""
    lock_board(member.call, picture)
    if picture.photographer_id == member.pk:
        raise Refused(_("Nobody supports or objects to their own pictures."))
    if is_for is None:
        Stance.objects.filter(picture=picture, member=member).delete()
    else:
        Stance.objects.update_or_create(picture=picture, member=member, defaults={"is_for": is_for})


def put_in_deck(curator: Membership, pictures: Iterable[Picture]) -> int:
    return move(curator, [picture.pk for picture in pictures], Place.IN)


def take_out_of_deck(curator: Membership, pictures: Iterable[Picture]) -> int:
    return move(curator, [picture.pk for picture in pictures], Place.OUT)


@transaction.atomic
def move(
    curator: Membership,
    picture_ids: Iterable[UUID],
    place: Place,
    event: Event | None = None,
    *,
    seen_at: Place | None = None,
    **words: int,
) -> int:
    """Returns how many pictures were not there already. `event` is for the log, and has a place for their codes.

    `seen_at` is where the curator's page showed them.
    """
    call = lock_board(curator.call)
    wanted = set(picture_ids)
    found = dict(call.pictures.submitted().filter(pk__in=wanted).values_list("pk", "placement__place"))
    if len(found) < len(wanted):
        raise Refused(_("One of those pictures is no longer in the call. Nothing was moved."))
    before = {str(picture): was or Place.OUT for picture, was in found.items() if (was or Place.OUT) != place}
    if seen_at and (elsewhere := [picture for picture, was in before.items() if was != seen_at]):
        reason = _("Somebody has moved %(codes)s since your page was drawn. Nothing was moved: look again.")
        raise Refused(reason % {"codes": _codes(elsewhere)})
    if before:
        by_hands = Placement.objects.filter(picture__in=list(before), is_by_hands=True).values_list("pk", flat=True)
        Move.objects.create(call=call, place=place, before=before, were_by_hands=list(map(str, by_hands)))
        put(call, dict.fromkeys(before, place))
        usual = {
            Place.IN: events.PICTURES_TAKEN_IN,
            Place.PROPOSED: events.PICTURES_PROPOSED,
            Place.OUT: events.PICTURES_TAKEN_OUT,
        }
        log(curator, (event or usual[place])(codes=_codes(before), **words))
    return len(before)


@transaction.atomic
def keep_one(curator: Membership, kept_id: UUID, other_ids: Collection[UUID]) -> int:
    """Take its near-duplicates out. Two curators who choose differently must not lose the deck both pictures."""
    if not pictures_in(lock_board(curator.call)).filter(pk=kept_id).exists():
        raise Refused(_("That picture has left the deck since your page was drawn. Nothing was moved: look again."))
    return move(curator, other_ids, Place.OUT, seen_at=Place.IN)


@transaction.atomic
def undo_move(curator: Membership, move_id: int) -> None:
    """Take back the latest move, provided that it is the one which the curator was looking at."""
    latest = last_move(lock_board(curator.call))
    if latest is None or latest.pk != move_id:
        raise Refused(_("The board has changed since. Look again before you undo."))
    put(curator.call, latest.before, latest.were_by_hands)
    log(curator, events.MOVE_UNDONE(codes=_codes(latest.before)))
    latest.delete()


def put(call: Call, places: Mapping[str, str], by_hands: Collection[str] = ()) -> None:
    """For those who hold the board. A decision answers a nomination, which can then no longer be taken back."""
    placements = [
        Placement(picture_id=UUID(picture), call=call, place=place, is_by_hands=picture in by_hands)
        for picture, place in places.items()
    ]
    Placement.objects.bulk_create(
        placements,
        update_conflicts=True,
        unique_fields=["picture"],
        update_fields=["place", "is_by_hands", "nominator"],
    )
    _forget_count(call, map(UUID, places))


def _forget_count(call: Call, moved: Iterable[UUID]) -> None:
    """A meeting must not go on showing a verdict that no longer holds."""
    Meeting.objects.filter(call=call, picture__in=list(moved)).update(ayes=None, noes=None)


def _codes(picture_ids: Iterable[str]) -> str:
    return ", ".join(picture.code for picture in Picture.objects.filter(pk__in=list(picture_ids)).order_by("number"))
