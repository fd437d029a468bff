"""A call's price list, to and from the files that organisers keep."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from darkroom.tags import join_name
from films import catalogue, money
from films.catalogue import film_key
from spreadsheets import BadTable, Column, Row, blame_encoding, read_table, write_table
from translations import gettext as _
from translations import ngettext

MOST_FILMS = 2000
LONGEST_NAME = 100

COLUMNS = (
    Column(
        "film",
        ("film stock", "film name", "films", "name", "stock", "emulsion", "product", "item", "pellicule", "película"),
    ),
    Column(
        "price", ("prices", "cost", "amount", "preis", "prix", "precio", "prezzo", "preço", "prijs", "pris", "cena")
    ),
    Column("currency", ("currency code", "ccy", "curr", "währung", "devise", "moneda", "valuta"), required=False),
    Column("maker", ("brand", "make", "manufacturer"), required=False),
    Column("speed", ("iso", "asa"), required=False),
)
NO_PRICE = re.compile(r"[-–—?]*|n/?a|tb[acd]|none|null", re.IGNORECASE)
CURRENCY_IN_HEADING = re.compile(r"[A-Z]{0,2}[$€£¥]|(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])|(?<=[ _(\[])[^\W\d_]+(?=[)\]]?$)")
CURRENCY_IN_TITLE = re.compile(r"(?:\bin |\(|[Cc]urrency:? )([A-Z]{3}\b|[$€£¥]|[Ee]uros?\b)")
SUMMARY = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|average|mean)\W*", re.IGNORECASE)


class BadPriceList(ValueError):
    """Everything that is wrong with a list, so that it can be mended in one go."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


class BadRow(ValueError):
    """What is wrong with one row, without its place."""


@dataclass(frozen=True, slots=True)
class Price:
    row: int
    typed: str
    film: str  # the catalogue's name, or else the name as typed
    in_catalogue: bool
    amount: int  # in the currency's smallest unit
    is_doubtful: bool = False  # its name may be misread


@dataclass(frozen=True, slots=True)
class PriceList:
    currency: str | None
    prices: tuple[Price, ...]
    unpriced: tuple[str, ...] = ()  # films that are listed with no price


def write_price_list(prices: Iterable[tuple[str, int | None]], currency: str) -> bytes:
    """A CSV file to keep, or to fill in and import again."""
    rows = ((film, "" if amount is None else money.plain_amount(amount, currency), currency) for film, amount in prices)
    return write_table(("film", "price", "currency"), rows)


def read_price_list(
    data: bytes, currency: str | None, own_films: Iterable[str] = (), *, is_previewed: bool = False
) -> PriceList:
    """Read a list in the call's currency or, given none, in the one that the file names.

    `own_films` are those that the call has added to the catalogue; they are never held to be ambiguous.
    A name that may be misread is refused, unless somebody is going to see it before it is saved.
    """
    rows = _read_rows(data)
    priced = [row for row in rows if not NO_PRICE.fullmatch(row["price"])]
    currency = currency.upper() if currency else _infer_currency(priced)
    prices = _read_prices(priced, currency or money.NO_CURRENCY, {film_key(film) for film in own_films})
    if not is_previewed and (doubtful := [price for price in prices.values() if price.is_doubtful]):
        raise BadPriceList(_at(_("Row %(row)d") % {"row": each.row}, blame_encoding(each.typed)) for each in doubtful)
    films = {film_key(name): name for row in rows if (name := _name_film(row))}
    return PriceList(currency, tuple(prices.values()), tuple(name for key, name in films.items() if key not in prices))


def _read_rows(data: bytes) -> list[Row]:
    try:
        rows = [row for row in read_table(data, COLUMNS) if not SUMMARY.fullmatch(row["film"])]
    except BadTable as error:
        raise BadPriceList([str(error)]) from error
    if not rows:
        raise BadPriceList([_("There are no films below the headings. Add a row for each film, with its price.")])
    if len(rows) > MOST_FILMS:
        reason = _("The list has more than %(most)s rows. Keep the films that this call needs.")
        raise BadPriceList([reason % {"most": f"{MOST_FILMS:,}"}])
    return rows


def _read_prices(rows: Sequence[Row], currency: str, own_keys: set[str]) -> dict[str, Price]:
    """Each film's price, by the film's key."""
    foreign = _find_foreign_rows(rows, currency)
    problems = [_blame_currency(sign, its_rows, currency) for sign, its_rows in foreign.items()]
    blamed = {row.place for its_rows in foreign.values() for row in its_rows}
    seen: dict[str, tuple[Row, Price]] = {}
    for row in [row for row in rows if row.place not in blamed]:
        try:
            price = _read_price(row, currency, own_keys)
        except (BadRow, money.BadAmount) as error:
            problems.append(_at(row.place, str(error)))
            blamed.add(row.place)
            continue
        first_row, first = seen.setdefault(film_key(price.film), (row, price))
        if first.amount != price.amount:
            problems.append(_blame_double(row, first_row, price.film))
    if suspect := next((row for row in rows if row.place in blamed and row.doubtful), None):
        problems.append(_at(suspect.place, blame_encoding(", ".join(suspect.doubtful.values()))))
    if problems:
        raise BadPriceList(problems)
    return {key: price for key, (_row, price) in seen.items()}


