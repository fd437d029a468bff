import io

import numpy as np
import pytest
from django.urls import reverse
from PIL import Image

from curation import queries
from curation.models import Phase, Picture, Role
from runtime import files, jobs
from tests.factories import layer_of, make_call, make_member, make_picture
from tests.uploading import JSON

pytestmark = pytest.mark.django_db

CENTRED = {"x": 0, "y": 0, "scale": 1, "strength": 1}


@pytest.fixture
def member():
    return make_member(make_call())


@pytest.fixture
def own(client_of, member):
    return client_of(member)


def ask(client, name, picture, recipe, **details):
    url = reverse(f"curation:{name}", args=[picture.pk])
    return client.post(url, {"recipe": recipe, **details}, content_type="application/json", headers=JSON)


def developed(picture):
    jobs.run_all()
    return Picture.objects.get(pk=picture.pk)


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("L"), float)


def shown(picture):
    return pixels(files.read(developed(picture).image.file("small")))


def combining(member, pictures, blend):
    address = reverse("curation:combine", args=[member.call.slug])
    sliders = {f"{name}-{n}": value for n in range(len(pictures)) for name, value in CENTRED.items()}
    return f"{address}?{'&'.join(f'picture={picture.pk}' for picture in pictures)}", {"blend": blend, **sliders}


def test_a_recipe_changes_the_renditions_and_not_the_original(own, member):
    picture = make_picture(member)
    original = files.read(layer_of(picture).scan.original)
    ask(own, "save-recipe", picture, {"turns": 1, "crop": [0, 0, 0.5, 1]})
    assert Picture.objects.get().is_developing
    after = developed(picture)
    assert (after.image.width, after.image.height, after.changed_at) == (64, 48, None)
    assert files.read(layer_of(picture).scan.original) == original
    assert after.image.previous == picture.image


def test_the_last_of_several_quick_changes_shows(own, member):
    picture = make_picture(member)
    for width in (0.75, 0.25, 0.5):
        ask(own, "save-recipe", picture, {"crop": [0, 0, width, 1]})
    assert shown(picture).shape == (64, 48)


def test_the_preview_is_what_will_be_saved(own, member):
    picture, recipe = make_picture(member), {"kind": "bw-negative", "mirror": True, "exposure": 0.5}
    preview = pixels(ask(own, "preview", picture, recipe).content)
    assert Picture.objects.get().latest_image == picture.image
    ask(own, "save-recipe", picture, recipe)
    assert np.abs(preview - shown(picture)).mean() < 3


def test_a_change_after_the_deadline_is_shown_to_curators(client_of):
    picture = make_picture(make_member(make_call(Phase.VOTING)))
    own = client_of(picture.photographer)
    ask(own, "save-recipe", picture, {"exposure": 1})
    curator = client_of(make_member(picture.call, Role.CURATOR))
    assert picture.code in curator.get(reverse("curation:pictures", args=[picture.call.slug]), {"show": "changed"}).text
    assert "no new pictures" in ask(own, "save-recipe", picture, {}, **{"as": "another"}).json()["error"]


@pytest.mark.parametrize("name", ["light", "preview", "sample", "propose", "save-recipe", "positive"])
def test_bad_recipes_and_other_people_are_refused(own, member, client_of, name):
    picture = make_picture(member)
    assert "exposure" in ask(own, name, picture, {"exposure": 99}).json()["error"]
    assert "value given for “recipe”" in ask(own, name, picture, []).json()["error"]
    assert ask(client_of(make_member(member.call, Role.ORGANISER)), name, picture, {}).status_code == 403
    assert Picture.objects.get().latest_image == picture.image


def test_one_click_makes_a_picture_a_negative_and_one_undoes_it(own, member):
    picture, neighbour = (make_picture(member, roll="A") for _ in range(2))
    positive, url = shown(picture), reverse("curation:set-kind", args=[picture.pk])
    own.post(url, {"kind": "bw-negative"})
    assert [queries.kind_of(developed(each)) for each in (picture, neighbour)] == ["bw-negative", "positive"]
    own.post(url, {"kind": "positive"})
    assert np.abs(shown(picture) - positive).mean() < 3


