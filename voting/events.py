"""What this app writes in a call's log, after the actor's name, and what it tells people."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from runtime.events import Event

BOARD_OPENED = Event("board.opened", _("opened the board without a vote."))
PICTURES_TAKEN_IN = Event("pictures.taken_in", _("took in %(codes)s."))
PICTURES_PROPOSED = Event("pictures.proposed", _("put %(codes)s up for discussion."))
PICTURES_TAKEN_OUT = Event("pictures.taken_out", _("took out %(codes)s."))
MOVE_UNDONE = Event("move.undone", _("undid the move of %(codes)s."))
COMMENT_REPLIED_TO = Event("comment.replied_to", _("%(name)s replied to you about picture %(code)s in “%(call)s”."))
COMMENT_REPORTED = Event("comment.reported", _("A comment on picture %(code)s in “%(call)s” has been reported."))
COMMENT_KEPT = Event("comment.kept", _("let a comment on %(code)s stand."))
COMMENT_REMOVED = Event("comment.removed", _("removed a comment on %(code)s."))
YOU_MENTIONED = Event("you.mentioned", _("%(name)s mentioned you about picture %(code)s in “%(call)s”."))
MEETING_STARTED = Event("meeting.started", _("started a meeting."))
HANDS_TOOK_IN = Event("hands.took_in", _("took in %(codes)s, on a show of hands, %(ayes)d for and %(noes)d against."))
HANDS_TOOK_OUT = Event(
    "hands.took_out", _("took out %(codes)s, on a show of hands, %(ayes)d for and %(noes)d against.")
)
HANDS_CHANGED_NOTHING = Event(
    "hands.changed_nothing", _("left %(code)s where it was, on a show of hands, %(ayes)d for and %(noes)d against.")
)
MEETING_ENDED = Event("meeting.ended", _("ended the meeting."))
ROUND_PUBLISHED = Event("round.published", _("published round %(number)d (%(terms)s): %(taken)d in."))
RESULT_ANNOUNCED = Event(
    "result.announced", _("Round %(number)d of “%(call)s” has its result: %(taken)d in. The discussion is open.")
)
ROUND_OPENED = Event("round.opened", _("opened round %(number)d, until %(when)s."))
ROUND_ANNOUNCED = Event("round.announced", _("Round %(number)d of “%(call)s” is open for your votes until %(when)s."))
ROUND_CHANGED = Event("round.changed", _("changed the settings of round %(number)d, which closes on %(when)s."))
ROUND_CLOSED = Event("round.closed", _("closed round %(number)d."))
ROUND_REOPENED = Event("round.reopened", _("reopened round %(number)d, until %(when)s."))
ROUND_CANCELLED = Event("round.cancelled", _("cancelled round %(number)d, and its votes with it."))
VOTERS_REMINDED = Event("voters.reminded", _("reminded the voters who have not finished round %(number)d."))
YOUR_VOTES_LEFT = Event(
    "your_votes.left", _("You have pictures left to vote on in “%(call)s”. The round closes on %(when)s.")
)
DEADLINE_NEAR = Event("deadline.near", _("“%(call)s” takes pictures only until %(when)s."))
DECK_FILLED = Event("deck.filled", _("filled the deck with %(codes)s."))
DECK_FILLED_BY_LOT = Event(
    "deck.filled_by_lot",
    ngettext_lazy(
        "filled the deck with %(codes)s, drawing %(drawn)d by lot.",
        "filled the deck with %(codes)s, drawing %(drawn)d of them by lot.",
        "drawn",
    ),
)
ROUND_OPENED_TO_AUDIT = Event(
    "round.opened_to_audit",
    _("opened round %(number)d, until %(when)s. Its ballots will be open to audit, without names."),
)
ROUND_ANNOUNCED_WITH_AUDIT = Event(
    "round.announced_with_audit",
    _(
        "Round %(number)d of “%(call)s” is open for your votes until %(when)s. "
        "Its ballots will be open to audit, without names."
    ),
)
