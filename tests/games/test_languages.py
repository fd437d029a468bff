"""A socket speaks its own reader's language, whoever made the last move. It runs here, with a made-up catalogue."""

import json

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from babel.messages import Catalog, mofile
from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter

from games.urls import socketpatterns
from tests.games.sockets import PATIENCE_SECONDS, cookie_of
from tests.games.tables import keep_seats, started_table

GERMAN = {"This game has begun.": "Das Spiel läuft.", "It is not the time for that move.": "Nicht jetzt."}


async def connect(table, **headers):
    scope = {
        "type": "websocket",
        "path": f"{table.get_absolute_url()}socket/",
        "headers": [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()],
    }
    socket = ApplicationCommunicator(AuthMiddlewareStack(URLRouter(socketpatterns)), scope)
    await socket.send_input({"type": "websocket.connect"})
    return socket


async def next_frame(socket, type):
    while (frame := json.loads((await socket.receive_output(PATIENCE_SECONDS)).get("text", "{}"))).get("type") != type:
        pass
    return frame


def test_refusals_and_reasons_come_in_each_viewers_language(
    transactional_db, settings, tmp_path, public_edition, members
):
    catalogue, folder = Catalog("de"), tmp_path / "de" / "LC_MESSAGES"
    for english, german in GERMAN.items():
        catalogue.add(english, german)
    folder.mkdir(parents=True)
    with (folder / "django.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path], [*settings.LANGUAGES, ("de", "German")]
    table = keep_seats(started_table(public_edition, members[:3]))
    cookie = cookie_of(table.seating[0].user)

    @async_to_sync
    async def listen():
        player = await connect(table, cookie=cookie, accept_language="de-AT,de")
        move = {"type": "move", "id": "a", "turn": 0, "move": {"kind": "pick", "investor": 0}}
        watchers = [await connect(table, accept_language=language) for language in ["en", "de"]]
        heard = [(await next_frame(watcher, "table"))["why_no_seat"] for watcher in watchers]
        await player.send_input({"type": "websocket.receive", "text": json.dumps(move)})
        heard.append((await next_frame(player, "refused"))["reason"])
        heard += [(await next_frame(watcher, "table"))["why_no_seat"] for watcher in watchers]
        for socket in [player, *watchers]:
            await socket.send_input({"type": "websocket.disconnect", "code": 1000})
            await socket.wait(PATIENCE_SECONDS)
        return heard

    each_watchers = ["This game has begun.", "Das Spiel läuft."]
    assert listen() == [*each_watchers, "Nicht jetzt.", *each_watchers]
