"""What a browser may send: `{"type", "id", …}`. Each gets the reply `done` or `refused`, with the same id."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from games.actions import chat_and_lines, hosting, playing, presence, seating
from games.identity import Person
from games.models import Table
from runtime.refusals import Refused

ID = re.compile(r"[\w-]{1,40}", re.ASCII)

Action = Callable[[Table, Person], None]


def parse(text: str | None) -> tuple[str, dict[str, Any]]:
    """A message, and its id."""
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    match message:
        case {"id": str(key)} if ID.fullmatch(key):
            return key, message
    raise Refused(_("A message is a JSON object with a type, and an id of up to 40 letters and digits."))


def action_for(key: str, message: dict[str, Any]) -> Action:
    match message:
        case {"type": "move", "turn": turn, "move": move} if (
            type(turn) is int and type(sentence := message.get("sentence", "")) is str
        ):
            return partial(playing.make_move, turn=turn, move=move, key=key, sentence=sentence)
        case {"type": "say", "text": str(text)}:
            return partial(chat_and_lines.say, text=text, key=key)
        case {"type": "line", "card": str(card), "text": str(text)} if type(message.get("was", "")) is str:
            return partial(chat_and_lines.write_line, card=card, text=text, key=key, was=message.get("was"))
        case {"type": "back"}:
            return presence.come_back
        case {"type": "start"}:
            return hosting.start
        case {"type": "resize", "size": size} if type(size) is int:
            return partial(seating.resize, size=size)
        case {"type": "replace", "seat": seat, "offer": bool(offer)} if (
            type(seat) is type(message.get("handovers", 0)) is int
        ):
            return partial(hosting.replace_player, seat_id=seat, offer=offer, handovers=message.get("handovers"))
        case {"type": "end"}:
            return hosting.end
    raise Refused(_("The table does not understand that message. Reload the page."))
