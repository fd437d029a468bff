"""An edit makes a new image: what follows from that for history, combinations, rescans, rolls and the quota."""

from dataclasses import replace

import numpy as np
import pytest
from django.urls import reverse

from curation import queries
from curation.actions import recipes
from curation.actions.calls import close_early
from curation.actions.pictures import correct_index
from curation.models import Picture, Role, Submission
from darkroom import likeness
from darkroom.recipe import Blend, Kind, Placement, Recipe
from decks.actions import exports
from images import quota, rolls, sweeping, tasks
from images.models import Frame, Image, Roll, Scan
from runtime import files, jobs
from runtime.refusals import Refused
from tests.darkroom.files import save
from tests.darkroom.simulation import scene
from tests.factories import image_bytes, layer_of, make_call, make_edition, make_member, make_picture
from tests.uploading import JSON, offered, send_all, upload

pytestmark = pytest.mark.django_db


@pytest.fixture
def member(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    return make_member(make_call(), Role.ORGANISER)


def now(picture):
    jobs.run_all()
    return Picture.objects.get(pk=picture.pk)


def send_better_scan(client, picture, content):
    scans, url = {"better.png": content}, reverse("curation:begin-better-scan", args=[picture.pk])
    send_all(client, client.post(url, {"offered": offered(scans)}, headers=JSON), scans)
    return now(picture)


def test_the_last_change_is_undone_once_and_its_files_go(member, client_of):
    picture, client = make_picture(member), client_of(member)
    recipes.set_recipe(picture, Recipe(turns=1))
    first = now(picture).image
    recipes.set_recipe(picture, Recipe(turns=2))
    second = now(picture).image
    for _click in range(2):
        client.post(reverse("curation:undo-edit", args=[picture.pk]), {"image": second.pk})
    assert now(picture).image == Frame.objects.get().image == first
    assert set(Image.objects.all()) == {first, picture.image}
    assert not list(files.walk(second.folder))


def test_an_old_editor_page_undoes_no_newer_edit(member, client_of):
    picture, client = make_picture(member), client_of(member)
    save_url = client.get(reverse("curation:editor", args=[picture.pk])).context["page"]["urls"]["save"]
    recipes.set_recipe(picture, Recipe(turns=1))
    reply = client.post(save_url, {"recipe": {"mirror": True}}, "application/json", headers=JSON)
    assert "changed while your page was open" in reply.json()["error"]
    assert recipes.recipe_of(now(picture)).turns == 1


def test_the_balance_is_stored_and_outlives_a_change_of_tones(member, client_of):
    upload(client_of(member), member.call, {"a.jpg": image_bytes(1)}, kind="colour-negative")
    measured = recipes.recipe_of(picture := Picture.objects.get())
    recipes.set_recipe(picture, replace(measured, warmth=0.5, balance=None))
    assert recipes.recipe_of(now(picture)).balance == measured.balance is not None


def test_a_combination_follows_the_mending_of_its_pictures(member):
    one, other = make_picture(member), make_picture(member)
    combined = now(recipes.combine([one, other], Blend.SANDWICH, [Placement(), Placement(strength=0.5)]))
    recipes.set_kind([other], Kind.BW_NEGATIVE)
    first, second = now(combined).image.layers.all()
    assert (first.read_recipe(), second.recipe) == (Recipe(), layer_of(other).recipe)
    assert second.placement["strength"] == 0.5
    assert files.read(now(combined).image.file("small")) != files.read(combined.image.file("small"))


def test_a_better_scan_keeps_the_edits_and_after_the_deadline_must_be_of_the_same_frame(member, client_of, tmp_path):
    def png(picture):
        return save(tmp_path / "scan.png", picture).read_bytes()

    client, edited = client_of(member), Recipe(mirror=True, crop=(0, 0, 0.5, 1), exposure=0.5)
    upload(client, member.call, {"small.png": png(scene(3, (300, 200)))})
    recipes.set_recipe(picture := Picture.objects.get(), edited)
    before = now(picture).image
    close_early(member)

    assert send_better_scan(client, picture, png(scene(5, (600, 400)))).image == before
    assert "another photograph" in Submission.objects.get(state="refused").reason

    after = send_better_scan(client, picture, png(scene(3, (300, 200)).repeat(2, 0).repeat(2, 1)))
    assert (recipes.recipe_of(after), after.image.width, after.image.previous) == (edited, 300, before)


def test_a_drop_is_a_roll_in_its_files_order_and_a_name_moves_frames(member, client_of):
    scans = {f"scan{number}.jpg": image_bytes(number) for number in (10, 2, 1)}
    upload(client_of(member), member.call, scans, film="Gold 200")
    roll, pictures = Roll.objects.get(), list(queries.own_pictures(member))
    assert (roll.photographer, roll.film, roll.name) == (member.user, "Kodak Gold 200", "")
    assert [picture.file_name for picture in pictures] == ["scan1.jpg", "scan2.jpg", "scan10.jpg"]
    assert [frame.image for frame in roll.frames.all()] == [picture.image for picture in pictures]

    correct_index(member, {each: {"roll": "Coast", "films": {each.film_lines.get(): "HP5"}} for each in pictures})
    roll = Roll.objects.get()
    assert (roll.name, roll.film, roll.frames.count()) == ("Coast", "Ilford HP5 Plus", 3)


def test_an_image_stays_while_a_frame_or_history_points_at_it(member):
    picture = make_picture(member)
    recipes.set_recipe(picture, Recipe(turns=1))
    now(picture).delete()
    sweeping.sweep.run()
    assert Image.objects.count() == 2
    rolls.discard(Roll.objects.all())
    jobs.run_all()
    assert [model.objects.count() for model in (Image, Frame, Scan)] == [0, 0, 0]
    assert not list(files.walk())


def test_all_that_is_written_is_charged_to_somebody(member, client_of):
    edition, client = make_edition(3), client_of(member)
    upload(client, member.call, {"a.jpg": image_bytes(1)})
    recipes.set_kind([member.pictures.get()], Kind.BW_NEGATIVE)  # which needs a proof, and leaves history
    exports.order(edition, "archive", {}, by=member.user)
    jobs.run_all()
    written = sum(len(files.read(name)) for name in files.walk())
    charged = [quota.stored_bytes(user) for user in (member.user, edition.deck.organisers.get())]
    assert quota.stored_bytes() == sum(charged) == written

    member.user.quota_gb = 0
    member.user.save()
    with pytest.raises(Refused, match="storage quota"):
        exports.order(edition, "extras", {}, by=member.user)
    with pytest.raises(Refused, match="storage quota"):
        recipes.set_recipe(member.pictures.get(), Recipe())


def test_a_likeness_of_an_older_version_is_made_again(member, client_of):
    upload(client_of(member), member.call, {"a.jpg": image_bytes(1)})
    made = bytes(Image.objects.get().likeness)
    Image.objects.update(likeness=b"\0old", likeness_version=0)
    tasks.catch_up_if_behind()
    jobs.run_all()
    again = Image.objects.get()
    assert again.likeness_version == likeness.VERSION
    assert np.abs(np.frombuffer(again.likeness, np.uint8) - np.frombuffer(made, np.uint8).astype(int)).mean() < 3
