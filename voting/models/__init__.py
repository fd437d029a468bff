from voting.models.board import Comment, Hand, Meeting, Move, Panel, Placement, Report, Stance
from voting.models.places import Place, reasons_for
from voting.models.rounds import Entry, Jury, Marks, Pool, Reminder, Round, Rule, Vote

__all__ = [
    "Comment",
    "Entry",
    "Hand",
    "Jury",
    "Marks",
    "Meeting",
    "Move",
    "Panel",
    "Place",
    "Placement",
    "Pool",
    "Reminder",
    "Report",
    "Round",
    "Rule",
    "Stance",
    "Vote",
    "reasons_for",
]