def _read_price(row: Row, currency: str, own_keys: set[str]) -> Price:
    typed, stock = _typed_name(row), _find_stock(row)
    if not typed:
        reason = _("the price “%(price)s” has no film. Name the film, or remove the row.")
        raise BadRow(reason % {"price": row["price"]})
    if len(typed) > LONGEST_NAME:
        reason = _("“%(name)s…” is too long for a film's name. Keep it to %(most)d characters.")
        raise BadRow(reason % {"name": typed[:30], "most": LONGEST_NAME})
    if not stock and film_key(typed) not in own_keys and len(meanings := catalogue.fuller_names(typed)) > 1:
        choices = ", ".join(meaning.name for meaning in meanings[:4]) + ("…" if len(meanings) > 4 else "")
        reason = _("“%(name)s” is ambiguous: it could be several films (%(films)s). Write the full name.")
        raise BadRow(reason % {"name": typed, "films": choices})
    amount = money.parse_amount(row["price"], currency)
    is_doubtful = row.is_guessed and not (stock or typed.isascii())
    return Price(row.number, typed, stock.name if stock else typed, stock is not None, amount, is_doubtful)


def _typed_name(row: Row) -> str:
    if row["maker"] and row["film"]:
        return join_name(row["maker"], row["film"])
    return row["film"] or row["maker"]


def _find_stock(row: Row) -> catalogue.Stock | None:
    typed = _typed_name(row)
    return catalogue.find(f"{typed} {row['speed']}") or catalogue.find(typed)


def _name_film(row: Row) -> str:
    return str(_find_stock(row) or _typed_name(row))


def _blame_double(row: Row, first: Row, film: str) -> str:
    reason = (
        _(
            "%(film)s is listed twice, at “%(price)s” here and at “%(other)s” in row %(row)d of sheet “%(sheet)s”. "
            "Keep one price for each film."
        )
        if first.sheet
        else _(
            "%(film)s is listed twice, at “%(price)s” here and at “%(other)s” in row %(row)d. "
            "Keep one price for each film."
        )
    )
    earlier = {"other": first["price"], "row": first.number, "sheet": first.sheet}
    return _at(row.place, reason % {"film": film, "price": row["price"], **earlier})


def _at(place: str, problem: str) -> str:
    return _("%(place)s: %(problem)s") % {"place": place, "problem": problem}


def _find_signs(row: Row) -> list[str]:
    """Whatever gives the row's currency: its own cell, the price or the price's heading; failing those, the title."""
    in_heading = CURRENCY_IN_HEADING.findall(row.headings["price"])
    signs = [*filter(None, [row["currency"]]), *filter(money.is_sign, money.find_signs(row["price"]) + in_heading)]
    return signs or [sign for sign in CURRENCY_IN_TITLE.findall(row.title) if money.is_sign(sign)][:1]


def _infer_currency(rows: Sequence[Row]) -> str | None:
    """The currency that most rows name, so that the odd ones out get the blame."""
    named = Counter(currency for row in rows for sign in _find_signs(row) if (currency := money.name_currency(sign)))
    return max(named, key=named.__getitem__, default=None)


def _find_foreign_rows(rows: Sequence[Row], currency: str) -> dict[str, list[Row]]:
    """The rows in another currency than the list's, by what they call it."""
    rows_by_sign = defaultdict(list)
    for row in rows:
        for sign in dict.fromkeys(_find_signs(row)):
            rows_by_sign[sign].append(row)
    native = [sign for sign in rows_by_sign if money.is_sign_of(sign, currency)]
    if currency == money.NO_CURRENCY:  # a list in "$" names no currency, but must still keep to one
        native = [sign for sign in native if sign.casefold() == native[0].casefold()]
    return {sign: its_rows for sign, its_rows in rows_by_sign.items() if sign not in native}


def _blame_currency(sign: str, rows: Sequence[Row], currency: str) -> str:
    place = rows[0].place
    if more := len(rows) - 1:
        several = ngettext("%(place)s and %(count)d more", "%(place)s and %(count)d more", more)
        place = several % {"place": place, "count": more}
    if not money.is_sign(sign):
        reason = _("“%(sign)s” is not a currency. Write a three-letter code, such as EUR.")
    elif currency == money.NO_CURRENCY:
        reason = _("the currency “%(sign)s” differs from that of the rows above. Give every price in one currency.")
    else:
        reason = _("the currency is “%(sign)s”, but the list must be in %(wanted)s. Give every price in %(wanted)s.")
    return _at(place, reason % {"sign": sign[:30], "wanted": currency})
