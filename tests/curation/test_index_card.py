import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from curation import queries
from curation.actions.films import film_named
from curation.models import Call, Picture, Role
from runtime import jobs
from tests.curation.pages import inputs_of
from tests.factories import image_bytes, layer_of, make_call, make_film, make_member, make_picture
from tests.uploading import JSON, offered, send_all

pytestmark = pytest.mark.django_db

PRICE_LIST = "Our prices\n\nFilm;Price\nhp5+;9,90 €\nClub bulk roll;4\n".encode("cp1252")


@pytest.fixture
def call():
    return make_call()


@pytest.fixture
def organiser(call, client_of):
    return client_of(make_member(call, Role.ORGANISER))


def url(name, call):
    return reverse(f"curation:{name}", args=[call.slug])


def prices(call):
    return dict(call.films.filter(merged_into=None).values_list("name", "price"))


def preview(client, call, data):
    return client.post(url("preview-prices", call), {"file": SimpleUploadedFile("prices.csv", data)})


def test_spellings_of_one_film_are_one_film(call):
    assert len({film_named(call, name) for name in ("tri-x", "400TX", "Kodak Tri-X 400")}) == 1
    assert film_named(call, "Club  bulk roll") == film_named(call, "club bulk-roll")


def test_pictures_are_counted_once_each_and_only_so_far(call, organiser, monkeypatch):
    monkeypatch.setattr(queries, "MOST_COUNTED", 2)
    member = make_member(call)
    combined, other = (make_picture(member, "Fomapan 100") for _ in range(2))
    for position in (1, 2):
        combined.film_lines.create(position=position, film=other.films[0])
    make_picture(member, "Kodak Gold 200", status=Picture.Status.WITHDRAWN)
    for _ in range(9):
        make_picture(member, "Ilford HP5 Plus")
    assert [film.picture_count for film in queries.counted_films(call)] == [2, 7, 0]
    assert organiser.get(url("index-card", call)).text.count(">2+<") == 1
    call.films.update(price=None)
    assert "2 films with pictures have no price" in organiser.get(url("index-card", call)).text


def test_prices_are_saved_together_or_not_at_all(call, organiser):
    one, other = make_film(call, "Unknown film"), make_film(call, "Fomapan 100")
    page = organiser.post(url("index-card", call), {f"price-{one.pk}": "8,50", f"price-{other.pk}": "cheap"})
    assert "cheap" in page.text
    assert prices(call) == {"Unknown film": None, "Fomapan 100": 550}
    organiser.post(url("index-card", call), {f"price-{one.pk}": "8,50"})
    assert prices(call) == {"Unknown film": 850, "Fomapan 100": 550}


@pytest.mark.parametrize("name", ["index-card", "merge-films", "preview-prices", "import-prices"])
def test_only_organisers_price_and_merge(call, client_of, name):
    assert client_of(make_member(call, Role.CURATOR)).post(url(name, call)).status_code == 403


def test_a_member_adds_a_missing_film(call, client_of):
    client_of(make_member(call)).post(url("add-film", call), {"film": "Свема 64 из погреба"})
    assert prices(call) == {"Свема 64 из погреба": None}


def test_a_merged_double_leads_to_its_film_for_good(call, organiser):
    picture = make_picture(make_member(call), "Fomma one hundred")
    double, film = picture.films[0], make_film(call, "Fomapan 100")
    assert organiser.post(url("merge-films", call), {"double": film.pk, "name": film.name}).status_code == 409
    organiser.post(url("merge-films", call), {"double": double.pk, "name": film.name})
    assert Picture.objects.get().films == [film] == [film_named(call, "fomma one hundred")]
    assert prices(call) == {"Fomapan 100": 550}


def test_an_import_changes_nothing_until_its_preview_is_accepted(call, organiser):
    page = preview(organiser, call, PRICE_LIST)
    assert "€9.90" in page.text
    assert prices(call) == {}
    organiser.post(url("import-prices", call), {"previewed": page.context["previewed"]})
    assert prices(call) == {"Ilford HP5 Plus": 990, "Club bulk roll": 400}


def test_an_ambiguous_list_names_the_row(call, organiser):
    assert "Row 3" in preview(organiser, call, b"film,price\nHP5,9\nPortra,19\n").text


def test_the_export_imports_again(call, organiser):
    make_film(call, "Fomapan 100")
    make_film(call, "=SUM(A1)")
    exported = organiser.get(url("export-prices", call)).content
    assert b"\n=" not in exported
    page = preview(organiser, call, exported).context
    assert [(price.film, price.amount) for price, *_ in page["lines"]] == [("Fomapan 100", 550)]
    assert page["unpriced"] == ("=SUM(A1)",)


def test_the_command_imports_into_a_call(call, organiser, tmp_path, capsys):
    (tmp_path / "prices.csv").write_bytes(PRICE_LIST)
    call_command("import_prices", tmp_path / "prices.csv", "--call", call.slug)
    assert capsys.readouterr().out == "Ilford HP5 Plus,9.90,EUR\nClub bulk roll,4.00,EUR\n"
    assert prices(call) == {"Ilford HP5 Plus": 990, "Club bulk roll": 400}
    with pytest.raises(CommandError, match="no call “elsewhere”"):
        call_command("import_prices", tmp_path / "prices.csv", "--call", "elsewhere")