def test_a_look_is_copied_to_the_roll_without_its_crop(own, member):
    first, second = make_picture(member, roll="A"), make_picture(member, roll="A")
    ask(own, "save-recipe", first, {"warmth": 0.5, "crop": [0, 0, 0.5, 0.5]}, **{"as": "roll"})
    recipe = developed(second).image.layers.get().recipe
    assert (recipe["warmth"], recipe["crop"]) == (0.5, None)


def test_one_scan_gives_another_picture(own, member):
    picture = make_picture(member, roll="A", title="First")
    ask(own, "save-recipe", picture, {"crop": [0.5, 0, 0.5, 1]}, **{"as": "another"})
    added = developed(member.pictures.exclude(pk=picture.pk).get())
    assert (added.image.width, added.roll, added.title, developed(picture).image.width) == (48, "A", "", 96)
    assert layer_of(added).scan == layer_of(picture).scan


def test_a_combined_picture_names_every_film_and_can_be_adjusted(own, member):
    sources = [make_picture(member, film) for film in ("Kodak Gold 200", "Fomapan 100")]
    url, form = combining(member, sources, "sandwich")
    assert own.get(f"{url}&layer=1")["Content-Type"] == "image/jpeg"
    own.post(url, form | {"save": ""})
    combined = member.pictures.get(image__blend="sandwich")
    assert [film.name for film in combined.films] == ["Kodak Gold 200", "Fomapan 100"]
    sandwich = shown(combined).mean()
    own.post(reverse("curation:recombine", args=[combined.pk]), form | {"blend": "double-exposure", "save": ""})
    assert sandwich < shown(combined).mean()


def test_only_two_or_three_of_ones_own_pictures_combine(own, member):
    mine = [make_picture(member) for _ in range(4)]
    for chosen in (mine[:1], mine, [mine[0], mine[0]], [mine[0], make_picture(make_member(member.call))]):
        url, form = combining(member, chosen, "sandwich")
        assert "two or three of your own" in own.post(url, form | {"save": ""}).text
    assert own.get(reverse("curation:combine", args=[member.call.slug]), {"picture": "x"}).status_code == 409
    assert Picture.objects.count() == 5


def test_the_films_follow_a_combinations_order_and_its_undoing(own, member):
    sources = [make_picture(member, film) for film in ("Kodak Gold 200", "Fomapan 100", "Ilford HP5 Plus")]
    url, form = combining(member, sources, "sandwich")
    assert "each negative once" in own.post(url, form | {"save": "", "order": [0, 0, 1]}).text
    own.post(url, form | {"save": ""})
    combined = developed(member.pictures.get(image__blend="sandwich"))
    films = combined.films
    own.post(reverse("curation:recombine", args=[combined.pk]), form | {"save": "", "order": [2, 0, 1]})
    assert developed(combined).films == [films[2], films[0], films[1]]
    own.post(reverse("curation:undo-edit", args=[combined.pk]), {"image": developed(combined).image_id})
    assert developed(combined).films == films


def test_bad_requests_for_a_detail_or_a_download_are_refused(own, member):
    picture = make_picture(member)
    assert "window" in ask(own, "light", picture, {}, window=[0, 0, 2], scale=1).json()["error"]
    assert "scale" in ask(own, "light", picture, {}, window=[0, 0, 1, 1], scale=9).json()["error"]
    assert ask(own, "light", picture, {}, window=[1, 1, 0, 1], scale=1).status_code == 200  # its last pixel
    url = reverse("curation:positive", args=[picture.pk])
    assert "Choose TIFF or JPEG" in own.get(url, {"as": "../x"}).text
    assert "scan-positive.jpg" in own.get(url, {"as": "jpg"})["Content-Disposition"]
