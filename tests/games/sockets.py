"""A real socket to a running site, which keeps every frame that it gets."""

import json
import time
from uuid import uuid4

from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

PATIENCE_SECONDS = 40


def cookie_of(user):
    client = Client()
    client.force_login(user)
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def first_move(snapshot):
    view = snapshot["view"]
    match view["phase"]:
        case "shapes":
            return {"kind": "shapes", "shapes": list(range(len(view["hand_sizes"]) - 1))}
        case "hand_in":
            return {"kind": "hand_in", "card": view["hand"][0]}
        case "choose":
            return {"kind": "choose", "card": view["shown"][0]}
    gone = {standing["picked"] for standing in view["standings"]}
    return {"kind": "pick", "investor": min(set(range(len(view["hand_sizes"]))) - gone)}


class Socket:
    def __init__(self, site, table, cookie=None, path="socket/"):
        address = f"ws://127.0.0.1:{site.port}{table.get_absolute_url()}{path}"
        headers = {"Cookie": cookie} if cookie else {}
        self.connection = connect(address, additional_headers=headers, proxy=None, max_queue=None).__enter__()
        self.frames = []
        self.snapshot = None

    def receive(self):
        frame = json.loads(self.connection.recv(PATIENCE_SECONDS))
        self.frames.append(frame)
        if frame["type"] == "table":
            self.snapshot = frame
        return frame

    def until(self, condition):
        """The first snapshot from now on, or the present one, that meets the condition."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS  # the server's pulse would keep this going for ever
        while self.snapshot is None or not condition(self.snapshot):
            assert time.monotonic() < give_up_at, self.snapshot
            self.receive()
        return self.snapshot

    def send(self, type, id=None, **details):
        self.connection.send(json.dumps({"type": type, "id": id or uuid4().hex, **details}))

    def reply(self):
        while (frame := self.receive())["type"] in {"faces", "table", "talk"}:
            pass
        return frame

    def ask(self, type, **details):
        self.send(type, **details)
        return self.reply()

    def send_move(self, move=None, **details):
        self.send("move", turn=self.snapshot["turn"], move=move or first_move(self.snapshot), **details)

    def move(self, move=None, **details):
        self.send_move(move, **details)
        return self.reply()
