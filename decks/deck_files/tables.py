"""cards.csv and prices.csv, read as forgivingly as a call's price list."""

import re
from collections.abc import Iterable

from decks.deck_files.contents import LONGEST, MOST_FILMS_ON_A_CARD, BadDeckFiles, CardEntry, FilmEntry, list_problems
from films import catalogue
from films.catalogue import film_key
from films.price_lists import NO_PRICE, SUMMARY, BadPriceList, read_price_list
from spreadsheets import BadTable, Column, Row, blame_encoding, read_table
from translations import gettext as _

COLUMNS = (
    Column("file", ("file name", "files", "image", "picture", "photo", "scan", "path", "datei", "fichier", "archivo")),
    Column("film", ("films", "film stock", "film name", "stock", "emulsion", "pellicule", "película")),
    Column("photographer", ("photographer name", "author", "artist", "credit", "by", "fotograf"), required=False),
    Column("title", ("caption", "titel", "titre", "título"), required=False),
    Column("licence", ("license", "rights", "lizenz", "licencia"), required=False),
    Column("description", required=False),
)
DETAILS = ("photographer", "title", "licence", "description")
BETWEEN_FILMS = re.compile(r"\s\+\s|[;|]")  # a plus without spaces belongs to a name, as in "HP5+"


def read_cards(file: str, data: bytes) -> list[CardEntry]:
    try:
        rows = [row for row in read_table(data, COLUMNS) if not SUMMARY.fullmatch(row["file"])]
    except BadTable as error:
        raise BadDeckFiles(f"{file}: {error}") from None
    if not rows:
        reason = _("There are no cards below the headings. Add a row for each picture, with its film.")
        raise list_problems(file, [reason])
    if doubtful := next((row for row in rows if row.doubtful), None):
        raise list_problems(file, [f"{doubtful.place}: {blame_encoding(', '.join(doubtful.doubtful.values()))}"])
    if problems := [fault for row in rows if (fault := _find_fault(row))]:
        raise list_problems(file, problems)
    return [_read_card(row) for row in rows]


def read_prices(
    file: str, data: bytes, currency: str | None, films: Iterable[str]
) -> tuple[str | None, dict[str, int]]:
    """The currency, and the prices by the films' names."""
    try:
        price_list = read_price_list(data, currency, films)
    except BadPriceList as error:
        raise list_problems(file, error.problems) from None
    return price_list.currency, {price.film: price.amount for price in price_list.prices}


def name_films(typed: str) -> tuple[str, ...]:
    """The films of "HP5+ + Portra 400", by the catalogue's names where it knows them."""
    parts = [part.strip() for part in BETWEEN_FILMS.split(typed)]
    names = [str(catalogue.find(part) or part) for part in parts if not NO_PRICE.fullmatch(part)]
    return tuple({film_key(name): name for name in names}.values())


def describe_film(name: str, price: int | None = None) -> FilmEntry:
    stock = catalogue.find(name)
    return FilmEntry(name, stock.short_name if stock else name, price)


def _read_card(row: Row) -> CardEntry:
    texts = row["photographer"], row["title"], row["description"], row["licence"]
    return CardEntry(row["file"], name_films(row["film"]), *texts)


def _find_fault(row: Row) -> str:
    if not row["file"]:
        return _("%(row)s names no file. Name the picture’s file, or remove the row.") % {"row": row.place}
    films = name_films(row["film"])
    if len(films) > MOST_FILMS_ON_A_CARD:
        fault = _("%(row)s names %(count)d films, and a card can have %(most)d.")
        return fault % {"row": row.place, "count": len(films), "most": MOST_FILMS_ON_A_CARD}
    for name, text in [*(("film", film) for film in films), *((name, row[name]) for name in DETAILS)]:
        if len(text) > LONGEST[name]:
            fault = _("%(row)s has a %(column)s of %(count)s characters. Keep it to %(most)s.")
            return fault % {"row": row.place, "column": name, "count": f"{len(text):,}", "most": f"{LONGEST[name]:,}"}
    return ""
