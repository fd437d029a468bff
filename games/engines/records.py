"""Opens a saved game, however it was saved, and hands it to its engine."""

import json

from games.engines import ENGINES
from games.engines.contract import BadRecord, Json
from games.engines.record_fields import checked


def replay(saved: bytes) -> Json:
    record = checked(_parse(saved), dict, "The record")
    game = checked(record.get("game"), str, "game")
    if game not in ENGINES:
        raise BadRecord(f"game is {game!r}, and this version plays {' and '.join(ENGINES)}.")
    if checked(record.get("version"), int, "version") < 1:  # later versions only add keys
        raise BadRecord("version must be 1 or more.")
    return ENGINES[game].replay(record)


def _parse(saved: bytes) -> object:
    try:
        text = saved.decode(json.detect_encoding(saved))
    except UnicodeDecodeError:  # an old editor's code page: names may read oddly, but equal ones stay equal
        text = saved.decode("latin-1")
    if not (text := text.lstrip("\ufeff").rstrip("\0\x1a")).strip():
        raise BadRecord("The file is empty.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadRecord(f"This is not JSON: {error.msg} (line {error.lineno}, column {error.colno}).") from None
    except (RecursionError, ValueError):
        raise BadRecord("This is not a game's record: it is nested too deeply, or a number is too long.") from None
