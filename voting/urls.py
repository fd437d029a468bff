from typing import Any

from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.cache import never_cache

from voting.consumers import CallConsumer
from voting.views import board, comments, meetings, results, rounds, storyboards, votes

of_a_round = [
    path("", rounds.round, name="round"),
    path("change/", rounds.change, name="change-round"),
    path("remind/", rounds.remind, name="remind-voters"),
    path("close/", rounds.close, name="close-round"),
    path("reopen/", rounds.reopen, name="reopen-round"),
    path("cancel/", rounds.cancel, name="cancel-round"),
    path("light-table/", never_cache(votes.light_table), name="light-table"),
    path("my-votes/", votes.own_votes, name="own-votes"),
    path("votes/", votes.vote, name="vote"),
    path("preview/", results.preview, name="preview"),
    path("publish/", results.publish, name="publish"),
    path("result/", results.result, name="result"),
    path("totals.csv", results.export_totals, name="totals"),
    path("ballots.pb", results.export_ballots, name="ballots"),
]
of_a_picture = [
    path("", board.picture, name="picture"),
    path("nominate/", board.nominate, name="nominate"),
    path("nominate/undo/", board.withdraw_nomination, name="withdraw-nomination"),
    path("stance/", board.take_stance, name="stance"),
    path("comment/", comments.comment, name="comment"),
    path("show/", meetings.show, name="show"),
    path("hand/for/", meetings.raise_hand, {"is_for": True}, name="hand-for"),
    path("hand/against/", meetings.raise_hand, {"is_for": False}, name="hand-against"),
    path("settle/", meetings.settle, name="settle"),
]
of_a_comment = [
    path("reply/", comments.reply, name="reply"),
    path("edit/", comments.edit, name="edit-comment"),
    path("delete/", comments.delete, name="delete-comment"),
    path("report/", comments.report, name="report-comment"),
    path("keep/", comments.moderate, {"keep": True}, name="keep-comment"),
    path("remove/", comments.moderate, {"keep": False}, name="remove-comment"),
]
in_a_call: list[URLPattern | URLResolver] = [
    path("deadlines.ics", rounds.calendar, name="calendar"),
    path("rounds/", rounds.rounds, name="rounds"),
    path("rounds/<int:round_id>/", include(of_a_round)),
    path("board/", board.board, name="board"),
    path("board/open/", board.open_board, name="open-board"),
    path("board/deck/", board.deck, name="deck"),
    path("board/storyboard/", storyboards.storyboard, name="storyboard"),
    path("board/storyboard/share/", storyboards.share, name="share-storyboard"),
    path("board/move/", board.move, name="move"),
    path("board/keep/", board.keep, name="keep"),
    path("board/moves/<int:move_id>/undo/", board.undo, name="undo"),
    path("board/fill/", board.fill, name="fill"),
    path("board/names/", comments.names, name="names"),
    path("board/<uuid:picture_id>/", include(of_a_picture)),
    path("board/comments/<int:comment_id>/", include(of_a_comment)),
    path("meeting/", meetings.meeting, name="meeting"),
    path("meeting/end/", meetings.end, name="end-meeting"),
]

app_name = "voting"
urlpatterns = [path("calls/<slug:slug>/", include(in_a_call))]
live: Any = CallConsumer.as_asgi()  # `path` is typed for views alone
socketpatterns = [path("calls/<slug:slug>/live/", live)]
