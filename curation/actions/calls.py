from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from curation import events, reminders
from curation.actions.bookkeeping import live_group, lock, log
from curation.models import Call, Membership, Role, Submission
from curation.models.calls import new_invitation
from curation.slugs import free_slug
from images.uploads import UNFINISHED
from members.models import User
from runtime.live import announce
from runtime.refusals import Refused
from translations import say


@transaction.atomic
def open_call(user: User, **settings: Any) -> Membership:
    """Returns its first organiser."""
    call = Call.objects.create(slug=free_slug(Call, settings["title"], "call"), **settings)
    organiser = Membership.objects.create(call=call, user=user, role=Role.ORGANISER)
    log(organiser, events.CALL_OPENED())
    return organiser


@transaction.atomic
def change_call(organiser: Membership, **settings: Any) -> Call:
    """A later deadline reopens a call that has closed, and keeps its votes and comments."""
    call = lock(organiser.call, while_printing=True)
    changes = {name: value for name, value in settings.items() if getattr(call, name) != value}
    if "deadline" in changes and call.is_printing:
        raise Refused(_("The selection is locked for the print stage. To reopen the call, end that stage first."))
    arriving = Submission.objects.filter(photographer__call=call, state__in=UNFINISHED)
    if "licence" in changes and (call.pictures.exists() or arriving.exists()):
        raise Refused(_("Pictures have been submitted under the present licence, so it has to stay."))
    if "currency" in changes and call.films.exclude(price=None).exists():
        raise Refused(_("Films have prices in the present currency. Clear them on the index card first."))
    if "licence" in changes:
        call.memberships.update(licence_accepted_at=None)
    for name, value in changes.items():
        setattr(call, name, value)
    call.save()
    if "deadline" in changes:
        log(organiser, events.CALL_DEADLINE_MOVED(when=call.deadline))
        reminders.schedule(call)
    if others := [_label(name) for name in changes if name != "deadline"]:
        log(organiser, events.CALL_SETTINGS_CHANGED(names=others))
    announce(live_group(call.pk))
    return call


@transaction.atomic
def close_early(organiser: Membership) -> None:
    call = lock(organiser.call)
    if not call.takes_pictures:
        raise Refused(_("Submissions have already closed."))
    call.deadline = timezone.now()
    call.save(update_fields=["deadline"])
    log(organiser, events.CALL_CLOSED_EARLY())
    reminders.schedule(call)
    announce(live_group(call.pk))


@transaction.atomic
def renew_invitation(organiser: Membership, shown: str | None = None) -> None:
    _replace_invitation(organiser.call, shown, new_invitation())
    log(organiser, events.INVITATION_RENEWED())


@transaction.atomic
def revoke_invitation(organiser: Membership, shown: str | None = None) -> None:
    _replace_invitation(organiser.call, shown, "")
    log(organiser, events.INVITATION_REVOKED())


def _replace_invitation(call: Call, shown: str | None, new: str) -> None:
    """`shown` is the link that the organiser's page had. A newer one may have been sent out."""
    if shown not in {None, lock(call, while_printing=True).invitation}:
        raise Refused(_("The link was changed while your page was open, so it is left as it is."))
    Call.objects.filter(pk=call.pk).update(invitation=new)


def _label(setting: str) -> str:
    with override(None):
        return say({"message": str(getattr(Call, setting).field.verbose_name)})
