from typing import Any

from django.urls import include, path

from games.live.consumer import TableConsumer
from games.views import card_back, finished_games, galleries, guests, keepsakes, lobby, tables

app_name = "games"
_at_a_table = [
    path("", tables.table, name="table"),
    path("screen/", tables.screen, name="screen"),
    path("qr.png", tables.qr_code, name="qr-code"),
    path("back.jpg", card_back.card_back, name="card-back"),
    path("leave/", tables.leave, name="leave"),
    path("rematch/", tables.rematch, name="rematch"),
    path("cards/<uuid:card_id>/<size:size>.webp", guests.card, name="card"),
    path("story/", finished_games.story, name="story"),
    path("story.jpg", keepsakes.picture, name="picture"),
    path("story.pdf", keepsakes.booklet, name="booklet"),
    path("preview.jpg", keepsakes.preview, name="preview"),
    path("share/", galleries.share, name="share"),
    path("unshare/", galleries.withdraw, name="unshare"),
    path("replay/", finished_games.replay, name="replay"),
    path("record.json", finished_games.record, name="record"),
]
urlpatterns = [
    path("play/", lobby.lobby, name="lobby"),
    path("play/guest/", guests.own_games, name="guest"),
    path("play/guest/<slug:token>/", guests.personal_link, name="guest-link"),
    path("decks/<slug:slug>/play/", lobby.new_table, name="new-table"),
    path("decks/<slug:slug>/stories/", galleries.stories, name="stories"),
    path("cards/<uuid:card_id>/photographer/", galleries.photographer, name="photographer"),
    path("rules/<slug:slug>/", lobby.rules, name="rules"),
    path("tables/<uuid:table_id>/", include(_at_a_table)),
]
_socket: Any = TableConsumer.as_asgi()  # Django's `path` is typed for views only
socketpatterns = [
    path("tables/<uuid:table_id>/socket/", _socket),
    path("tables/<uuid:table_id>/screen/socket/", _socket, {"is_screen": True}),
]
