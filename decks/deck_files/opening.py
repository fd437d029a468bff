"""From a folder, a ZIP or uploaded files to what they say, and where each card's picture is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from decks.deck_files import manifest, tables
from decks.deck_files.contents import MOST_CARDS, BadDeckFiles, CardEntry, Contents, list_problems
from decks.deck_files.listing import Listing, check_count, is_zip, list_folder
from decks.deck_files.zips import Unzipper
from films.catalogue import film_key
from films.money import NO_CURRENCY
from runtime.isolation import Progress
from spreadsheets import LARGEST_FILE
from translations import gettext as _

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".csv.txt", ".txt")

Source = Path | Mapping[str, Path]  # a folder or a ZIP; or files, by the names under which they were sent


@dataclass(frozen=True, slots=True)
class DeckFiles:
    contents: Contents
    paths: dict[str, Path]  # by the names in the contents
    missing: dict[str, str]  # the other names in the contents, each with the reason
    unlisted: list[str]  # files that nothing names


def open_deck_files(
    source: Source, scratch: Path, currency: str | None, progress: Progress, reserve: int = 0
) -> DeckFiles:
    """Prices must be in the currency, if one is given. Paths may lie in `scratch`, where `reserve` bytes stay free."""
    unzipper = Unzipper(scratch, reserve, progress)
    files = _gather(source, unzipper)
    listing = Listing(files)
    table = _find_table(listing, "cards")
    if not table and (found := listing.find_uppermost(manifest.NAME)):
        contents = manifest.read_manifest(_read(files[found], manifest.LARGEST))
        if currency not in {None, contents.currency}:
            reason = _("The archive’s prices are in %(found)s, and they must be in %(wanted)s.")
            raise BadDeckFiles(reason % {"found": contents.currency, "wanted": currency})
        return _match(contents, [found], listing, files, unzipper)
    price_list = _find_table(listing, "prices")
    contents = _read_tables(table, price_list, listing, files, currency)
    return _match(contents, [table, price_list], listing, files, unzipper)


def _find_table(listing: Listing, stem: str) -> str:
    return listing.find_uppermost(*(stem + suffix for suffix in TABLE_SUFFIXES)) or ""


def _gather(source: Source, unzipper: Unzipper) -> Mapping[str, Path]:
    if isinstance(source, Path):
        if source.is_dir():
            return _with_zips_as_folders(list_folder(source), unzipper)
        if source.suffix.lower() != ".zip" and _read(source, 1) != b"PK":
            raise BadDeckFiles(_("This is neither a folder nor a ZIP."))
        return unzipper.unzip(source)
    if len(source) == 1 and is_zip(name := next(iter(source))):
        return unzipper.unzip(source[name])
    return _with_zips_as_folders(source, unzipper)


def _with_zips_as_folders(files: Mapping[str, Path], unzipper: Unzipper) -> dict[str, Path]:
    gathered = {name: path for name, path in files.items() if not is_zip(name)}
    for name in filter(is_zip, files):
        try:
            gathered |= {f"{name}/{inner}": path for inner, path in unzipper.unzip(files[name]).items()}
        except BadDeckFiles as error:
            raise BadDeckFiles(f"{name}: {error}") from None
        check_count(len(gathered))
    return gathered


def _read(path: Path, limit: int) -> bytes:
    """Enough for its reader to see that it is over the limit."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def _read_tables(
    table: str, price_list: str, listing: Listing, files: Mapping[str, Path], currency: str | None
) -> Contents:
    if table:
        cards = tables.read_cards(table, _read(files[table], LARGEST_FILE))
    else:
        cards = [CardEntry(name) for name in listing.pictures]
    if len(cards) > MOST_CARDS:
        reason = _("There are %(count)s cards here, and an import takes %(most)s at a time.")
        raise BadDeckFiles(reason % {"count": f"{len(cards):,}", "most": f"{MOST_CARDS:,}"})
    named = [film for card in cards for film in card.films]
    films = {film_key(name): tables.describe_film(name) for name in reversed(dict.fromkeys(named))}  # first spelling
    if price_list:
        currency, prices = tables.read_prices(price_list, _read(files[price_list], LARGEST_FILE), currency, named)
        for name, price in prices.items():
            films[film_key(name)] = replace(films.get(film_key(name)) or tables.describe_film(name), price=price)
    elif not cards:
        raise BadDeckFiles(
            _("There are no pictures here. Import an archive, or pictures with cards.csv and prices.csv.")
        )
    return Contents(tuple(cards), tuple(films.values()), currency or NO_CURRENCY)


def _match(
    contents: Contents, read: list[str], listing: Listing, files: Mapping[str, Path], unzipper: Unzipper
) -> DeckFiles:
    """`read` has the files that the contents came from, first the one that names the pictures."""
    table = read[0]
    named_as: dict[str, str] = {}
    missing, doubles = {}, []
    for typed in filter(None, [*(card.file for card in contents.cards), contents.design.artwork]):
        match listing.find(typed, beside=table):
            case [] if unzipper.has_met_legacy_names and not typed.isascii():
                missing[typed] = _(
                    "The ZIP's names are not saved as Unicode, so this file cannot be told from the others. "
                    "Import the folder instead, or give the file a plain name."
                )
            case []:
                missing[typed] = _("There is no such file.")
            case [name] if name in named_as:
                doubles.append(_("“%(name)s” is listed twice. Keep one card for each picture.") % {"name": typed})
            case [name]:
                named_as[name] = typed
            case [one, other, *_more]:
                missing[typed] = _("It could be “%(one)s” or “%(other)s”.") % {"one": one, "other": other}
    if doubles:
        raise list_problems(table, doubles)
    paths = {typed: files[name] for name, typed in named_as.items()}
    return DeckFiles(
        contents, paths, missing, [name for name in listing.names if name not in named_as and name not in read]
    )
