from collections.abc import Iterable, Mapping
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import lock, log
from curation.models import Call, Membership, Phase, Picture
from runtime.refusals import Refused
from voting.actions.locks import lock_board, set_stage
from voting.actions.rounds import require_no_vote_under_way
from voting.models import Move, Place, Placement, Stance
from voting.queries.board import has_board, last_move


@transaction.atomic
def open_board(curator: Membership) -> None:
    """Go to the discussion without a vote."""
    call = lock(curator.call)
    if not has_board(call):
        require_no_vote_under_way(call)
        set_stage(curator.call, Phase.DISCUSSION)
        log(curator, _("opened the board without a vote."))


@transaction.atomic
def nominate(member: Membership, picture: Picture) -> None:
    """Propose a picture that is out. This also supports it, unless it is the member's own."""
    lock_board(member.call, picture)
    placement, _created = Placement.objects.get_or_create(picture=picture, call=member.call)
    if placement.place == Place.OUT:
        placement.place, placement.is_nominated = Place.PROPOSED, True
        placement.save()
    if picture.photographer_id != member.pk:
        Stance.objects.update_or_create(picture=picture, member=member, defaults={"is_for": True})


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


def take_in(curator: Membership, pictures: Iterable[Picture]) -> int:
    return move(curator, [picture.pk for picture in pictures], Place.IN)


def take_out(curator: Membership, pictures: Iterable[Picture]) -> int:
    return move(curator, [picture.pk for picture in pictures], Place.OUT)


@transaction.atomic
def move(curator: Membership, picture_ids: Iterable[UUID], place: Place, sentence: str = "", **words: int) -> int:
    """Returns how many pictures were not there already. `sentence` is for the log, and has a place for their codes."""
    call = lock_board(curator.call)
    wanted = set(picture_ids)
    found = dict(call.pictures.submitted().filter(pk__in=wanted).values_list("pk", "placement__place"))
    if len(found) < len(wanted):
        raise Refused(_("One of those pictures is no longer in the call. Nothing was moved."))
    before = {str(picture): was or Place.OUT for picture, was in found.items() if (was or Place.OUT) != place}
    if before:
        _put(curator.call, dict.fromkeys(before, place))
        Move.objects.create(call=call, place=place, before=before)
        usual = {
            Place.IN: _("took in %(codes)s."),
            Place.PROPOSED: _("put %(codes)s up for discussion."),
            Place.OUT: _("took out %(codes)s."),
        }
        log(curator, (sentence or usual[place]) % {"codes": _codes(before), **words})
    return len(before)


@transaction.atomic
def undo_move(curator: Membership, move_id: int) -> None:
    """Take back the latest move, provided that it is the one which the curator was looking at."""
    latest = last_move(lock_board(curator.call))
    if latest is None or latest.pk != move_id:
        raise Refused(_("The board has changed since. Look again before you undo."))
    _put(curator.call, latest.before)
    log(curator, _("undid the move of %(codes)s.") % {"codes": _codes(latest.before)})
    latest.delete()


def _put(call: Call, places: Mapping[str, str]) -> None:
    placements = [Placement(picture_id=UUID(picture), call=call, place=place) for picture, place in places.items()]
    Placement.objects.bulk_create(placements, update_conflicts=True, unique_fields=["picture"], update_fields=["place"])


def _codes(picture_ids: Iterable[str]) -> str:
    return ", ".join(sorted(Picture(pk=UUID(picture)).code for picture in picture_ids))
