import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from curation.models import Call, Membership, Phase, Picture, Role, Standing
from curation.queries import Place
from curation.views import galleries
from tests.curation.pages import inputs_of
from tests.factories import layer_of, make_call, make_member, make_picture, make_pictures, make_user

pytestmark = pytest.mark.django_db

MARKER = "TELLTALE"


@pytest.fixture
def call():
    return make_call(Phase.VOTING)


@pytest.fixture
def picture(call):
    telling = dict.fromkeys(["title", "description", "roll", "frame", "camera"], MARKER)
    return make_picture(make_member(call, name=MARKER), file_name=f"{MARKER}.jpg", **telling)


@pytest.fixture
def organiser(call, client_of):
    return client_of(make_member(call, Role.ORGANISER))


def url(name, picture):
    return reverse(f"curation:{name}", args=[picture.pk])


def row(picture, **fields):
    return {f"{picture.pk.hex}-{name}": value for name, value in fields.items()}


def now(picture):
    return Picture.objects.get(pk=picture.pk)


def test_the_photographer_corrects_the_film_index_after_the_deadline(picture, client_of):
    client_of(picture.photographer).post(url("picture", picture), row(picture, film="400TX", speed=1600, title="Fog"))
    assert (now(picture).films[0].name, now(picture).speed, now(picture).title) == ("Kodak Tri-X 400", 1600, "Fog")


def test_an_organiser_corrects_it_and_what_they_cannot_see_is_kept(picture, organiser):
    organiser.post(url("picture", picture), row(picture, film="Gold 200", title="", camera="Holga"))
    assert (now(picture).films[0].name, now(picture).title, now(picture).camera) == ("Kodak Gold 200", MARKER, "Holga")
    assert picture.code not in picture.call.log.get().text


@pytest.mark.parametrize("role", [Role.MEMBER, Role.CURATOR])
def test_nobody_else_corrects_or_withdraws_it(picture, client_of, role):
    client = client_of(make_member(picture.call, role))
    assert client.post(url("picture", picture), row(picture, film="Gold 200")).status_code == 403
    assert client.post(url("withdraw", picture)).status_code == 403
    assert (now(picture).films[0].name, now(picture).status) == ("Ilford HP5 Plus", "submitted")


def test_an_organisers_pages_give_no_author_away(picture, organiser):
    slug = picture.call.slug
    for page in [url("picture", picture), *(reverse(f"curation:{n}", args=[slug]) for n in ("pictures", "film-index"))]:
        text = organiser.get(page).text
        assert picture.code in text
        assert MARKER not in text
        assert "HP5" not in text.partition("<datalist")[0]


def test_an_organiser_replaces_a_film_without_reading_it(picture, organiser):
    organiser.post(url("picture", picture), row(picture, film="", title="Fog"))
    assert (now(picture).films[0].name, now(picture).title) == ("Ilford HP5 Plus", "Fog")
    organiser.post(url("picture", picture), row(picture, film="400TX"))
    assert (now(picture).films[0].name, now(picture).title) == ("Kodak Tri-X 400", "Fog")


def test_originals_are_for_the_photographer_and_for_organisers_once_authors_are_revealed(picture, organiser, client_of):
    original = reverse("curation:original", args=[layer_of(picture).scan_id])
    clients = [client_of(picture.photographer), organiser, client_of(make_member(picture.call, Role.CURATOR))]
    assert [client.get(original).status_code for client in clients] == [200, 404, 404]
    Call.objects.update(stage=Phase.FINAL)
    assert [client.get(original).status_code for client in clients] == [200, 200, 404]


def test_a_stranger_gets_no_picture(picture, client, client_of):
    for address in [*picture.urls.values(), url("picture", picture)]:
        assert client.get(address).url.startswith(reverse("account_login"))
        assert client_of(make_user()).get(address).status_code == 404
        assert client_of(make_member(make_call(), Role.ORGANISER)).get(address).status_code == 404


def test_a_withdrawn_picture_is_gone_for_others_and_can_come_back(picture, organiser, client_of):
    own = client_of(picture.photographer)
    own.post(url("withdraw", picture))
    assert (own.get(picture.url("small")).status_code, organiser.get(picture.url("small")).status_code) == (200, 404)
    own.post(url("restore", picture))
    assert organiser.get(picture.url("small")).status_code == 200


def test_a_disqualified_picture_shows_its_photographer_why_and_stays_out(picture, organiser, client_of):
    assert organiser.post(url("disqualify", picture), {"reason": ""}).status_code == 409
    organiser.post(url("disqualify", picture), {"reason": "Not shot on <film>"})
    own = client_of(picture.photographer)
    assert "Not shot on &lt;film&gt;" in own.get(url("picture", picture)).text
    assert [own.post(url(name, picture)).status_code for name in ("withdraw", "restore", "readmit")] == [409, 409, 403]
    organiser.post(url("readmit", picture))
    assert now(picture).status == "submitted"


def test_the_photographer_hears_of_a_disqualification(picture, organiser):
    organiser.post(url("disqualify", picture), {"reason": "Digital"})
    assert picture.photographer.user.notifications.get().path == url("picture", picture)


def test_a_disqualified_picture_is_not_offered_for_combining(picture, client_of):
    out = make_picture(picture.photographer, status=Picture.Status.DISQUALIFIED)
    page = client_of(picture.photographer).get(reverse("curation:choose-to-combine", args=[picture.call.slug])).text
    assert (str(picture.pk) in page, str(out.pk) in page) == (True, False)


