"""Every write. Views have checked the actor's role; what depends on the call's state is checked here, under a lock."""

from voting.actions.board import (
    keep_one,
    move,
    nominate,
    open_board,
    put_in_deck,
    take_out_of_deck,
    take_stance,
    undo_move,
    withdraw_nomination,
)
from voting.actions.comments import comment, delete_comment, edit_comment, moderate, report, share_storyboard
from voting.actions.dealing import deal, enter_latecomers, look_for_latecomers_soon, spare_pictures
from voting.actions.filling import fill
from voting.actions.meetings import end_meeting, raise_hand, settle, show
from voting.actions.results import publish
from voting.actions.rounds import (
    cancel_round,
    change_round,
    close_round,
    open_round,
    remind_of_deadline,
    remind_voters,
    reopen_round,
)
from voting.actions.votes import cast_votes, drop_open_votes

__all__ = [
    "cancel_round",
    "cast_votes",
    "change_round",
    "close_round",
    "comment",
    "deal",
    "delete_comment",
    "drop_open_votes",
    "edit_comment",
    "end_meeting",
    "enter_latecomers",
    "fill",
    "keep_one",
    "look_for_latecomers_soon",
    "moderate",
    "move",
    "nominate",
    "open_board",
    "open_round",
    "publish",
    "put_in_deck",
    "raise_hand",
    "remind_of_deadline",
    "remind_voters",
    "reopen_round",
    "report",
    "settle",
    "share_storyboard",
    "show",
    "spare_pictures",
    "take_out_of_deck",
    "take_stance",
    "undo_move",
    "withdraw_nomination",
]
