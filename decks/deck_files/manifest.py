"""An archive's manifest. Other sites read it years later: docs/reference/formats.md has the rules for changes."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum
from typing import Any, TypeVar

from decks.deck_files.contents import (
    LONGEST,
    MOST_CARDS,
    MOST_FILMS_ON_A_CARD,
    BadDeckFiles,
    CardEntry,
    Contents,
    DesignEntry,
    FilmEntry,
    list_problems,
)
from decks.printing.deck import BadExport, Design, Framing, Pattern, Size
from films.catalogue import film_key
from spreadsheets.sheets import tidy_cell
from translations import gettext as _

NAME = "manifest.json"
FORMAT = "photocracy-deck"
VERSION = 1
LARGEST = 64 * 2**20
HIGHEST_PRICE = 2**31 - 1
LONGEST_PATH = 1000
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")

Choice = TypeVar("Choice", bound=StrEnum)


def write_manifest(contents: Contents, edition: int) -> bytes:
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "title": contents.title,
        "edition": edition,
        "description": contents.description,
        "credits": contents.credits,
        "language": contents.language,
        "currency": contents.currency,
        "design": asdict(contents.design),
        "films": [asdict(film) for film in contents.films],
        "cards": [{"number": number, **asdict(card)} for number, card in enumerate(contents.cards, 1)],
    }
    return json.dumps(manifest, ensure_ascii=False, indent=2).encode() + b"\n"


def read_manifest(data: bytes) -> Contents:
    """Validate untrusted input. Keys that this version does not know are ignored."""
    deck = _Part(_parse(data))
    _check_version(deck)
    films = _read_films(deck)
    cards = tuple(_read_card(card, films) for card in deck.parts("cards"))
    if len(cards) > MOST_CARDS:
        raise deck.blame("cards", _("%(key)s has more than %(most)s entries."), most=f"{MOST_CARDS:,}")
    if not re.fullmatch("[A-Z]{3}", currency := deck.text("currency", 3).upper()):
        raise deck.blame("currency", _("%(key)s must be a code of three letters, such as EUR."))
    texts = {name: deck.text(name, LONGEST[name]) for name in ("title", "description", "credits", "language")}
    return Contents(cards, tuple(films.values()), currency, design=_read_design(deck.part("design")), **texts)


class _Part:
    """An object of the manifest that knows where it stands, to name the place of a fault."""

    def __init__(self, fields: object, place: str = "") -> None:
        if not isinstance(fields, dict):
            fault = _("%(key)s must be an object.") if place else _("the whole must be an object.")
            raise list_problems(NAME, [fault % {"key": place.rstrip(".")}])
        self.fields: dict[str, Any] = {name: value for name, value in fields.items() if value is not None}
        self.place = place

    def blame(self, name: str, fault: str, **values: object) -> BadDeckFiles:
        return list_problems(NAME, [fault % {"key": self.place + name, **values}])

    def text(self, name: str, longest: int) -> str:
        value = self.fields.get(name, "")
        if not isinstance(value, str) or len(value) > longest:
            raise self.blame(name, _("%(key)s must be text of at most %(most)s characters."), most=f"{longest:,}")
        return UNSTORABLE.sub("", value).strip()

    def flag(self, name: str) -> bool:
        if not isinstance(value := self.fields.get(name, False), bool):
            raise self.blame(name, _("%(key)s must be true or false."))
        return value

    def choice(self, name: str, default: Choice) -> Choice:
        if (value := self.fields.get(name, default)) not in list(type(default)):
            raise self.blame(name, _("%(key)s must be one of %(choices)s."), choices=", ".join(type(default)))
        return type(default)(value)

    def part(self, name: str) -> "_Part":
        return _Part(self.fields.get(name, {}), f"{self.place}{name}.")

    def parts(self, name: str) -> Iterator["_Part"]:
        if not isinstance(entries := self.fields.get(name), list):
            raise self.blame(name, _("%(key)s must be a list."))
        return (_Part(entry, f"{self.place}{name}[{index}].") for index, entry in enumerate(entries))


def _parse(data: bytes) -> object:
    if len(data) > LARGEST:
        raise BadDeckFiles(_("%(file)s is larger than %(most)d MB.") % {"file": NAME, "most": LARGEST // 2**20})
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        raise BadDeckFiles(_("%(file)s is not saved as Unicode. Save it as UTF-8.") % {"file": NAME}) from None
    except json.JSONDecodeError as error:
        reason = _("%(file)s is not valid JSON: %(cause)s, in line %(line)d.")
        raise BadDeckFiles(reason % {"file": NAME, "cause": error.msg, "line": error.lineno}) from None
    except (ValueError, RecursionError):
        raise BadDeckFiles(_("%(file)s is not valid JSON. Export the archive again.") % {"file": NAME}) from None


def _check_version(deck: _Part) -> None:
    if deck.fields.get("format") != FORMAT:
        reason = _("%(file)s is not that of a Photocracy deck: its format must be “%(format)s”.")
        raise BadDeckFiles(reason % {"file": NAME, "format": FORMAT})
    version = deck.fields.get("version")
    if type(version) is not int or version < 1:
        raise deck.blame("version", _("%(key)s must be a whole number from 1."))
    if version > VERSION:
        reason = _("This archive is of version %(version)d, and this site reads up to %(known)d. Upgrade the site.")
        raise BadDeckFiles(reason % {"version": version, "known": VERSION})


def _read_films(deck: _Part) -> dict[str, FilmEntry]:
    films: dict[str, FilmEntry] = {}
    for film in deck.parts("films"):
        name, price = tidy_cell(film.text("name", LONGEST["film"])), film.fields.get("price")
        if not name or film_key(name) in films:
            raise film.blame("name", _("%(key)s must be given, and differ from every other film’s."))
        if price is not None and (type(price) is not int or not 0 <= price <= HIGHEST_PRICE):
            fault = _("%(key)s must be a whole number of the currency’s smallest unit, such as 950 for 9.50.")
            raise film.blame("price", fault)
        films[film_key(name)] = FilmEntry(name, film.text("short_name", LONGEST["film"]) or name, price)
    return films


def _read_card(card: _Part, films: dict[str, FilmEntry]) -> CardEntry:
    names = card.fields.get("films", [])
    if not isinstance(names, list) or len(names) > MOST_FILMS_ON_A_CARD:
        raise card.blame("films", _("%(key)s must be a list of at most %(most)d names."), most=MOST_FILMS_ON_A_CARD)
    for name in names:
        if not isinstance(name, str) or film_key(name) not in films:
            fault = _("%(key)s has %(film)s, which is not among the deck’s films.")
            raise card.blame("films", fault, film=repr(name)[:100])
    if not (file := card.text("file", LONGEST_PATH)):
        raise card.blame("file", _("%(key)s must name the card’s picture."))
    try:
        framing = Framing.from_json(card.part("framing").fields)
    except BadExport as error:
        raise card.blame("framing", _("%(key)s is wrong. %(cause)s"), cause=error) from None
    texts = {name: card.text(name, LONGEST[name]) for name in ("photographer", "title", "description", "licence")}
    named = tuple(dict.fromkeys(films[film_key(name)].name for name in names))
    return CardEntry(file, named, framing=framing, taken_down=card.flag("taken_down"), **texts)


def _read_design(design: _Part) -> DesignEntry:
    usual = DesignEntry()
    try:
        colour = Design(colour=design.text("colour", 7) or usual.colour).colour
    except BadExport:
        raise design.blame("colour", _("%(key)s must be written like %(usual)s."), usual=usual.colour) from None
    size: Size = design.choice("size", usual.size)
    pattern: Pattern = design.choice("pattern", usual.pattern)
    flags = {name: design.flag(name) for name in ("full_bleed", "white_border", "names_photographers")}
    return DesignEntry(size, colour=colour, pattern=pattern, artwork=design.text("artwork", LONGEST_PATH), **flags)
