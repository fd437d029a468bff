"""What happened is stored as data, and worded for each reader: in their language and zone, with today's names."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypedDict

from django.contrib.auth import get_user_model
from django.db import models
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from runtime import locales
from translations import Sentence, say

EVENTS: dict[str, "Event"] = {}
AS_WRITTEN = "as-written"  # the kind of a sentence that release 0.1 stored; its value "wording" has the text


class Occurrence(TypedDict):
    kind: str
    values: dict[str, Any]


@dataclass(frozen=True)
class Event:
    """Declared in an app's `events` module. Its kind is stored in rows, so it outlives any change of wording."""

    kind: str
    wording: StrOrPromise

    def __post_init__(self) -> None:
        assert EVENTS.setdefault(self.kind, self) is self, f"Two events are called {self.kind}."

    def __call__(self, **values: object) -> Occurrence:
        return {"kind": self.kind, "values": {name: _stored(value) for name, value in values.items()}}


class Recorded(models.Model):
    """A row that holds an occurrence."""

    kind = models.CharField(max_length=60)
    values = models.JSONField(default=dict)

    names: Mapping[int, str] | None = None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        return word({"kind": self.kind, "values": self.values}, self.names)


class SentenceField(models.TextField):
    """Text that is read in the reader's language, if it was made with `translations.gettext`: a refusal, an error."""

    MARK = "\x1e"  # before JSON, as in RFC 7464

    def get_prep_value(self, value: Any) -> Any:
        return self.MARK + json.dumps(value.source) if isinstance(value, Sentence) else super().get_prep_value(value)

    def from_db_value(self, value: str | None, *_context: Any) -> str | None:
        return say(json.loads(value[1:])) if value and value.startswith(self.MARK) else value


def fetch_names(rows: Iterable[Recorded]) -> None:
    """With one query for a whole page."""
    rows = list(rows)
    names = _names(row.values for row in rows)
    for row in rows:
        row.names = names


def word(occurrence: Occurrence, names: Mapping[int, str] | None = None) -> str:
    kind, stored = occurrence["kind"], occurrence["values"]
    names = _names([stored]) if names is None else names
    values = {name: _worded(value, names) for name, value in stored.items()}
    return str((values.pop("wording") if kind == AS_WRITTEN else EVENTS[kind].wording) % values)


def _stored(value: object) -> Any:
    """A person is stored by id. Anything else is stored as it is called now, since it may be deleted."""
    if isinstance(value, get_user_model()):
        return {"user": value.pk}
    if isinstance(value, models.Model) and (user_id := getattr(value, "user_id", None)):
        return {"user": user_id}
    if isinstance(value, datetime):
        return {"moment": value.isoformat()}
    if isinstance(value, list):
        return [_stored(part) for part in value]
    if isinstance(value, Sentence):
        return value.source
    return value if isinstance(value, int) else str(value)


def _worded(value: Any, names: Mapping[int, str]) -> Any:
    match value:
        case {"user": user_id}:
            return names.get(user_id) or _("A former member")
        case {"moment": moment}:
            return locales.moment(datetime.fromisoformat(moment))
        case {"message": str()}:
            return say(value)
        case list():
            return ", ".join(_worded(part, names) for part in value)
    return value


def _names(stored: Iterable[dict[str, Any]]) -> dict[int, str]:
    ids = {
        value["user"] for values in stored for value in values.values() if isinstance(value, dict) and "user" in value
    }
    return {user.pk: str(user) for user in get_user_model()._base_manager.filter(pk__in=ids, deleted_at=None)}
