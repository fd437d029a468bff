"""`gettext` for the pure packages, which may not import Django. It reads the same catalogues as Django does."""

from collections.abc import Callable
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path
from typing import Any

CATALOGUES = Path(__file__).parent / "locale"

Source = dict[str, Any]  # the English message, and any plural and values

_ask_language: Callable[[], str | None] = lambda: None  # noqa: E731


def follow(ask_language: Callable[[], str | None]) -> None:
    """Say where this process learns the language to speak, as a code like "pt-br". Until then it is English."""
    global _ask_language
    _ask_language = ask_language


def language() -> str | None:
    return _ask_language()


class Sentence(str):
    """Text that remembers its message and values, so that it can be stored and worded again for another reader."""

    source: Source

    def __str__(self) -> str:
        return self  # so that it survives `str(error)`

    def __mod__(self, values: Any) -> str:
        if not isinstance(values, dict):
            return str.__mod__(self, values)
        return say(self.source | {"values": {name: _plain(value) for name, value in values.items()}})


def say(source: Source) -> Sentence:
    catalogue, message = _catalogue(language()), source["message"]
    text = catalogue.ngettext(message, *source["plural"]) if "plural" in source else catalogue.gettext(message)
    if "values" in source:
        text %= {name: say(value) if isinstance(value, dict) else value for name, value in source["values"].items()}
    sentence = Sentence(text)
    sentence.source = source
    return sentence


def gettext(message: str) -> str:
    return say({"message": message})


def ngettext(singular: str, plural: str, count: int) -> str:
    return say({"message": singular, "plural": [plural, count]})


def gettext_noop(message: str) -> str:
    """Marks a constant, which is translated where it is used."""
    return message


def _plain(value: object) -> Any:
    if isinstance(value, int | float):
        return value
    text = str(value)
    return text.source if isinstance(text, Sentence) else text


@cache
def _catalogue(code: str | None) -> NullTranslations:
    tongue, _, country = (code or "en").partition("-")
    return translation("django", CATALOGUES, [f"{tongue}_{country.upper()}" if country else tongue], fallback=True)