def merge(client, film, name):
    return client.post(url("merge-films", film.call), {"double": film.pk, "name": name})


def undo(client, film):
    return client.post(url("merge-films", film.call), {"undo": film.pk})


def films_of(*pictures):
    return [picture.film_lines.get().film.name for picture in pictures]


def priced_pictures(call, **priced):
    pictures = [make_picture(make_member(call), name) for name in priced]
    for name, price in priced.items():
        call.films.filter(name=name).update(price=price)
    return pictures, [call.films.get(name=name) for name in priced]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_undoing_merges_gives_each_scan_its_film_and_each_film_its_price(call, organiser, order):
    pictures, films = priced_pictures(call, Attic=100, Bulk=200, Cellar=None)
    merge(organiser, films[0], "Bulk")
    merge(organiser, films[1], "Cellar")
    assert (films_of(*pictures), prices(call)) == (["Cellar"] * 3, {"Cellar": 200})
    assert film_named(call, "attic") == films[2]
    for number in order:
        undo(organiser, films[number])
    assert films_of(*pictures) == ["Attic", "Bulk", "Cellar"]
    assert prices(call) == {"Attic": 100, "Bulk": 200, "Cellar": None}
    assert undo(organiser, films[0]).status_code == 409


def test_an_undo_keeps_a_correction_follows_a_better_scan_and_mixes_no_currencies(call, organiser, client_of):
    [corrected, _other], [attic, _bulk] = priced_pictures(call, Attic=100, Bulk=None)
    rescanned, better = make_picture(make_member(call), "Attic"), {"better.png": image_bytes(1, "PNG")}
    merge(organiser, attic, "Bulk")
    organiser.post(reverse("curation:picture", args=[corrected.pk]), {f"{corrected.pk.hex}-film": "Gold 200"})
    own, address = client_of(rescanned.photographer), reverse("curation:begin-better-scan", args=[rescanned.pk])
    send_all(own, own.post(address, {"offered": offered(better)}, headers=JSON), better)
    jobs.run_all()
    Call.objects.update(currency="JPY")
    undo(organiser, attic)
    assert layer_of(rescanned).scan.file_name == "better.png"
    assert (films_of(corrected, rescanned), prices(call)["Attic"]) == (["Kodak Gold 200", "Attic"], None)


@pytest.mark.parametrize("name", ["Right", "WRONG", "Quite new"])
def test_a_film_merged_the_wrong_way_round_is_renamed(call, organiser, name):
    pictures, [right, wrong] = priced_pictures(call, Right=100, Wrong=200)
    merge(organiser, right, "Wrong")
    merge(organiser, wrong, name)
    assert (films_of(*pictures), prices(call)) == ([name] * 2, {name: 200})
    assert {film_named(call, typed).name for typed in ("right", "wrong")} == {name}


@pytest.mark.parametrize("typed", ["Attic", "BULK"])
def test_the_preview_shows_what_it_overwrites_under_any_spelling(call, organiser, typed):
    _pictures, [attic, _bulk] = priced_pictures(call, Attic=100, Bulk=275)
    merge(organiser, attic, "Bulk")
    page = preview(organiser, call, f"film,price\n{typed},9".encode())
    assert [text in page.text for text in ("€2.75", '"row">Bulk', f"({typed})")] == [True] * 3


@pytest.mark.parametrize("change", ["price", "merge"])
def test_an_old_preview_overwrites_nothing_that_it_did_not_show(call, organiser, change):
    _pictures, [attic, _bulk] = priced_pictures(call, Attic=100, Bulk=100)
    old = inputs_of(preview(organiser, call, b"film,price\nNew,1\nAttic,9"))
    if change == "price":
        organiser.post(url("index-card", call), {f"price-{attic.pk}": "5"})
    else:
        merge(organiser, attic, "Bulk")
    before = prices(call)
    assert "changed since the preview" in organiser.post(url("import-prices", call), old).text
    assert prices(call) == before


def test_an_old_index_card_undoes_no_price(call, organiser):
    _pictures, [attic, bulk] = priced_pictures(call, Attic=100, Bulk=200)
    card = url("index-card", call)
    old = inputs_of(organiser.get(card))
    organiser.post(card, old | {f"price-{attic.pk}": "5"})
    make_film(call, "Fomapan 100")
    clash = organiser.post(card, old | {f"price-{attic.pk}": "6"})
    assert "changed to “5.00”" in clash.text
    organiser.post(card, old | {f"price-{bulk.pk}": "7"})
    assert prices(call) == {"Attic": 500, "Bulk": 700, "Fomapan 100": 550}
    organiser.post(card, inputs_of(clash))
    assert prices(call) == {"Attic": 600, "Bulk": 700, "Fomapan 100": 550}
    merge(organiser, attic, "Bulk")
    assert "Films were merged" in organiser.post(card, old | {f"price-{attic.pk}": "8"}).text


def test_a_name_that_may_be_misread_is_shown_first_or_refused(call, organiser, tmp_path):
    (file := tmp_path / "prices.csv").write_bytes("film;price\nDvořák 100;9\n".encode("cp1250"))
    assert "check the letters of these names: Dvoøák 100" in preview(organiser, call, file.read_bytes()).text
    with pytest.raises(CommandError, match=r"Row 2: .* not saved as Unicode"):
        call_command("import_prices", file, "--call", call.slug)
    assert prices(call) == {}
