from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.access import membership
from curation.models import Role
from members.access import SignedInRequest
from voting import access, actions
from voting.queries import board as queries
from voting.views.responses import done, page


def meeting(request: SignedInRequest, slug: str) -> HttpResponse:
    """The projector and the phones show the same page, so it never says whose a picture is, not even to its owner."""
    member = access.board(request.user, slug)
    sitting = queries.meeting(member.call)
    picture = queries.on_board(member).filter(pk=sitting.picture_id).first() if sitting else None
    return page(
        request,
        member,
        "meeting",
        meeting=sitting,
        picture=picture,
        standings=queries.standings(member.call),
        hands=sitting.hands.count() if sitting else 0,
        own_hand=sitting and sitting.hands.filter(member=member).first(),
        following=queries.next_proposed(member, picture) if member.is_curator else None,
    )


@require_POST
def show(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    actions.show(*access.picture(request.user, slug, picture_id, Role.CURATOR))
    return done(request, reverse("voting:meeting", args=[slug]))


@require_POST
def raise_hand(request: SignedInRequest, slug: str, picture_id: UUID, is_for: bool) -> HttpResponse:
    actions.raise_hand(*access.picture(request.user, slug, picture_id), is_for)
    return done(request, reverse("voting:meeting", args=[slug]))


@require_POST
def settle(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    actions.settle(*access.picture(request.user, slug, picture_id, Role.CURATOR))
    return done(request, reverse("voting:meeting", args=[slug]))


@require_POST
def end(request: SignedInRequest, slug: str) -> HttpResponse:
    actions.end_meeting(membership(request.user, slug, Role.CURATOR))
    return redirect("voting:board", slug)
