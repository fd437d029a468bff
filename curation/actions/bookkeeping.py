"""What every write to a call has in common."""

from curation.models import Call, LogEntry, Membership
from runtime.events import Occurrence
from runtime.refusals import Refused
from translations import gettext as _


def lock(call: Call, *, while_printing: bool = False) -> Call:
    """The call as it is now, held until the transaction ends. Finalising takes this lock too.

    The print stage locks the selection, so a change that is still allowed then has to say so.
    """
    # no_key: rows that merely point at the call need not wait.
    call = Call.objects.select_for_update(no_key=True).get(pk=call.pk)
    if call.is_final:
        raise Refused(_("The deck is final, so this call can no longer change."))
    if call.is_printing and not while_printing:
        raise Refused(_("The selection is locked for the print stage. An organiser can go back to the discussion."))
    return call


def log(actor: Membership, occurrence: Occurrence) -> None:
    """Record a curator's or an organiser's action. Its wording follows their name."""
    LogEntry.objects.create(call_id=actor.call_id, actor=actor, **occurrence)


def live_group(call_id: int) -> str:
    """The group that `runtime.live.announce` tells when a call's pictures or selection change."""
    return f"call.{call_id}"
