"""Each member's language and time zone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation

from members.models import User
from runtime import locales


@contextmanager
def writing_to(user: User) -> Iterator[None]:
    """For a mail, whose reader's browser is not there to ask."""
    language = user.language or user.browser_language or settings.LANGUAGE_CODE
    with translation.override(language), locales.override(language), timezone.override(user.time_zone):
        yield


def remember_browser_language(request: HttpRequest | None, user: User, **_signal: Any) -> None:
    if request and (language := translation.get_language_from_request(request)) != user.browser_language:
        user.browser_language = language
        user.save(update_fields=["browser_language"])
