"""Fetch and authorise in one call, as `curation.access` does."""

from uuid import UUID

from allauth.account.utils import has_verified_email
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from curation.access import membership
from curation.models import Joining, Membership, Picture, Role
from members.models import User
from runtime.compiled import compiled_query
from runtime.refusals import Refused
from voting.models import Comment, Round
from voting.queries.board import has_board


def round(user: User, slug: str, round_id: int, role: Role = Role.MEMBER) -> tuple[Membership, Round]:
    member = membership(user, slug, role)
    return member, round_of(member, round_id)


def round_of(member: Membership, round_id: int) -> Round:
    for found in _rounds(round_id, call=member.call_id):
        found.call = member.call
        return found
    raise Refused(_("There is no such round. A curator may have cancelled it."))


@compiled_query
def _rounds(round_id: int, *, call: int) -> QuerySet[Round]:
    return Round.objects.filter(pk=round_id, call=call)


def board(user: User, slug: str, role: Role = Role.MEMBER) -> Membership:
    member = membership(user, slug, role)
    if not has_board(member.call):
        raise Refused(_("The board is closed until the vote's result is published."))
    return member


def picture(user: User, slug: str, picture_id: UUID, role: Role = Role.MEMBER) -> tuple[Membership, Picture]:
    member = board(user, slug, role)
    found = get_object_or_404(member.call.pictures, pk=picture_id)
    if found.status != Picture.Status.SUBMITTED:
        raise Refused(_("That picture is no longer in the call."))
    return member, found


def comment(user: User, slug: str, comment_id: int, role: Role = Role.MEMBER) -> tuple[Membership, Comment]:
    member = board(user, slug, role)
    comments = Comment.objects.filter(picture__in=member.call.pictures.submitted())
    return member, get_object_or_404(comments.select_related("picture__call", "author__user"), pk=comment_id)


def own_comment(user: User, slug: str, comment_id: int) -> Comment:
    member, found = comment(user, slug, comment_id)
    if found.author_id != member.pk:
        raise PermissionDenied(_("Only its author can change this comment."))
    return found


def require_confirmed_address(member: Membership) -> None:
    """Where anyone may join, one person could otherwise vote under any number of made-up addresses."""
    needs_it = settings.SENDS_MAIL and member.call.joining == Joining.ANYONE
    if needs_it and not has_verified_email(member.user):
        raise Refused(
            _("To vote in an open call, confirm your email address first. Your profile can send the mail again.")
        )
