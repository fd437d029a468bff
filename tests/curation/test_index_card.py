import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from curation import queries
from curation.actions.films import film_named
from curation.models import Layer, Picture, Role
from tests.factories import make_call, make_film, make_member, make_picture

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
        Layer.objects.create(picture=combined, position=position, scan=other.layers.get().scan)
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
    assert organiser.post(url("merge-films", call), {"double": film.pk, "into": film.pk}).status_code == 409
    organiser.post(url("merge-films", call), {"double": double.pk, "into": film.pk})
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
