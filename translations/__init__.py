"""`gettext` for the pure packages, which may not import Django. It reads the same catalogues as Django does."""

from collections.abc import Callable
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path

CATALOGUES = Path(__file__).parent / "locale"

_ask_language: Callable[[], str | None] = lambda: None  # noqa: E731


def follow(ask_language: Callable[[], str | None]) -> None:
    """Say where this process learns the language to speak, as a code like "pt-br". Until then it is English."""
    global _ask_language
    _ask_language = ask_language


def language() -> str | None:
    return _ask_language()


def gettext(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def gettext_noop(message: str) -> str:
    """Marks a constant, which is translated where it is used."""
    return message


@cache
def _catalogue(code: str | None) -> NullTranslations:
    tongue, _, country = (code or "en").partition("-")
    return translation("django", CATALOGUES, [f"{tongue}_{country.upper()}" if country else tongue], fallback=True)
