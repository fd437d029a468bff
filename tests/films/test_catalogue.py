import csv

import pytest

from films.catalogue import UNKNOWN, Kind, candidates, film_key, find, fuller_names, stocks
from tests.shared_data import shared


def test_the_catalogue_is_large_and_has_no_doubles():
    assert len({film_key(stock.name) for stock in stocks()}) == len(stocks()) >= 140
    assert len({film_key(stock.short_name) for stock in stocks()}) == len(stocks())
    assert {stock.kind for stock in stocks()} == set(Kind)
    assert find("unknown") is UNKNOWN


def test_every_name_finds_its_own_film():
    for stock in stocks():
        assert {find(name) for name in (stock.name, stock.short_name, *stock.aliases)} == {stock}


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Kodak Tri-X 400", ["tri-x", "400TX", "TX400", "TriX @1600", "Kodak Tri-X 400 black and white film"]),
        ("Ilford HP5 Plus", ["HP5+", "hp 5", "Ilford HP5 Plus 400", "HP5 pushed to 1600", "HP5+ ISO 400/27° 135-36"]),
        ("Kodak Portra 400", ["kodak professional portra 400 120", "portra400", "Portra 400 (Kodak)", "PORTRA_400"]),
        ("Fujifilm Velvia 50", ["Fuji Velvia 50", "Fujichrome Velvia 50 4x5", "Velvia 50 (from the freezer)"]),
        ("Kodak ColorPlus 200", ["Colour Plus", "KODAK® ColorPlus 200, 36 exp"]),
        ("Lomography Fantôme Kino 8", ["lomo fantome kino"]),
    ],
)
def test_names_that_people_type(name, spellings):
    assert {typed: str(find(typed)) for typed in spellings} == dict.fromkeys(spellings, name)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "400", "Kodak", "film", "portra", "Velvia", "T-Max", "Delta", "Pan 400", "Portra @ 800"),
        *("Portra 200", "Ektar 25", "Gold (800)", "Fuji Portra 400", "HP4", "Protra 400", "Portra 400 B&W"),
    ],
)
def test_nothing_is_guessed(typed):
    assert find(typed) is None


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("por", "Kodak Portra 400"),
        ("tmax 1", "Kodak T-Max 100"),
        ("fuji vel", "Fujifilm Velvia 50"),
        ("Protra 800", "Kodak Portra 800"),
        ("Ilfrod HP5", "Ilford HP5 Plus"),
        ("400tx", "Kodak Tri-X 400"),
    ],
)
def test_candidates_complete_and_correct(typed, best):
    assert candidates(typed)[0].name == best


def test_nonsense_has_no_candidates():
    assert candidates("") == candidates("zzyzx") == []


def test_fuller_names_need_whole_words():
    assert [stock.speed for stock in fuller_names("Delta 120")] == [100, 400, 3200]
    assert fuller_names("Delt") == []


@pytest.mark.parametrize(
    ("one", "other"),
    [("Café-Noir 400", "cafe noir400"), ("ΦΙΛΜ Ήλιος", "φιλμ ηλιοσ"), ("СВЕМА 64", "свема-64"), ("ﾈｵﾊﾟﾝ", "ネオパン")],
)
def test_keys_are_blind_to_spelling(one, other):
    assert film_key(one) == film_key(other)


def test_keys_tell_films_apart_in_any_script():
    names = ["Свема 64", "Тасма 64", "乐凯 100", "上海 100", "パン", "ハン", "किला", "कुल", "Pan", "Pan+", "🎞", "📷"]
    assert len(set(map(film_key, names))) == len(names)


def test_a_shops_names_are_all_found():
    with shared("data/films/analogcafe_prices_cad.csv").open(encoding="utf-8") as file:
        names = {f"{row['brand']} {row['name']} {row['iso']}" for row in csv.DictReader(file)}
    assert len(set(map(find, names)) - {None}) == len(names)
