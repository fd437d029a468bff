import csv
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from films.price_lists import BadPriceList, read_price_list
from spreadsheets import BadTable, Column, read_table, write_table
from spreadsheets.encodings import read_text

COLUMNS = [Column("film", ("name",)), Column("price", ("amount",)), Column("note", required=False)]


def read(data):
    rows = read_table(data.encode() if isinstance(data, str) else data, COLUMNS)
    return [(row.number, row["film"], row["price"]) for row in rows]


def make_workbook(**sheets):
    workbook = Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return workbook


def save(workbook):
    workbook.save(file := BytesIO())
    return file.getvalue()


def make_zip(name, content=b""):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('film,price\nGold,"9,50"', 2),
        ("film;price\r\nGold;9,50\r\n\x1a", 2),
        ("film\tprice\rGold\t9,50\r", 2),
        ("sep=~\nfilm~price\nGold~9,50", 3),
        ("Film club, price list\n\n;;\n; PRICE ;;Film:\n;;\n;9,50;;\u200bGold\xa0", 6),
        ("Name;Shop;Price per roll (€)\nGold;Ours;9,50", 2),
        ("```\n| film | price |\n|---|--:|\n| Gold | 9,50 |\n```", 4),
        pytest.param("film;price\nGold;9,50\n" + ";\n" * 100_000, 2, id="padded with empty rows"),
        ("film   price\nGold   9,50", 2),
        ('"film;price"\n"Gold;9,50"', 2),
        ('film;price\nfilm;price\nGold;="9,50"', 3),
    ],
)
def test_layouts_give_the_same_cells_and_true_row_numbers(text, row):
    assert read(text) == [(row, "Gold", "9,50")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_only_what_is_not_unicode_is_in_doubt(encoding):
    [row] = read_table("film;price\nFantôme €;9\n".encode(encoding), COLUMNS)
    assert (row["film"], list(row.doubtful)) == ("Fantôme €", ["film"] * (encoding == "cp1252"))


@pytest.mark.parametrize(
    ("encoding", "film"),
    [
        ("cp1250", "Dvořák"),
        ("cp1250", "Šťastný"),
        ("cp1254", "Işık Doğan"),
        ("cp1251", "Свема"),
        ("cp932", "ネオパン"),
        ("cp850", "Wintermärchen"),
        ("mac_roman", "Fantôme"),
    ],
)
def test_a_name_in_an_old_code_page_is_refused_with_the_cause(encoding, film):
    with pytest.raises(BadPriceList, match="CSV UTF-8"):
        read_price_list(f"film;price\n{film};9\n".encode(encoding), "EUR")


def test_a_currency_in_an_old_code_page_is_refused_with_the_cause():
    with pytest.raises(BadPriceList, match="not saved as Unicode"):
        read_price_list("film;price\nHP5;9 zł\n".encode("cp1250"), "PLN")


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_utf_8_is_never_taken_for_something_else(text):
    assert read_text(f"film\n{text}".encode()) == (f"film\n{text}", False)


def test_a_cell_of_several_lines_is_one_row():
    assert read('film,price\n"Kodak\nGold",9\n4" sheet,8') == [(2, "Kodak Gold", "9"), (3, '4" sheet', "8")]


def test_workbook_values_are_read_as_they_are_shown():
    workbook = make_workbook(Prices=[["Our prices"], [], [None, "Film", "Price"], [None, 400, 0.1 + 0.2]])
    sheet = workbook["Prices"]
    sheet.append([None, "Gold", 9.5])
    sheet.append([None, "Ektar", "=C5*2"])
    sheet["C5"].number_format = "[$£-809]#,##0.00"
    sheet["XFD1048576"].number_format = "0.00"
    assert read(save(workbook)) == [(4, "400", "0.3"), (5, "Gold", "9.5 £"), (6, "Ektar", "=C5*2")]


def test_every_visible_sheet_with_the_columns_is_read():
    table = [["film", "price"], ["Gold", 9]]
    workbook = make_workbook(Notes=[["Read me"]], Colour=table, Old=table, Slide=table)
    workbook["Old"].sheet_state = "hidden"
    places = [row.place for row in read_table(save(workbook), COLUMNS)]
    assert places == ["Row 2 of sheet “Colour”", "Row 2 of sheet “Slide”"]


def test_csv_pasted_into_a_workbook():
    assert read(save(make_workbook(Pasted=[["film,price"], [], ["Gold,9"]]))) == [(3, "Gold", "9")]


REFUSALS = {
    "empty": b"\xef\xbb\xbf\r\n",
    "No column is headed “price”": "film,shop\nGold,Ours",
    "Row 2, “Gold,9,50”, has more cells": "film,price\nGold,9,50",
    "Row 2 opens a quotation mark": 'film,price\n"Gold,9\n"Ektar",8',
    "“Price 2023” and “Price 2024”": "film,Price 2023,Price 2024\nGold,8,9",
    "“Amount” and “Price each”": "film,Amount,Price each\nGold,3,9",
    r"\.xls\)": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    r"\.ods": make_zip("content.xml"),
    "PDF": b"%PDF-1.7",
    "ZIP archive": make_zip("prices.csv"),
    "not a table": bytes(range(256)),
    "damaged or cut off": save(make_workbook())[:500],
    "unpacks to more than 20 MB": make_zip("xl/sharedStrings.xml", bytes(21 * 2**20)),
    "larger than 5 MB": bytes(6 * 2**20),
    "more than 20,000 rows": "film,price\n" + "a,1\n" * 20_000,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_name_the_cause(cause):
    with pytest.raises(BadTable, match=cause):
        read(REFUSALS[cause])


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t =1", "a;=1"])
@pytest.mark.parametrize("separator", ",;")
def test_written_text_is_never_a_formula(text, separator):
    lines = write_table(["price", "film"], [["9", text]]).decode("utf-8-sig").splitlines()
    assert not any(cell.startswith(tuple("=+-@\t")) for row in csv.reader(lines, delimiter=separator) for cell in row)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aé語=+-@'\",;| ", max_size=8).map(lambda text: " ".join(text.split())), max_size=5))
def test_what_is_written_is_read_back(films):
    data = write_table(["film", "price"], [[film, "9"] for film in films])
    assert [film for _, film, _ in read(data)] == films
