"""A dropped roll waits on its photographer's contact sheet until they tick its keepers."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from curation import reminders
from curation.actions import calls, pictures, recipes
from curation.models import GRACE, Call, Picture, Role
from darkroom.recipe import Blend, Placement, Recipe
from images import quota
from images.models import Frame, Image, Roll, Scan
from photocracy.calls.next_steps import next_step
from runtime import jobs
from runtime.models import Job
from runtime.refusals import Refused
from tests.factories import image_bytes, make_call, make_member, make_picture
from tests.uploading import JSON, upload

pytestmark = pytest.mark.django_db

ROLL = {f"scan{number}.jpg": image_bytes(number) for number in (10, 2, 1)}


@pytest.fixture
def member():
    return make_member(make_call())


@pytest.fixture
def own(client_of, member):
    return client_of(member)


def drop(client, call, scans=ROLL, **fields):
    upload(client, call, scans, **{"submit_all": "", "kind": "positive"} | fields)


def lay_frames(member, count=3):
    """As a drop leaves them, without the time that developing takes."""
    made = [make_picture(member, roll="Spring") for _ in range(count)]
    member.rolls.add(made[0].image.frame.roll)
    Picture.objects.filter(pk__in=[each.pk for each in made]).delete()
    frames = Frame.objects.filter(pk__in=[each.image.frame_id for each in made])
    frames.update(developed_at=timezone.now())
    type(member).objects.filter(pk=member.pk).update(licence_accepted_at=timezone.now())
    return list(frames)


def choose(client, call, ticked, shown=(), **fields):
    form = {"frames": [frame.pk for frame in ticked], "shown": " ".join(str(frame.pk) for frame in shown)}
    response = client.post(reverse("curation:choose-keepers", args=[call.slug]), form | fields, headers=JSON)
    return response.json()["error"] if response.status_code == 409 else ""


def submitted(member):
    return list(Frame.objects.filter(images__pictures__in=member.pictures.submitted()))


def sheet(client, call):
    return client.get(reverse("curation:my-pictures", args=[call.slug])).text


def change(call, **settings):
    Call.objects.filter(pk=call.pk).update(**settings)
    call.refresh_from_db()


def told(member, task):
    Job.objects.filter(task=task).update(due_at=timezone.now())
    jobs.run_all()
    return [notification.text for notification in member.user.notifications.all()]


def test_a_roll_lands_privately_and_in_order_and_a_keeper_takes_its_film_index(own, member, client_of):
    drop(own, member.call, film="Gold 200", camera="Holga")
    page, frames = sheet(own, member.call), list(Frame.objects.all())
    assert not Picture.objects.exists()
    assert page.index("scan1.jpg") < page.index("scan2.jpg") < page.index("scan10.jpg")
    assert "3 frames are not submitted" in page
    assert (next_step(member).title, next_step(member).is_due) == ("3 frames are not submitted", True)

    small = reverse("curation:frame-rendition", args=[frames[0].pk, frames[0].image_id, "small"])
    organiser = client_of(make_member(member.call, Role.ORGANISER))
    assert (small in page, own.get(small).status_code, organiser.get(small).status_code) == (True, 200, 404)
    assert "no longer on your contact sheet" in choose(organiser, member.call, frames, accepts_licence="on")

    for _click in range(2):
        assert not choose(own, member.call, frames[1:2])
    picture = Picture.objects.get()
    assert (picture.file_name, picture.camera, picture.speed) == ("scan2.jpg", "Holga", 200)
    assert [film.name for film in picture.films] == ["Kodak Gold 200"]
    assert next_step(member).title == "You have submitted 1 picture"

    drop(own, member.call, {"again.jpg": ROLL["scan1.jpg"]})
    assert "already on your contact sheet" in sheet(own, member.call)


def test_a_single_picture_and_an_organisers_upload_go_straight_in(own, member, client_of):
    drop(own, member.call, {"one.jpg": image_bytes(3)})
    organiser = client_of(make_member(member.call, Role.ORGANISER))
    drop(organiser, member.call, {"a.jpg": image_bytes(4), "b.jpg": image_bytes(5)}, photographer=member.pk)
    assert len(submitted(member)) == 3


def test_keepers_are_swapped_in_bulk_and_a_stale_page_undoes_nothing(own, member):
    one, two, three, four = lay_frames(member, 4)
    choose(own, member.call, [one, two])
    first = member.pictures.get(image__frame=one)
    choose(own, member.call, [three], shown=[one, two])
    assert submitted(member) == [three]
    choose(own, member.call, [one, two, four], shown=[one, two])  # from a page that was open meanwhile
    assert submitted(member) == [three, four]
    choose(own, member.call, [one])
    assert first in member.pictures.submitted()
    assert "malformed" in choose(own, member.call, [], frames="one")


def test_a_disqualified_picture_cannot_be_ticked_back(own, member):
    picture = make_picture(member, status=Picture.Status.DISQUALIFIED)
    assert "disqualified" in choose(own, member.call, [picture.image.frame])
    assert 'name="frames"' not in sheet(own, member.call)


def test_a_file_that_another_member_has_submitted_meanwhile_is_refused(own, member):
    frames = lay_frames(member, 2)
    theirs = make_picture(make_member(member.call)).image.layers.get().scan
    Scan.objects.filter(layers__image=frames[1].image).update(sha256=theirs.sha256)
    assert "already in this call" in choose(own, member.call, frames)
    assert submitted(member) == []


@pytest.mark.parametrize(
    ("begun", "developed", "is_taken"),
    [(-200, -59, True), (-200, -61, False), (-100, -1, False)],
    ids=["within the hour", "after it", "begun too late"],
)
def test_a_frame_begun_in_time_can_be_ticked_for_an_hour_after_it_is_developed(own, member, begun, developed, is_taken):
    frames, now = lay_frames(member, 1), timezone.now()
    change(member.call, deadline=now - 2 * GRACE)
    Frame.objects.update(added_at=now + timedelta(minutes=begun), developed_at=now + timedelta(minutes=developed))
    assert ('name="frames"' in sheet(own, member.call)) == is_taken
    assert ("not submitted" in next_step(member).title) == is_taken
    assert ("deadline has passed" in choose(own, member.call, frames)) != is_taken
    assert len(submitted(member)) == is_taken


def test_whoever_has_unticked_frames_is_reminded_once_a_day_before_the_deadline(own, member, client_of):
    done = make_member(member.call)
    choose(client_of(done), member.call, lay_frames(done))
    drop(own, member.call, dict(list(ROLL.items())[:2]))
    job = Job.objects.get(task="curation.remind_of_frames")
    assert abs(job.due_at - (member.call.deadline - reminders.AHEAD)) < timedelta(minutes=1)

    calls.change_call(make_member(member.call, Role.ORGANISER), deadline=timezone.now() + timedelta(hours=5))
    [text] = told(member, job.task)
    assert "are not submitted" in text
    reminders.schedule(Call.objects.get())
    assert (len(told(member, job.task)), told(done, job.task)) == (1, [])


def test_a_roll_serves_a_later_call_without_a_second_upload(own, member):
    one, two, _three = lay_frames(member)
    choose(own, member.call, [one])
    pictures.correct_index(member, {member.pictures.get(): {"title": "Fog"}})
    later = make_member(make_call(), user=member.user)
    lay_out = reverse("curation:lay-out-roll", args=[later.call.slug, one.roll_id])
    assert lay_out in sheet(own, later.call)
    own.post(lay_out)
    assert "Accept the licence" in choose(own, later.call, [one, two])
    assert not choose(own, later.call, [one, two], accepts_licence="on")
    assert {(each.image, each.title, each.films[0].call) for each in later.pictures.all()} == {
        (one.image, "Fog", later.call),
        (two.image, "", later.call),
    }
    assert Scan.objects.count() == 3


def test_a_latent_frame_is_developed_when_its_roll_is_laid_out(own, member):
    [frame] = lay_frames(member, 1)
    Image.objects.update(state=Image.State.LATENT)
    assert own.get(reverse("curation:rolls")).status_code == 200
    own.post(reverse("curation:lay-out-roll", args=[member.call.slug, frame.roll_id]))
    jobs.run_all()
    assert not choose(own, member.call, [frame])
    assert member.pictures.get().image.is_developed


def test_a_frame_that_is_ticked_while_its_edit_develops_gets_that_edit(own, member):
    [frame] = lay_frames(member, 1)
    recipes.set_recipe(frame, Recipe(turns=1))
    choose(own, member.call, [frame])
    jobs.run_all()
    assert member.pictures.get().image.width == 64


def test_deleting_frames_gives_quota_back_and_spares_what_was_submitted(own, member, client_of):
    frames, url = lay_frames(member), reverse("curation:delete-frames")
    form, before = {"frames": " ".join(str(frame.pk) for frame in frames)}, quota.stored_bytes(member.user)
    assert "Delete the roll" in own.get(reverse("curation:rolls")).text
    client_of(make_member(member.call)).post(url, form)
    choose(own, member.call, frames[:1])
    assert "Delete the 2 frames" in own.get(reverse("curation:rolls")).text
    own.post(url, form)
    jobs.run_all()
    assert list(Roll.objects.get().frames.all()) == submitted(member) == frames[:1]
    assert 0 < quota.stored_bytes(member.user) < before / 2

    Picture.objects.all().delete()
    own.post(url, form)
    jobs.run_all()
    assert (Roll.objects.count(), quota.stored_bytes(member.user)) == (0, 0)


def test_the_limit_holds_on_every_way_in(own, member):
    one, two, three = lay_frames(member)
    change(member.call, picture_limit=2)
    assert "limit of 2" in choose(own, member.call, [one, two, three])
    assert submitted(member) == []
    choose(own, member.call, [one, two])
    assert not choose(own, member.call, [two, three], shown=[one, two])

    withdrawn, *kept = member.pictures.order_by("image__frame")
    with pytest.raises(Refused, match="limit of 2"):
        pictures.restore(withdrawn)
    with pytest.raises(Refused, match="limit of 2"):
        recipes.combine(kept, Blend.SANDWICH, [Placement()] * 2)
    with pytest.raises(Refused, match="limit of 2"):
        recipes.add_frame(kept[0], Recipe(turns=1))

    drop(own, member.call, {"one-more.jpg": image_bytes(7)})
    assert submitted(member) == [two, three]
    assert "one-more.jpg" in sheet(own, member.call)
    assert ["over the limit" in text for text in told(member, "curation.tell_of_the_limit")] == [True]
