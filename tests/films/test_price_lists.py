import pytest

from films.price_lists import BadPriceList, Price, PriceList, read_price_list, write_price_list
from tests.shared_data import shared


def read(text, currency="EUR", **options):
    return read_price_list(text.encode(), currency, **options)


def find_problems(text, currency="EUR"):
    with pytest.raises(BadPriceList) as refusal:
        read(text, currency)
    return refusal.value.problems


def test_films_get_their_catalogue_names():
    assert read("Our prices\nFilm;Preis\nhp5+;9,50 €\n\n Home  brew ;4,-\nTotal;13,50") == PriceList(
        "EUR", (Price(3, "hp5+", "Ilford HP5 Plus", True, 950), Price(5, "Home brew", "Home brew", False, 400))
    )


def test_a_name_may_be_spread_over_columns():
    prices = read("brand,name,iso,cost\nKodak,Portra,160,15\nCineStill,,800T,20").prices
    assert [price.film for price in prices] == ["Kodak Portra 160", "CineStill 800T"]


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        ("film,price,currency\nGold,900,jpy", "JPY", 900),
        ("film,price,currency\nGold,$9,CAD", "CAD", 900),
        ("film,price\nGold,£9", "GBP", 900),
        ("film,price_chf\nGold,9", "CHF", 900),
        ("film,Price (€ per roll)\nGold,9", "EUR", 900),
        ("Prices in SEK\nfilm,price\nGold,9", "SEK", 900),
        ("film,price\nGold,$9", None, 900),
        ("film,price\nGold,9", None, 900),
    ],
)
def test_a_dry_run_takes_the_currency_from_the_file(text, currency, amount):
    price_list = read(text, None)
    assert (price_list.currency, price_list.prices[0].amount) == (currency, amount)


def test_another_currency_is_refused_once():
    assert find_problems("film,price (USD)\nGold,9\nEktar,12") == [
        "Row 2 and 1 more: the currency is “USD”, but the list must be in EUR. Give every price in EUR."
    ]


@pytest.mark.parametrize("prices", [("€9", "£9", "€9"), ("$9", "9 kr", "$9")])
def test_mixed_currencies_blame_the_odd_row(prices):
    [problem] = find_problems("film,price\nGold,{}\nEktar,{}\nHP5,{}".format(*prices), None)
    assert problem.startswith("Row 3: the currency")


def test_every_problem_is_reported_with_its_row():
    problems = find_problems(f"film,price\nPortra,9\nTri-X,9\n400TX,10\nGold,1.234\n,9\nEktar,ask\n{'x' * 101},9")
    beginnings = [
        "Row 2: “Portra” is ambiguous: it could be several films (Kodak Portra 400, Kodak Portra 160",
        "Row 4: Kodak Tri-X 400 is listed twice, at “10” here and at “9” in row 3.",
        "Row 5: “1.234” is ambiguous",
        "Row 6: the price “9” has no film.",
        "Row 7: “ask” is not a price.",
        f"Row 8: “{'x' * 30}…” is too long",
    ]
    assert [problem[: len(start)] for problem, start in zip(problems, beginnings, strict=True)] == beginnings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("%PDF", "PDF"),
        ("film,price\n", "no films"),
        ("film,price,currency\nGold,9,50", "“50” is not a currency"),
        pytest.param("film,price\n" + "Gold,9\n" * 2001, "more than 2,000", id="long"),
    ],
)
def test_a_file_that_is_no_price_list(text, cause):
    [problem] = find_problems(text)
    assert cause in problem


def test_the_same_price_twice_is_harmless():
    price_list = read("film,price\nTri-X,9\n400TX,9.00\nKodak Tri-X,n/a")
    assert ([price.row for price in price_list.prices], price_list.unpriced) == ([2], ())


def test_a_calls_own_film_is_not_ambiguous():
    assert read("film,price\nPortra,9", own_films=["portra"]).prices[0].film == "Portra"


@pytest.mark.parametrize("currency", ["EUR", "JPY", "KWD"])
def test_an_export_imports_again(currency):
    prices = [("Kodak Gold 200", 1234), ("Ilford HP5 Plus", None), ('=Свема, "64"', 0), ("Unknown film", 5)]
    price_list = read_price_list(write_price_list(prices, currency), None)
    assert [(price.film, price.amount) for price in price_list.prices] == [prices[0], *prices[2:]]
    assert (price_list.currency, price_list.unpriced) == (currency, ("Ilford HP5 Plus",))


def test_a_list_with_no_prices_yet_imports_too():
    assert read_price_list(write_price_list([("Gold", None)], "EUR"), "EUR") == PriceList(
        "EUR", (), ("Kodak Gold 200",)
    )


def test_the_sample_decks_prices():
    prices = read_price_list(shared("data/photos/prices.csv").read_bytes(), "EUR").prices
    assert [price.film for price in prices if price.in_catalogue] == [price.typed for price in prices]
    assert len(prices) == 9
