from voting.models.board import Comment, Hand, Meeting, Move, Panel, Placement, Report, Stance
from voting.models.places import Place, reasons_for
from voting.models.rounds import Ballot, Entry, Jury, Marks, Pool, Reminder, Round, Rule, Vote

__all__ = [
    "Ballot",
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
