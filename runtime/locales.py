"""Dates, times and money as the reader writes them, whatever language the site speaks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime
from functools import lru_cache

from babel import Locale, UnknownLocaleError, dates
from django.utils import timezone

DEFAULT = Locale("en", "GB")  # for commands

_reader: ContextVar[Locale] = ContextVar("reader", default=DEFAULT)


def reader() -> Locale:
    return _reader.get()


@contextmanager
def override(accept_language: str) -> Iterator[None]:
    """Follow the first locale in a browser's `Accept-Language`."""
    token = _reader.set(_locale(accept_language.partition(",")[0].partition(";")[0].strip()[:35]))
    try:
        yield
    finally:
        _reader.reset(token)


def day(value: datetime) -> str:
    return str(dates.format_date(timezone.localdate(value), "medium", reader()))


def moment(value: datetime) -> str:
    """A date and time in the current zone, which it names."""
    local = timezone.localtime(value)
    date = dates.format_skeleton("yMMMEd", local.replace(tzinfo=None), locale=reader())
    return f"{date}, {dates.format_time(local.time(), 'short', locale=reader())} {local.tzname()}"


@lru_cache(maxsize=256)
def _locale(code: str) -> Locale:
    with suppress(UnknownLocaleError, ValueError):
        return Locale.parse(code, sep="-")
    with suppress(UnknownLocaleError, ValueError):  # German in a country that has no German conventions
        return Locale.parse(code.partition("-")[0])
    return DEFAULT
