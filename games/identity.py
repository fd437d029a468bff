"""Who is asking. A name is never an identity: a member is known by their account, and a guest by their session."""

from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.utils.crypto import salted_hmac

from members.models import User

GUEST = "guest"  # the session's key


class Person(NamedTuple):
    user_id: int | None = None
    guest: str = ""

    @classmethod
    def of(cls, user: User | AnonymousUser, session: SessionBase) -> "Person":
        return cls(user.pk, session.get(GUEST, ""))

    @classmethod
    def remembered(cls, user: User | AnonymousUser, session: SessionBase, form_key: str) -> "Person":
        """As `of`, but a stranger becomes a guest, so that they can hold a seat."""
        if not user.is_authenticated:
            # Both halves of a double click come without a session, and must become the same guest.
            session.setdefault(GUEST, salted_hmac("games.guest", form_key, algorithm="sha256").hexdigest()[:32])
        return cls.of(user, session)

    def is_same_as(self, other: "Person") -> bool:
        return bool((self.user_id and self.user_id == other.user_id) or (self.guest and self.guest == other.guest))