@pytest.mark.parametrize("standing", [Standing.REMOVED, Standing.BANNED])
def test_a_former_member_can_withdraw_their_pictures_and_do_no_more(call, picture, client_of, standing):
    former, without_pictures = make_member(call), make_member(call, standing=standing)
    first, second, _third = make_pictures(former, 3)
    Membership.objects.filter(pk=former.pk).update(standing=standing)
    own, page = client_of(former), reverse("curation:my-pictures", args=[call.slug])
    assert (first.code in own.get(page).text, picture.code in own.get(page).text) == (True, False)
    assert own.post(url("withdraw", first)).url == page
    assert former.pictures.submitted().count() == 2
    own.post(url("withdraw", second), {"all": ""})
    assert list(call.pictures.submitted()) == [picture]
    assert own.post(url("restore", first)).status_code == own.post(url("withdraw", picture)).status_code == 404
    assert client_of(without_pictures).get(page).status_code == 404


def test_next_and_previous_follow_ones_own_list_or_the_curators(call, client_of, monkeypatch):
    monkeypatch.setattr(galleries, "PAGE", 2)
    member, curator = make_member(call), make_member(call, Role.CURATOR)
    a, b, c = (make_picture(member, file_name=name, roll="A") for name in "abc")
    make_pictures(curator, 3)
    assert client_of(member).get(url("picture", b)).context["place"] == Place(2, a.pk, c.pk)
    low, middle, _high = sorted([a, b, c], key=lambda picture: picture.pk)
    place = client_of(curator).get(url("picture", low)).context["place"]
    assert (place.previous, place.next) == (None, middle.pk)
    for client in (client_of(member), client_of(curator)):
        for picture in (a, b, c):
            back = client.get(url("picture", picture)).context["back"]
            assert f'id="{back.partition("#")[2]}"' in client.get(back).text


@pytest.mark.parametrize(("before", "after"), [(400, 200), (1600, 1600)])
def test_a_corrected_film_brings_its_speed_unless_the_roll_was_pushed(picture, client_of, before, after):
    picture.call.films.update(speed=400)
    Picture.objects.update(speed=before)
    client_of(picture.photographer).post(url("picture", picture), row(picture, film="Gold 200", speed=before))
    assert now(picture).speed == after


def test_a_film_of_unknown_speed_leaves_the_speed_alone(picture, client_of):
    picture.call.films.update(speed=400)
    Picture.objects.update(speed=400)
    client_of(picture.photographer).post(url("picture", picture), row(picture, film="Attic find", speed=400))
    assert (now(picture).films[0].name, now(picture).speed) == ("Attic find", 400)


def test_nothing_changes_once_the_deck_is_final(picture, client_of):
    Call.objects.update(stage=Phase.FINAL)
    own = client_of(picture.photographer)
    assert "deck is final" in own.post(url("withdraw", picture)).text
    assert "deck is final" in own.post(url("picture", picture), row(picture, film="Gold 200")).text
    assert (now(picture).films[0].name, now(picture).status) == ("Ilford HP5 Plus", "submitted")


def test_the_table_saves_all_rows_or_none(call, client_of):
    member = make_member(call)
    one, other = make_picture(member), make_picture(member)
    client, table = client_of(member), reverse("curation:my-film-index", args=[call.slug])
    rejected = client.post(table, row(one, film="Gold 200", roll="Coast") | row(other, film=""))
    assert "Coast" in rejected.text
    assert now(one).roll == ""
    client.post(table, row(one, film="Gold 200", roll="Coast") | row(other, film="HP5", frame="2"))
    assert (now(one).films[0].name, now(one).roll, now(other).frame) == ("Kodak Gold 200", "Coast", "2")


def test_the_table_touches_nobody_elses_picture(picture, client_of):
    table = reverse("curation:my-film-index", args=[picture.call.slug])
    client_of(make_member(picture.call)).post(table, row(picture, film="Gold 200"))
    assert now(picture).films[0].name == "Ilford HP5 Plus"


def test_every_picture_is_on_some_page(call, client_of):
    curator = make_member(call, Role.CURATOR)
    pictures, client = make_pictures(curator, 245), client_of(curator)
    for name in ("my-pictures", "pictures"):
        pages = "".join(client.get(reverse(f"curation:{name}", args=[call.slug]), {"page": n}).text for n in (1, 2))
        assert all(picture.url("small") in pages for picture in pictures)


@pytest.mark.parametrize("name", ["my-pictures", "my-film-index", "pictures", "film-index", "index-card", "people"])
def test_a_page_makes_as_many_queries_for_many_pictures_as_for_few(call, client_of, name):
    organiser = make_member(call, Role.ORGANISER)
    client, counts = client_of(organiser), []
    for how_many in (2, 20):
        make_pictures(organiser, how_many)
        make_pictures(make_member(call), how_many)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(reverse(f"curation:{name}", args=[call.slug])).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("page", ["picture", "table"])
def test_an_old_page_undoes_nobodys_correction(picture, organiser, client_of, page):
    own = client_of(picture.photographer)
    address = (
        url("picture", picture) if page == "picture" else reverse("curation:my-film-index", args=[picture.call.slug])
    )
    old = inputs_of(own.get(address))
    organiser.post(url("picture", picture), row(picture, film="Fomapan 100", format="120"))
    own.post(address, old | row(picture, title="Fog"))
    assert (now(picture).films[0].name, now(picture).format, now(picture).title) == ("Fomapan 100", "120", "Fog")
    clash = own.post(address, old | row(picture, film="Gold 200"))
    assert "changed to “Fomapan 100” while your page was open" in clash.text
    assert now(picture).films[0].name == "Fomapan 100"
    own.post(address, inputs_of(clash))
    assert (now(picture).films[0].name, now(picture).format, now(picture).title) == ("Kodak Gold 200", "120", "Fog")
