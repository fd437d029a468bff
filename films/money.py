"""Prices, kept as whole numbers of a currency's smallest unit: 950 is 9.50 euros, but 950 yen."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from functools import cache

from babel import Locale, UnknownLocaleError, numbers
from babel.core import get_global

from translations import gettext as _

LARGEST_AMOUNT = 2**31 - 1
NO_CURRENCY = "XXX"  # ISO 4217's code for "none": two digits, and any sign will do

# Signs and words that several currencies share, so that they can confirm a currency but never name one.
SHARED_SIGNS = {"$", "¥", "kr", "fr", "rs", "dollar", "dollars", "peso", "pesos"}
ABBREVIATIONS = {"dollar": "$", "peso": "$", "franc": "fr", "rupee": "rs", "yuan": "¥"}
EVERYDAY_SIGNS = {
    "CHF": {"sfr"},
    "CAD": {"c$", "can$"},
    "CZK": {"kč"},
    "HUF": {"ft"},
    "JPY": {"円"},
    "KRW": {"원"},
    "CNY": {"元", "rmb"},
    "PLN": {"zł", "zl"},
    "RUB": {"₽", "руб"},
    "TRY": {"₺", "tl"},
    "UAH": {"₴", "грн"},
    "USD": {"us$"},
    "AUD": {"au$"},
    "GBP": {"pound", "pounds"},
}

PRICE = re.compile(r"(?P<before>\D*?)(?P<number>(?:(?<![^\W\d])[.,])?\d(?:[\d.,' ]*\d)?)(?P<after>\D*)")
SIGN_AS_POINT = re.compile(r"(\d+) ?([€$£]) ?(\d\d)")  # 9€50
SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE][+-]?\d\d?")  # 1.39E+01
NO_CENTS = re.compile(r"(?<=\d)[.,:/] ?[-=]+")  # 9,-
GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])(?:\d{2,3}\1)*\d{3}")  # pairs too, as in India's 1,23,456
PUNCTUATION = str.maketrans("−–—‐’‘٫٬", "----''.'")


class BadAmount(ValueError):
    """Text that is no price. The message gives the value, the cause and what to write."""


def digits(currency: str) -> int:
    """How many decimals the currency has."""
    return numbers.get_currency_precision(currency.upper())


def plain_amount(amount: int, currency: str) -> str:
    """An amount as forms and files hold it: "9.50"."""
    return f"{_in_units(amount, currency):f}"


def format_money(amount: int, currency: str, locale: str = "en") -> str:
    """An amount as people read it: "€9.50". The locale may be spelled as Django does, "en-gb"."""
    try:
        conventions = Locale.parse(locale.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        conventions = Locale("en")
    if currency == NO_CURRENCY:
        return numbers.format_decimal(_in_units(amount, currency), "#,##0.00", locale=conventions)
    return numbers.format_currency(_in_units(amount, currency), currency.upper(), locale=conventions)


def parse_amount(text: str, currency: str) -> int:
    """Read a price as people write it: "9.50", "9,50 €", "EUR 1 234,50", "9,-"."""
    currency = currency.upper()
    number, signs = _split_price(text)
    for sign in signs:
        if not is_sign_of(sign, currency):
            raise BadAmount(_blame_sign(text, sign, currency))
    amount = _parse_number(number, text.strip(), currency).scaleb(digits(currency))
    if amount > LARGEST_AMOUNT:
        most = plain_amount(LARGEST_AMOUNT, currency)
        raise BadAmount(_("“%(price)s” is too large: the most is %(most)s.") % {"price": text.strip(), "most": most})
    return int(amount)


def find_signs(text: str) -> list[str]:
    """Whatever stands beside the number in a price, such as "€" or "EUR"."""
    try:
        return _split_price(text)[1]
    except BadAmount:
        return []


def name_currency(sign: str) -> str | None:
    """The code of the one currency that a code, sign or name stands for: "EUR" for "eur", "€" or "Euro"."""
    return _currencies_by_sign().get(_sign_key(sign))


def is_sign(text: str) -> bool:
    """Whether the text stands for money at all."""
    return name_currency(text) is not None or _sign_key(text) in SHARED_SIGNS


def is_sign_of(sign: str, currency: str) -> bool:
    """Whether a price in this currency may carry the sign, as Canadian dollars may carry "$"."""
    if currency == NO_CURRENCY:
        return is_sign(sign)
    return name_currency(sign) == currency or _sign_key(sign) in _signs_at_home(currency)


def _in_units(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-digits(currency))


def _split_price(text: str) -> tuple[str, list[str]]:
    shown = "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    tidied = " ".join(shown.translate(PUNCTUATION).split())
    if not tidied:
        raise BadAmount(_("The price is empty. Write a number, such as 9.50."))
    if len(tidied) > 60:
        reason = _("“%(price)s…” is too long for a price. Write a number, such as 9.50.")
        raise BadAmount(reason % {"price": tidied[:20]})
    if parts := SIGN_AS_POINT.fullmatch(tidied):
        return f"{parts[1]}.{parts[3]}", [parts[2]]
    if SCIENTIFIC.fullmatch(tidied):
        return f"{Decimal(tidied.replace(',', '.')):.9f}", []
    if not (parts := PRICE.fullmatch(NO_CENTS.sub(" ", tidied))):
        raise BadAmount(_blame_number(text.strip()))
    before, after = parts["before"], parts["after"]
    if "-" in before + after or ("(" in before and ")" in after):
        raise BadAmount(_("“%(price)s” is negative. Write a price of zero or more.") % {"price": text.strip()})
    number = re.sub(r"\d", lambda digit: str(int(digit[0])), parts["number"])  # from any script
    return number, [sign for side in (before, after) if (sign := side.strip(" .+()'"))]


def _parse_number(number: str, typed: str, currency: str) -> Decimal:
    places = digits(currency)
    whole, fraction = _split_decimals(number, typed, places)
    if whole and not (whole.isdecimal() or GROUPED.fullmatch(whole)):
        raise BadAmount(_blame_number(typed))
    if len(fraction.rstrip("0")) > places:
        reason = (
            _("“%(price)s” has too many decimals: this currency has at most %(places)d. Round it.")
            if places
            else _("“%(price)s” has too many decimals: this currency has none. Round it.")
        )
        raise BadAmount(reason % {"price": typed, "places": places})
    return Decimal(f"0{_digits_of(whole)}.{fraction}")


def _split_decimals(number: str, typed: str, places: int) -> tuple[str, str]:
    """Tell the decimal mark from a thousands mark, or refuse to."""
    if not (parts := re.fullmatch(r"(.*)([.,])(\d+)", number)):
        return number, ""
    whole, mark, fraction = parts.groups()
    if not GROUPED.fullmatch(number) or (places == 3 and mark == "." and mark not in whole):
        return (number, "") if mark in whole else (whole, fraction)
    if mark in whole or places == 0:
        return number, ""
    reason = _(
        "“%(price)s” is ambiguous: “%(mark)s” could mark thousands or decimals. "
        "Write %(whole)s, or a price with a point and %(places)d decimals."
    )
    raise BadAmount(reason % {"price": typed, "mark": mark, "whole": whole + fraction, "places": places})


def _digits_of(text: str) -> str:
    return re.sub(r"\D", "", text)


def _blame_number(typed: str) -> str:
    return _("“%(price)s” is not a price. Write one number, such as 9.50.") % {"price": typed}


def _blame_sign(text: str, sign: str, currency: str) -> str:
    if is_sign(sign):
        reason = _("“%(price)s” is in %(other)s, not %(currency)s. Give the price in %(currency)s.")
        return reason % {"price": text.strip(), "other": name_currency(sign) or sign, "currency": currency}
    return _("“%(price)s” is not a price. Write just the number, such as 9.50.") % {"price": text.strip()}


def _sign_key(sign: str) -> str:
    return re.sub(r"[\s.\u200e\u200f]", "", unicodedata.normalize("NFKC", sign)).casefold()


@cache
def _countries_by_currency() -> dict[str, list[str]]:
    """The currencies in use today."""
    countries: dict[str, list[str]] = {}
    for country in get_global("territory_currencies"):
        for currency in numbers.get_territory_currencies(country):
            countries.setdefault(currency, []).append(country)
    return countries


@cache
def _currencies_by_sign() -> dict[str, str]:
    return {
        key: currency
        for currency in _countries_by_currency()
        for sign in (currency, *_signs_in(Locale("en"), currency), *EVERYDAY_SIGNS.get(currency, ()))
        if (key := _sign_key(sign)) not in SHARED_SIGNS
    }


@cache
def _signs_at_home(currency: str) -> set[str]:
    """What the currency is called where it is spent, and by the last word of its English name."""
    signs = {currency, *(sign.split()[-1] for sign in _signs_in(Locale("en"), currency))}
    for country in _countries_by_currency().get(currency, []):
        with suppress(UnknownLocaleError, ValueError):
            signs |= _signs_in(Locale.parse(f"und_{country}"), currency)
    signs |= {ABBREVIATIONS[name] for name in signs & ABBREVIATIONS.keys()}
    return {_sign_key(sign) for sign in signs}


def _signs_in(locale: Locale, currency: str) -> set[str]:
    names = (numbers.get_currency_name(currency, count, locale) for count in (1, 2))
    return {numbers.get_currency_symbol(currency, locale), *names}
