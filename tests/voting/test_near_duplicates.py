import numpy as np
import pytest
from django.urls import reverse

from curation import queries
from curation.developing import images_of
from curation.models import Phase, Picture
from darkroom import likeness
from images import lookalikes
from images.models import Image
from photocracy import second_shots
from runtime import jobs
from runtime.models import Job
from subjects import seeing
from tests.factories import make_alike
from tests.subjects.seeing import depict
from tests.voting.club import ask, make_club, words
from vision import vectors
from voting import actions


@pytest.fixture
def club(db):
    return make_club(phase=Phase.DISCUSSION)


def scene(seed):
    patches = np.random.default_rng(seed).uniform(10, 90, (likeness.GRID // 2, likeness.GRID // 2, 3))
    return likeness.describe(patches.repeat(2, axis=0).repeat(2, axis=1))


def show_scenes(pictures, *seeds):
    for picture, seed in zip(pictures, seeds, strict=True):
        found = {"likeness": scene(seed), "likeness_version": likeness.VERSION}
        Image.objects.filter(pk=picture.image_id).update(**found)


def test_only_newcomers_are_compared_and_they_join_the_group(club, monkeypatch):
    asked = []

    def here(pairs, descriptors, done):
        asked.append((len(descriptors), done))
        return pairs(descriptors, done)

    monkeypatch.setattr(lookalikes, "isolated", here)
    images_of(club.call.pk).update(likeness_version=0)
    show_scenes(club.pictures[:3], 1, 2, 1)
    lookalikes.find_among(images_of(club.call.pk), club.call)
    lookalikes.find_among(images_of(club.call.pk), club.call)
    show_scenes(club.pictures[3:], 3, 1)
    lookalikes.find_among(images_of(club.call.pk), club.call)

    assert asked == [(3, 0), (5, 3)]
    assert [set(group) for group in queries.lookalikes(club.call)] == [set(club.pictures[::2])]


def test_those_that_are_done_are_not_compared_with_each_other():
    descriptors = [scene(seed) for seed in (1, 1, 2, 3, 2)]
    assert likeness.near_duplicates(descriptors, 3) == [(2, 4)]


def test_keeping_one_in_the_gallery_disqualifies_the_others_and_a_stale_choice_nothing(club, client_of):
    kept, *others = group = club.pictures[:3]
    make_alike(*group)
    curator, url = client_of(club.curator), reverse("curation:keep-one", args=[club.call.slug])
    page = curator.get(reverse("curation:pictures", args=[club.call.slug]), {"show": "lookalikes"})
    assert "Near-duplicates 1" in words(page)
    assert words(page).count("Keep this one") == 3
    shown = [picture.pk for picture in club.pictures]  # two of which are not like it

    assert [ask(curator, url, keep=kept.pk, pictures=shown).status_code for _ in range(2)] == [302, 302]
    assert "Look again" in ask(curator, url, keep=others[0].pk, pictures=shown).json()["error"]
    assert "Say which" in ask(curator, url, keep="that").json()["error"]

    gone = club.call.pictures.filter(status=Picture.Status.DISQUALIFIED)
    assert set(gone) == set(others)
    assert all(kept.code in picture.disqualified_because for picture in gone)


def test_keeping_one_in_the_deck_takes_the_others_out_and_a_stale_choice_nothing(club, client_of):
    make_alike(*club.pictures[:3])
    actions.put_in_deck(club.curator, club.pictures)
    curator, shown = client_of(club.curator), [picture.pk for picture in club.pictures[:3]]
    assert words(curator.get(club.url("deck"))).count("Keep this one") == 3
    assert "Keep this one" not in words(client_of(club.voters[0]).get(club.url("deck")))

    assert "2 pictures are taken out" in ask(curator, club.url("keep"), keep=shown[1], pictures=shown).text
    assert "look again" in ask(curator, club.url("keep"), keep=shown[0], pictures=shown).json()["error"]

    assert club.places() == ["out", "in", "out", "in", "in"]


def test_a_second_shot_joins_its_first_once_both_are_described(club, monkeypatch):
    monkeypatch.setattr(seeing, "has_model", lambda: True)
    monkeypatch.setattr(lookalikes, "isolated", lambda work, *arguments: work(*arguments))
    scene, *aside = np.eye(3, vectors.WIDTH, dtype=np.float32)

    def describe(picture, agreement, away):
        depict(picture, vector=agreement * scene + np.sqrt(1 - agreement**2) * away)
        second_shots.find_if_behind()
        jobs.run_all()

    describe(club.pictures[0], 1, aside[0])
    describe(club.pictures[1], 0.88, aside[0])  # another scene of its kind
    assert not queries.lookalikes(club.call)
    describe(club.pictures[2], 0.96, aside[1])

    assert [set(group) for group in queries.lookalikes(club.call)] == [set(club.pictures[:3:2])]
    second_shots.find_if_behind()
    assert not Job.objects.exists()
