"""Fetch and authorise in one call. Outsiders get a 404; members who lack the role get a 403 that names it."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from curation.models import Call, Membership, Picture, Role, Standing, Submission
from images.models import Frame, Image, Roll, Scan
from members.models import User
from runtime.compiled import compiled_query


def membership(user: User, slug: str, role: Role = Role.MEMBER) -> Membership:
    if not (found := _memberships(user=user.pk, slug=slug)):
        raise Http404
    [member] = found
    if member.role < role:
        raise PermissionDenied(
            _("Only the call's organisers can do this.")
            if role == Role.ORGANISER
            else _("Only the call's curators and organisers can do this.")
        )
    return member


@compiled_query
def _memberships(*, user: int, slug: str) -> QuerySet[Membership]:
    return Membership.objects.active().filter(user=user, call__slug=slug).select_related("call", "user")


def photographer(user: User, slug: str) -> Membership:
    """A member, or a former one whose pictures stayed in the call: they may still withdraw those."""
    has_pictures = Exists(Picture.objects.filter(photographer=OuterRef("pk")))
    members = Membership.objects.filter(Q(standing=Standing.ACTIVE) | has_pictures).select_related("call", "user")
    return get_object_or_404(members, user=user, call__slug=slug)


def managed_member(user: User, slug: str, member_id: int) -> tuple[Membership, Membership]:
    """An organiser, and a member of their call."""
    organiser = membership(user, slug, Role.ORGANISER)
    return organiser, get_object_or_404(organiser.call.memberships, pk=member_id)


def invited_call(token: str) -> Call:
    return get_object_or_404(Call.objects.exclude(invitation=""), invitation=token)


def picture(user: User, picture_id: UUID, role: Role = Role.MEMBER) -> tuple[Membership, Picture]:
    """A picture to look at. Its id is unguessable, and only pages that may show the picture hand it out."""
    found = get_object_or_404(Picture.objects.select_related("call", "image"), pk=picture_id)
    member = membership(user, found.call.slug, role)
    is_own = found.photographer_id == member.pk
    if found.status == Picture.Status.WITHDRAWN and not is_own:
        raise Http404
    if found.status == Picture.Status.DISQUALIFIED and not (is_own or member.is_curator):
        raise Http404
    return member, found


def own_picture(user: User, picture_id: UUID) -> tuple[Membership, Picture]:
    member, found = picture(user, picture_id)
    if found.photographer_id != member.pk:
        raise PermissionDenied(_("Only its photographer can change this picture."))
    return member, found


def own_frame(user: User, frame_id: int) -> Frame:
    frames = Frame.objects.exclude(image=None).select_related("roll__photographer", "image", "next_image")
    return get_object_or_404(frames, pk=frame_id, roll__photographer=user)


def picture_to_withdraw(user: User, picture_id: UUID) -> tuple[Membership, Picture]:
    """One's own, even from outside the call."""
    found = (
        Picture.objects.select_related("call", "photographer").filter(pk=picture_id, photographer__user=user).first()
    )
    return (found.photographer, found) if found else own_picture(user, picture_id)


def picture_to_finish(user: User, picture_id: UUID) -> tuple[Membership, Picture]:
    """A picture to give its print or its card's crop."""
    member, found = picture(user, picture_id)
    if found.photographer_id != member.pk and not member.is_organiser:
        raise PermissionDenied(_("Only its photographer or an organiser can do this."))
    return member, found


def original(user: User, scan_id: UUID) -> Scan:
    scan = get_object_or_404(Scan, pk=scan_id)
    organisers = user.memberships.active().filter(call__pictures__image__layers__scan=scan)
    if scan.owner_id != user.pk and not any(may_have_original(member, scan) for member in organisers):
        raise Http404
    return scan


def may_have_original(member: Membership, scan: Scan) -> bool:
    """Organisers vote too, and an original's name and tags give its author away."""
    if scan.owner_id == member.user_id:
        return True
    if not (member.is_organiser and member.call.authors_revealed):
        return False
    # One that came with a card is its deck's, whose organisers need not be this call's.
    carried = member.call.pictures.filter(image__frame__images__layers__scan=scan, carried__isnull=False)
    return not (carried.exists() or scan.layers.filter(image__state=Image.State.BLANK).exists())


def own_submission(user: User, upload_id: UUID) -> Submission:
    submissions = Submission.objects.select_related("uploader__call")
    return get_object_or_404(submissions, pk=upload_id, uploader__in=Membership.objects.active().filter(user=user))


def own_roll(user: User, roll_id: int) -> Roll:
    return get_object_or_404(user.rolls, pk=roll_id)


def image_of_own_frame(user: User, frame_id: int, image_id: UUID) -> Image:
    return get_object_or_404(Image, pk=image_id, frame=frame_id, frame__roll__photographer=user)
