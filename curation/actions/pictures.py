"""A picture's standing and its film index."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation import film_index
from curation.actions.bookkeeping import live_group, lock, log
from curation.actions.films import film_named
from curation.models import Membership, Picture, Scan
from runtime.live import announce
from runtime.refusals import Refused


@transaction.atomic
def correct_index(editor: Membership, corrections: Mapping[Picture, Mapping[str, Any]]) -> None:
    """Each correction has any of `film_index.DETAILS`, and under "films" a film's name by scan."""
    call = lock(editor.call, while_printing=True)
    for picture, changes in corrections.items():
        for scan, name in changes.get("films", {}).items():
            Scan.objects.filter(pk=scan.pk).update(film=film_named(call, name))
        if details := {name: changes[name] for name in film_index.DETAILS if name in changes}:
            Picture.objects.filter(pk=picture.pk).update(**details)
    # A count and no codes: the log must not show which pictures were not the organiser's own.
    if count := sum(picture.photographer_id != editor.pk for picture in corrections):
        text = ngettext("corrected the film index of %d picture.", "corrected the film index of %d pictures.", count)
        log(editor, text % count)


def withdraw(picture: Picture) -> None:
    _move(picture, Picture.Status.SUBMITTED, Picture.Status.WITHDRAWN)


def restore(picture: Picture) -> None:
    """It was in by the deadline, so it may come back after it, with its votes."""
    _move(picture, Picture.Status.WITHDRAWN, Picture.Status.SUBMITTED)


@transaction.atomic
def disqualify(curator: Membership, picture: Picture, reason: str) -> None:
    if _move(picture, Picture.Status.SUBMITTED, Picture.Status.DISQUALIFIED, disqualified_because=reason):
        log(curator, _("disqualified picture %(code)s.") % {"code": picture.code})


@transaction.atomic
def readmit(curator: Membership, picture: Picture) -> None:
    if _move(picture, Picture.Status.DISQUALIFIED, Picture.Status.SUBMITTED, disqualified_because=""):
        log(curator, _("readmitted picture %(code)s.") % {"code": picture.code})


@transaction.atomic
def _move(picture: Picture, before: Picture.Status, after: Picture.Status, **details: str) -> bool:
    """Returns False if it is there already, as after a double click."""
    lock(picture.call, while_printing=Picture.Status.WITHDRAWN in {before, after})  # a photographer's right
    picture.refresh_from_db(fields=["status"])
    if picture.status == after:
        return False
    if picture.status != before:
        raise Refused(_("This picture is %(status)s.") % {"status": picture.get_status_display().lower()})
    Picture.objects.filter(pk=picture.pk).update(status=after, **details)
    announce(live_group(picture.call_id))
    return True
