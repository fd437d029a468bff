"""What this app writes in a call's log, after the actor's name, and what it tells people."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from runtime.events import Event

CALL_OPENED = Event("call.opened", _("opened the call."))
CALL_DEADLINE_MOVED = Event("call.deadline_moved", _("moved the deadline to %(when)s."))
CALL_SETTINGS_CHANGED = Event("call.settings_changed", _("changed these settings: %(names)s."))
CALL_CLOSED_EARLY = Event("call.closed_early", _("closed submissions early."))
INVITATION_RENEWED = Event("invitation.renewed", _("made a new invitation link."))
INVITATION_REVOKED = Event("invitation.revoked", _("revoked the invitation link."))
FILMS_PRICED = Event(
    "films.priced", ngettext_lazy("set the price of %(count)d film.", "set the prices of %(count)d films.", "count")
)
FILM_RENAMED = Event("film.renamed", _("renamed the film “%(old)s” to “%(new)s”."))
FILM_MERGED = Event("film.merged", _("merged the film “%(double)s” into “%(film)s”."))
FILM_MERGE_UNDONE = Event("film.merge_undone", _("undid the merge of the film “%(double)s”."))
ROLE_MEMBER_GIVEN = Event("role.member_given", _("gave %(name)s the role of member."))
ROLE_CURATOR_GIVEN = Event("role.curator_given", _("gave %(name)s the role of curator."))
ROLE_ORGANISER_GIVEN = Event("role.organiser_given", _("gave %(name)s the role of organiser."))
ROLE_ORGANISER_INSTALLED = Event("role.organiser_installed", _("was made an organiser by the site's owner."))
MEMBER_BANNED = Event("member.banned", _("banned %(name)s."))
MEMBER_REMOVED = Event("member.removed", _("removed %(name)s."))
MEMBER_BAN_LIFTED = Event("member.ban_lifted", _("lifted the ban on %(name)s."))
YOU_BECAME_CURATOR = Event(
    "you.became_curator", _("You are now a curator of “%(call)s”: you can run its vote, and take pictures in or out.")
)
YOU_BECAME_ORGANISER = Event("you.became_organiser", _("You are now an organiser of “%(call)s”."))
YOU_LEFT_PICTURES = Event(
    "you.left_pictures", _("You are no longer in “%(call)s”. Your pictures are, until you withdraw them.")
)
FILM_INDEX_CORRECTED = Event(
    "film_index.corrected",
    ngettext_lazy(
        "corrected the film index of %(count)d picture.", "corrected the film index of %(count)d pictures.", "count"
    ),
)
PICTURES_WITHDRAWN = Event(
    "pictures.withdrawn",
    ngettext_lazy(
        "%(name)s has withdrawn %(count)d picture from “%(call)s”. Check that the deck is still full.",
        "%(name)s has withdrawn %(count)d pictures from “%(call)s”. Check that the deck is still full.",
        "count",
    ),
)
PICTURE_DISQUALIFIED = Event("picture.disqualified", _("disqualified picture %(code)s."))
YOUR_PICTURE_DISQUALIFIED = Event(
    "your_picture.disqualified", _("A curator has disqualified one of your pictures in “%(call)s”.")
)
PICTURE_READMITTED = Event("picture.readmitted", _("readmitted picture %(code)s."))
YOUR_PICTURE_READMITTED = Event(
    "your_picture.readmitted", _("A curator has readmitted one of your pictures to “%(call)s”.")
)
SCANS_UPLOADED_FOR_MEMBER = Event(
    "scans.uploaded_for_member", _("uploaded scans for a member, who has agreed to the licence.")
)
YOUR_SCANS_REFUSED = Event(
    "your_scans.refused", _("Not all of your scans for “%(call)s” could be used. See which, and why.")
)
YOUR_SCANS_UPLOADED_BY_ORGANISER = Event(
    "your_scans.uploaded_by_organiser",
    _("An organiser has uploaded scans in your name to “%(call)s”. See them among your pictures."),
)
YOUR_FRAMES_WAIT = Event(
    "your_frames.wait",
    _("Frames on your contact sheet are not submitted to “%(call)s”. Tick any keepers and submit them by %(when)s."),
)
SCANS_OVER_THE_LIMIT = Event(
    "scans.over_the_limit",
    _("Scans over the limit of “%(call)s” are not submitted. They are on their photographer's contact sheet."),
)
