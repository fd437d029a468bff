"""Once a drop has arrived, its frames get the kind and colours of their roll."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from curation import judging
from curation.actions import recipes
from curation.models import GRACE, Call, Picture, Role
from darkroom.recipe import Kind
from darkroom.rolls import Survey, develop_together
from images import quota, surveys
from images.models import Frame, Image, Roll, Scan, StoredSurvey
from runtime import jobs
from runtime.models import Job
from tests.darkroom.simulation import Setup, scan_negative, scene
from tests.factories import image_bytes, make_call, make_member
from tests.uploading import begin, send_all, send_chunk, upload

pytestmark = pytest.mark.django_db


@pytest.fixture
def member():
    return make_member(make_call())


@pytest.fixture
def own(client_of, member):
    return client_of(member)


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    def scan(*seeds):
        path = tmp_path_factory.mktemp("negatives") / "scan.tif"
        scan_negative(path, [scene(seed, (240, 160)) for seed in seeds], Setup())
        return path.read_bytes()

    return {"roll": {f"{seed}.tif": scan(seed) for seed in (1, 2, 3)}, "strip": {"strip.tif": scan(4, 5, 6)}}


def stored_recipes():
    return [frame.image.layers.get().read_recipe() for frame in Frame.objects.exclude(roll=None)]


def from_the_roll():
    return [recipe.balance.is_from_roll for recipe in stored_recipes()]


def arrive_but_for_the_last(client, call, scans, **fields):
    begun = begin(client, call, scans, **fields)
    for status, data in list(zip(begun.json()["uploads"], scans.values(), strict=True))[:-1]:
        send_chunk(client, status, data)
    jobs.run_all()
    return begun


def set_kind(client, call, kind, route="curation:roll-kind"):
    client.post(reverse(route, args=[call.slug, Roll.objects.get().pk]), {"kind": kind})
    jobs.run_all()


def test_frames_show_at_once_and_then_get_their_rolls_balance_without_a_trace(member, client_of, scanned):
    organiser = client_of(make_member(member.call, Role.ORGANISER))
    begun = arrive_but_for_the_last(organiser, member.call, scanned["roll"], photographer=member.pk)
    assert from_the_roll() == [False, False]
    Call.objects.update(deadline=timezone.now())
    send_all(organiser, begun, scanned["roll"])
    jobs.run_all()

    together = develop_together(
        [Survey.from_bytes(bytes(each.data)) for each in StoredSurvey.objects.order_by("scan__file_name")]
    )
    assert from_the_roll() == [True, True, True]
    assert [each.balance.span for each in stored_recipes()] == [
        pytest.approx(each.recipe.balance.span, abs=0.001) for each in together
    ]
    shown = set(Frame.objects.values_list("image", flat=True))
    assert set(Picture.objects.filter(changed_at=None).values_list("image", flat=True)) == shown
    assert set(Image.objects.values_list("pk", "previous")) == {(pk, None) for pk in shown}
    assert quota.stored_bytes(member.user) == sum(each.size for each in [*Scan.objects.all(), *Image.objects.all()])


def test_an_edit_and_a_closed_calls_picture_are_left_alone(own, member, scanned):
    begun = arrive_but_for_the_last(own, member.call, scanned["roll"])
    edited, voted_on = Frame.objects.all()
    recipes.set_recipe(edited, replace(recipes.recipe_of(edited), exposure=1))
    closed = make_member(make_call(deadline=timezone.now() - 2 * GRACE), user=member.user)
    Picture.objects.filter(image__frame=voted_on).update(call=closed.call, photographer=closed)
    send_all(own, begun, scanned["roll"])
    jobs.run_all()
    assert (from_the_roll(), stored_recipes()[0].exposure) == ([False, False, True], 1)
    assert closed.pictures.get().image == voted_on.image


def test_a_drop_that_stalls_is_judged_as_far_as_it_has_come(own, member, scanned):
    arrive_but_for_the_last(own, member.call, scanned["roll"])
    Frame.objects.update(developed_at=timezone.now() - judging.STALLED - timedelta(seconds=1))
    Job.objects.filter(task="curation.judge_rolls").update(due_at=timezone.now())
    jobs.run_all()
    assert from_the_roll() == [True, True]


def test_a_strip_waits_on_the_sheet_and_its_kind_decides_how_many_frames_it_has(own, member, scanned):
    upload(own, member.call, scanned["strip"], submit_all="")
    assert (len(stored_recipes()), Picture.objects.count()) == (3, 0)
    set_kind(own, member.call, "positive")
    assert [(each.kind, each.crop) for each in stored_recipes()] == [(Kind.POSITIVE, None)]
    set_kind(own, member.call, "bw-negative")
    assert [each.kind for each in stored_recipes()] == [Kind.BW_NEGATIVE] * 3
    assert Image.objects.filter(state=Image.State.DEVELOPED).count() == Image.objects.count() == 3


def test_a_kind_that_was_given_is_kept(own, member, scanned):
    upload(own, member.call, dict(list(scanned["roll"].items())[:2]), kind="bw-negative")
    assert [each.kind for each in stored_recipes()] == [Kind.BW_NEGATIVE] * 2


def test_an_unsure_roll_shows_both_and_is_asked_once(own, member, monkeypatch):
    def doubt_the_first_two(_function, found, kinds):
        judged = develop_together(found, [kind or Kind.POSITIVE for kind in kinds])
        negative = develop_together(found, [Kind.BW_NEGATIVE] * len(found))
        for file in (0, 1):
            judged[file] = replace(judged[file], otherwise=() if kinds[file] else negative[file].frames)
        return judged

    monkeypatch.setattr(surveys, "isolated", doubt_the_first_two)
    upload(own, member.call, {f"{seed}.jpg": image_bytes(seed) for seed in (1, 2, 3)}, submit_all="")
    url, other = reverse("curation:my-pictures", args=[member.call.slug]), Roll.objects.get().other_look
    page, shown = own.get(url).text, reverse("curation:frame-rendition", args=[other.frame_id, other.pk, "small"])
    assert (page.count("Which of these is right?"), shown in page, own.get(shown).status_code) == (1, True, 200)

    set_kind(own, member.call, "bw-negative", "curation:answer-for-roll")
    set_kind(own, member.call, "positive", "curation:answer-for-roll")  # from a page that was open meanwhile
    assert [each.kind for each in stored_recipes()] == [Kind.BW_NEGATIVE, Kind.BW_NEGATIVE, Kind.POSITIVE]
    assert "Which of these" not in own.get(url).text
    assert Image.objects.count() == 3
