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
    """It never says whose a picture is, not even to its owner.

    A curator's page is taken to be the projector, which has no hand of its own, unless they ask for one.
    """
    member = access.board(request.user, slug)
    sitting = queries.meeting(member.call)
    picture = queries.on_board(member).filter(pk=sitting.picture_id).first() if sitting else None
    has_hand = not member.is_curator or "hand" in request.GET
    return page(
        request,
        member,
        "meeting",
        meeting=sitting,
        picture=picture,
        standings=queries.standings(member.call),
        hands=sitting.hands.count() if sitting else 0,
        has_hand=has_hand,
        own_hand=has_hand and sitting and sitting.hands.filter(member=member).first(),
        following=queries.next_proposed(member, picture) if member.is_curator else None,
    )


@require_POST
def show(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    curator, picture = access.picture(request.user, slug, picture_id, Role.CURATOR)
    actions.show(curator, picture, request.POST.get("instead_of"))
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
