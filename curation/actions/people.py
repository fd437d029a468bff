"""Who is in a call. Its members may see its deck, so once that is final they can still go, but nobody can come."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from curation import events
from curation.actions.bookkeeping import log
from curation.models import Call, Membership, Role, Standing
from members.models import User
from members.notifications import notify
from runtime.refusals import Refused


@transaction.atomic
def join(call: Call, user: User) -> Membership:
    require_not_over(Call.objects.select_for_update(no_key=True).get(pk=call.pk))  # finalising takes this lock too
    member, _created = Membership.objects.select_for_update().get_or_create(call=call, user=user)
    if member.standing == Standing.BANNED:
        raise Refused(_("An organiser has banned you from this call."))
    if member.standing == Standing.REMOVED:
        member.standing, member.joined_at = Standing.ACTIVE, timezone.now()
        member.save()
    return member


def require_not_over(call: Call) -> None:
    if call.is_final:
        raise Refused(_("This call is over, and takes no new members. Ask an organiser for a link to its deck."))


@transaction.atomic
def appoint(organiser: Membership, member: Membership, role: Role) -> None:
    if role < Role.ORGANISER:
        _keep_an_organiser(member)
    if Membership.objects.active().filter(pk=member.pk).exclude(role=role).update(role=role):
        event = {
            Role.MEMBER: events.ROLE_MEMBER_GIVEN,
            Role.CURATOR: events.ROLE_CURATOR_GIVEN,
            Role.ORGANISER: events.ROLE_ORGANISER_GIVEN,
        }
        log(organiser, event[role](name=member))
        if role > member.role:
            _tell_of_role(member, role)


@transaction.atomic
def install_organiser(call: Call, user: User) -> Membership:
    """For the site's owner, who need not be in the call."""
    details = {"role": Role.ORGANISER, "standing": Standing.ACTIVE}
    organiser, _created = Membership.objects.update_or_create(call=call, user=user, defaults=details)
    log(organiser, events.ROLE_ORGANISER_INSTALLED())
    _tell_of_role(organiser, Role.ORGANISER)
    return organiser


@transaction.atomic
def remove(organiser: Membership, member: Membership, *, ban: bool) -> None:
    """Their pictures stay: taking those out at the same moment would show whose they were."""
    _keep_an_organiser(member)
    _tell_of_pictures_left(member)
    standing = Standing.BANNED if ban else Standing.REMOVED
    # A page that was open while somebody banned them must not turn the ban into a removal.
    changing = Membership.objects.filter(pk=member.pk).exclude(standing__in=[standing, Standing.BANNED])
    if changing.update(standing=standing, role=Role.MEMBER):
        log(organiser, (events.MEMBER_BANNED if ban else events.MEMBER_REMOVED)(name=member))


@transaction.atomic
def leave(member: Membership) -> None:
    """Their pictures stay, as when they are removed."""
    _keep_an_organiser(member)
    _tell_of_pictures_left(member)
    Membership.objects.active().filter(pk=member.pk).update(standing=Standing.REMOVED, role=Role.MEMBER)


@transaction.atomic
def lift_ban(organiser: Membership, member: Membership) -> None:
    if Membership.objects.filter(pk=member.pk, standing=Standing.BANNED).update(standing=Standing.REMOVED):
        log(organiser, events.MEMBER_BAN_LIFTED(name=member))


def _tell_of_role(member: Membership, role: Role) -> None:
    event = events.YOU_BECAME_CURATOR if role == Role.CURATOR else events.YOU_BECAME_ORGANISER
    notify([member.user], event(call=member.call), member.call.get_absolute_url())


def _tell_of_pictures_left(leaving: Membership) -> None:
    """No page of the call will lead them to where they can withdraw those."""
    if (
        not leaving.call.is_final
        and leaving.pictures.submitted().filter(photographer__standing=Standing.ACTIVE).exists()
    ):
        notify(
            [leaving.user],
            events.YOU_LEFT_PICTURES(call=leaving.call),
            reverse("curation:my-pictures", args=[leaving.call.slug]),
        )


def _keep_an_organiser(leaving: Membership) -> None:
    # The call's lock, even once it is final. One on the organisers' rows would deadlock with a vote of theirs.
    call = Call.objects.select_for_update(no_key=True).get(pk=leaving.call_id)
    if list(call.memberships.active().filter(role=Role.ORGANISER)) == [leaving]:
        raise Refused(_("A call needs an organiser. Appoint another one first."))
