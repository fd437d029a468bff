from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from curation.models import Picture
from runtime.compiled import compiled_query, compiled_write
from tests.factories import make_call, make_member, make_picture


@pytest.fixture
def pictures(db):
    member = make_member(make_call())
    return [make_picture(member, title=title) for title in ("one", "two", "it's 100%s")]


def test_a_query_is_built_once_for_each_shape_and_answers_as_the_orm_does(pictures, django_assert_num_queries):
    built = []

    def by_ids(order, *, ids, before):
        built.append(order)
        return Picture.objects.filter(pk__in=ids, submitted_at__lt=before).select_related("image").order_by(order)

    compiled, soon = compiled_query(by_ids), timezone.now() + timedelta(hours=1)
    one, two, three = (picture.pk for picture in pictures)
    assert compiled("title", ids=[one, two], before=soon) == pictures[:2]
    assert compiled("title", ids=[two, three], before=soon) == [pictures[2], pictures[1]]
    assert compiled("title", ids=[two, three], before=soon - timedelta(days=999)) == []
    assert built == ["title"]
    with django_assert_num_queries(1):
        assert compiled("title", ids=[], before=soon) == []
        [found] = compiled("-title", ids=[one], before=soon)
        assert (found.image.pk, found.submitted_at) == (pictures[0].image_id, pictures[0].submitted_at)


def test_values_stay_values_and_no_row_is_shared_between_calls(pictures):
    titled = compiled_query(lambda *, title: Picture.objects.filter(title=title))
    titled(title="it's 100%s")[0].title = "changed"
    assert [picture.title for picture in titled(title="it's 100%s")] == ["it's 100%s"]
    assert titled(title="' OR ''='") == []


def test_a_write_is_built_once_and_belongs_to_its_callers_transaction(pictures):
    built, wrappers = [], connection.execute_wrappers.copy()

    @compiled_write
    def speed_up(*, picture, by):
        built.append(True)
        Picture.objects.filter(pk=picture).update(speed=F("speed") + by)

    Picture.objects.update(speed=100)
    with transaction.atomic():
        speed_up(picture=pictures[0].pk, by=1)
        transaction.set_rollback(True)
    speed_up(picture=pictures[1].pk, by=25)
    speed_up(picture=pictures[1].pk, by=75)
    assert [Picture.objects.get(pk=picture.pk).speed for picture in pictures] == [100, 200, 100]
    assert (built, connection.execute_wrappers) == ([True], wrappers)
