import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from films.money import LARGEST_AMOUNT, BadAmount, digits, format_money, name_currency, parse_amount, plain_amount


def test_digits():
    assert [digits(currency) for currency in ("JPY", "eur", "KWD")] == [0, 2, 3]


@pytest.mark.parametrize(
    "text",
    ["9.50", "9,5", " €9.50 ", "9,50\xa0€", "EUR 9.50", "9.50eur", "9€50", "+9.5", "9.5000", "９．５", "9.5E+00"],
)
def test_ways_to_write_one_price(text):
    assert parse_amount(text, "EUR") == 950


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        ("9,-", "EUR", 900),
        ("12 euros", "EUR", 1200),
        ("0", "EUR", 0),
        ("0.500", "EUR", 50),
        ("1.234,50", "EUR", 123450),
        ("1 234", "EUR", 123400),
        ("1,234,567", "USD", 123456700),
        ("$.99", "USD", 99),
        ("$9", "CAD", 900),
        ("Fr. 1’234.–", "CHF", 123400),
        ("Fr.9.50", "CHF", 950),
        ("99:- kr", "SEK", 9900),
        ("45 zł", "PLN", 4500),
        ("₹1,23,456", "INR", 12345600),
        ("¥1,200", "JPY", 1200),
        ("1200円", "JPY", 1200),
        ("1200.00", "JPY", 1200),
        ("1.234", "KWD", 1234),
        ("٩٫٥", "KWD", 9500),
    ],
)
def test_local_customs(text, currency, amount):
    assert parse_amount(text, currency) == amount


@pytest.mark.parametrize(
    ("text", "currency", "cause"),
    [
        (" ", "EUR", "empty"),
        ("-9", "EUR", "negative"),
        ("€ −9", "EUR", "negative"),
        ("(9.50)", "EUR", "negative"),
        ("21474836.48", "EUR", "too large"),
        ("1e30", "EUR", "too large"),
        ("9" * 100, "EUR", "too long"),
        ("1.234", "EUR", "ambiguous"),
        ("1,234", "KWD", "ambiguous"),
        ("9.9999", "EUR", "too many decimals"),
        ("9.50", "JPY", "too many decimals"),
        ("$9", "EUR", r"in \$, not EUR"),
        ("US$9", "CAD", "in USD, not CAD"),
        ("9 GBP", "EUR", "in GBP, not EUR"),
        *((text, "EUR", "not a price") for text in ("NaN", "9-12", "9 50", "1.2.3", "1.234.56", "9k", "2024-05-09")),
    ],
)
def test_refusals_name_the_cause(text, currency, cause):
    with pytest.raises(BadAmount, match=cause):
        parse_amount(text, currency)


def test_a_shared_sign_names_no_currency():
    assert [name_currency(sign) for sign in ("€", "gbp", "CA$", "$", "kr")] == ["EUR", "GBP", "CAD", None, None]


def test_formatting():
    assert [plain_amount(950, currency) for currency in ("EUR", "JPY", "KWD")] == ["9.50", "950", "0.950"]
    assert [format_money(950, "EUR", locale) for locale in ("en-gb", "de", "??")] == ["€9.50", "9,50\xa0€", "€9.50"]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, LARGEST_AMOUNT), st.sampled_from(["EUR", "USD", "CAD", "CHF", "JPY", "KWD"]))
def test_what_is_written_is_read_back(amount, currency):
    assert parse_amount(plain_amount(amount, currency), currency) == amount
    assert parse_amount(format_money(amount, currency), currency) == amount
