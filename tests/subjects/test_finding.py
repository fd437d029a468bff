import numpy as np
import pytest

from subjects import queries, seeing
from tests.factories import make_call, make_member, make_pictures
from tests.subjects.seeing import depict
from vision import vectors

AXES = np.eye(vectors.WIDTH, dtype=np.float32)


@pytest.fixture
def member(db):
    return make_member(make_call())


@pytest.fixture
def agreeing(member, monkeypatch):
    """agreeing(0.1, 0) makes pictures that agree so well with any words, and returns their ids."""
    monkeypatch.setattr(seeing, "has_model", lambda: True)
    monkeypatch.setattr(seeing, "describe_phrase", lambda words: AXES[0])

    def make(*agreements):
        pictures = make_pictures(member, len(agreements))
        for picture, agreement in zip(pictures, agreements, strict=True):
            depict(picture, vector=vectors.unit(agreement * AXES[0] + AXES[1]))
        return [picture.pk for picture in pictures]

    return make


def test_without_the_model_a_search_finds_nothing(member):
    depict(make_pictures(member, 1)[0], "dog")
    assert queries.rank(member.pictures.all(), "dog") == queries.search(member.pictures.all(), "dog") == []


def test_it_ranks_only_what_it_is_given_in_one_of_its_queries(member, agreeing, django_assert_num_queries):
    poor, hidden, good, fair = agreeing(0, 0.2, 0.1, 0.05)
    make_pictures(member, 1)  # not described yet
    with django_assert_num_queries(1):
        matches = queries.rank(member.pictures.with_films().exclude(pk=hidden), "dog")
    assert [match.pk for match in matches] == [good, fair, poor]


def test_the_order_of_ties_does_not_tell_who_came_first(member, agreeing):
    pks = agreeing(*[0.1] * 8)
    assert [match.pk for match in queries.rank(member.pictures.order_by("submitted_at"), "dog")] == sorted(pks)


@pytest.mark.parametrize(
    ("agreements", "found"),
    [
        ((0.15, 0.13, 0.08, 0, 0), 2),  # the third is of something else
        ((0.08, 0.08, 0.07), 3),  # a whole call of dogs
        ((0.02, -0.05, -0.06), 1),  # some words agree little with everything
        ((0.03, 0.02, 0.01), 0),
    ],
)
def test_a_search_leaves_out_what_shows_something_else(member, agreeing, agreements, found):
    pks = agreeing(*agreements)
    assert {match.pk for match in queries.search(member.pictures.all(), "dog")} == set(pks[:found])


def test_vectors_come_in_the_order_asked_with_zeros_for_the_rest(member):
    first, second, undescribed, unreadable = pictures = make_pictures(member, 4)
    for picture, vector in ((first, AXES[0]), (second, AXES[1]), (unreadable, 0 * AXES[0])):
        depict(picture, vector=vector)
    found = queries.vectors_of([picture.image_id for picture in reversed(pictures)])
    assert found[:, :2].tolist() == [[0, 0], [0, 0], [0, 1], [1, 0]]
    assert set(queries.described(member.pictures.all()).pks) == {first.pk, second.pk}
    assert undescribed.image_id not in queries.subjects_of([undescribed.image_id])
