"""Django's sessions in the database, whose one query every request makes."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from runtime.compiled import compiled_query


class SessionStore(db.SessionStore):  # the class's name is part of every stored session's signature
    def _get_session_from_db(self) -> Session | None:
        for session in _unexpired(key=self.session_key, now=timezone.now()):
            return session
        self._session_key = None
        return None


@compiled_query
def _unexpired(*, key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)
