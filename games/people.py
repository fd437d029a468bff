"""Who is asking. A name is never an identity: a member is known by their account, and a guest by their session."""

import secrets
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase

from members.models import User

GUEST = "guest"  # the session's key


class Person(NamedTuple):
    user_id: int | None = None
    guest: str = ""

    @classmethod
    def of(cls, user: User | AnonymousUser, session: SessionBase) -> "Person":
        # A guest who signs in keeps their token, and so their seats.
        return cls(user.pk, session.get(GUEST, ""))

    @classmethod
    def remembered(cls, user: User | AnonymousUser, session: SessionBase) -> "Person":
        """As `of`, but a stranger becomes a guest, so that they can hold a seat."""
        if not user.is_authenticated:
            session.setdefault(GUEST, secrets.token_hex(16))
        return cls.of(user, session)

    def is_same_as(self, other: "Person") -> bool:
        return bool((self.user_id and self.user_id == other.user_id) or (self.guest and self.guest == other.guest))
