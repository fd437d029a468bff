import json
import logging
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from games.identity import Person
from games.live import messages
from games.live.relay import Relay
from games.live.viewers import Viewer
from runtime.refusals import Refused

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    """A player's or spectator's socket. The protocol is in docs/reference/formats.md."""

    channel_layer_alias = ""  # the table's relay listens, once for all of its sockets

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        user, session, route = scope["user"], scope["session"], scope["url_route"]["kwargs"]
        password = user.password if user.is_authenticated else ""
        person, language = Person.of(user, session), _language(scope)
        self.viewer = Viewer(person, route.get("is_screen", False), session.session_key, password, language, send)
        translation.activate(language)  # for this socket's task, and what it has done on the database's threads
        self.table_id = route["table_id"]
        self.relay: Relay | None = None
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.relay:
                self.relay.remove(self.viewer)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first close old connections, on a thread that all sockets share and that none of ours use.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        await self.accept()  # a browser cannot tell a refused handshake from a server that is down
        self.relay = Relay.of(self.table_id)
        await self.relay.add(self.viewer)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert self.relay is not None
        key = None
        reply: dict[str, str | None]
        try:
            key, message = messages.parse(text_data)
            await self.relay.act(self.viewer, messages.action_for(key, message))
            reply = {"type": "done", "id": key}
        except Refused as refusal:
            reply = {"type": "refused", "id": key, "reason": str(refusal)}
        except db.Error as error:
            logger.warning("Could not store a change to table %s: %s", self.table_id, error)
            reply = {
                "type": "delayed",
                "id": key,
                "reason": _("The server cannot store anything just now. Trying again…"),
            }
        self.viewer.queue("reply", json.dumps(reply))
        if self.viewer.sending:
            await self.viewer.sending  # whoever does not read replies gets no further


def _language(scope: Any) -> str:
    """The one that the page was given. No middleware picks it for a socket."""
    if scope["user"].is_authenticated and scope["user"].language:
        return str(scope["user"].language)
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META["HTTP_ACCEPT_LANGUAGE"] = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)
