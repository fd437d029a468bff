import io
import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from curation import queries
from curation.models import GRACE, Call, Phase, Picture, Role
from darkroom.formats import MAX_BYTES
from images import developing
from images.models import Scan, Upload
from images.quota import room_left
from members.models import Policy, User
from runtime import files, jobs
from runtime.isolation import Crashed
from runtime.models import Job
from tests.factories import image_bytes, layer_of, make_call, make_member
from tests.shared_data import shared
from tests.uploading import JSON, begin, offered, send_all, send_chunk, upload

pytestmark = pytest.mark.django_db

ONE = {"frame.jpg": image_bytes(1)}
THREE_CHUNKS = {"large.tif": image_bytes(2, "TIFF", (1500, 1000))}
XMP = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:a="http://analogexif.sourceforge.net/ns"
  a:Film="Portra 160" a:RollId="R7" a:ExposureNumber="12"/>
</rdf:RDF></x:xmpmeta>"""


@pytest.fixture
def member():
    return make_member(make_call())


@pytest.fixture
def own(client_of, member):
    return client_of(member)


def set_deadline(call, from_now):
    Call.objects.filter(pk=call.pk).update(deadline=timezone.now() + from_now)


def my_pictures(client, call):
    return client.get(reverse("curation:my-pictures", args=[call.slug])).text


def tagged():
    saved = io.BytesIO()
    Image.open(io.BytesIO(image_bytes(3))).save(saved, "JPEG", xmp=XMP.encode())
    return {"tagged.jpg": saved.getvalue()}


def test_a_scan_becomes_a_picture_with_its_film_index(own, member):
    upload(own, member.call, ONE, film="hp5+", roll="7", frame="12A", camera="Nikon FM2", title="Fog")
    picture = member.pictures.get()
    assert [film.name for film in picture.films] == ["Ilford HP5 Plus"]
    assert (picture.speed, picture.roll, picture.frame, picture.title) == (400, "7", "12A", "Fog")
    for url in picture.urls.values():
        assert Image.open(io.BytesIO(own.get(url).content)).size == (96, 64)
    member.refresh_from_db()
    assert member.licence_accepted_at


def test_the_original_comes_back_byte_for_byte(own, member):
    upload(own, member.call, THREE_CHUNKS)
    response = own.get(reverse("curation:original", args=[Scan.objects.get().pk]))

    async def download():
        return [block async for block in response.streaming_content]

    blocks = async_to_sync(download)()
    assert b"".join(blocks) == THREE_CHUNKS["large.tif"]
    assert max(map(len, blocks)) <= files.BLOCK_BYTES
    assert not default_storage.exists(Upload.objects.get().folder)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"film": ""}, "Name the film"),
        ({"film": "?!"}, "Name the film"),
        ({"film": "Portra"}, "Kodak Portra 400"),
        ({"accepts_licence": ""}, "Accept the licence"),
        ({"speed": "fast"}, "Speed (ISO): Enter a whole number"),
        ({"offered": "[]"}, "Choose some scans"),
        ({"offered": '[{"name": "a"}]'}, "malformed"),
        ({"offered": '"scans"'}, "malformed"),
        ({"offered": '[{"name": "a", "size": 1, "fingerprint": "\\ud800"}]'}, "malformed"),
        ({"offered": "[" * 100_000}, "valid JSON"),
    ],
)
def test_a_bad_form_names_its_cause_and_begins_nothing(own, member, fields, cause):
    response = begin(own, member.call, ONE, **fields)
    assert (response.status_code, Upload.objects.count()) == (409, 0)
    assert cause in response.json()["error"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Dear diary", "not a picture"),
        (b"", "empty"),
        (b"%PDF-1.7 ...", "PDF"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (image_bytes(4, size=(900, 600))[:9000], "cut off"),
    ],
    ids=["text", "empty", "pdf", "svg", "half a JPEG"],
)
def test_a_bad_file_shows_its_own_error_and_harms_no_other(own, member, data, cause):
    upload(own, member.call, {"<b>bad.jpg": data} | ONE)
    page = my_pictures(own, member.call)
    assert "&lt;b&gt;bad.jpg" in page
    assert cause in page
    assert (Picture.objects.count(), Scan.objects.count()) == (1, 1)
    assert not Job.objects.filter(task="curation.develop_upload").exists()


def test_a_file_over_the_limit_is_refused_before_it_is_sent(own, member):
    huge = json.dumps([{"name": "huge.tif", "size": MAX_BYTES + 1}])
    [status] = begin(own, member.call, {}, offered=huge).json()["uploads"]
    assert status["state"] == "refused"
    assert "larger than 1 GB" in status["reason"]


def test_a_file_that_keeps_crashing_the_decoder_is_not_retried_for_ever(own, member, monkeypatch):
    def crash(*arguments):
        raise Crashed("it crashed")

    monkeypatch.setattr(developing, "isolated", crash)
    upload(own, member.call, ONE)
    assert Upload.objects.get().state == "developing"
    for _ in range(4):
        Job.objects.filter(task="curation.develop_upload").update(due_at=timezone.now())
        jobs.run_all()
    assert "failed to develop" in my_pictures(own, member.call)
    monkeypatch.undo()
    jobs.retry(Job.objects.get(task="curation.develop_upload").pk)
    jobs.run_all()
    assert Picture.objects.count() == 1


def test_the_quota_counts_what_is_kept_and_what_is_on_its_way(own, member):
    Policy.objects.create(quota_gb=1)
    upload(own, member.call, ONE)
    halves = json.dumps([{"name": name, "size": 2**29} for name in ("first.tif", "second.tif")])
    first, second = begin(own, member.call, {}, offered=halves).json()["uploads"]
    assert (first["state"], second["state"]) == ("receiving", "refused")
    assert "storage quota" in second["reason"]
    User.objects.update(quota_gb=2)
    assert [status["state"] for status in begin(own, member.call, {}, offered=halves).json()["uploads"]] == [
        "receiving"
    ] * 2


def test_a_late_upload_is_refused(own, member):
    set_deadline(member.call, timedelta(seconds=-1))
    assert "deadline has passed" in begin(own, member.call, ONE).json()["error"]
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("late_by", "pictures"), [(GRACE - timedelta(minutes=1), 1), (GRACE + timedelta(seconds=1), 0)]
)
def test_an_upload_that_began_in_time_has_an_hour_of_grace(own, member, late_by, pictures):
    begin(own, member.call, ONE)
    set_deadline(member.call, -late_by)
    upload(own, member.call, ONE)
    assert Picture.objects.count() == pictures


def test_an_upload_resumes_and_a_repeated_chunk_counts_once(own, member):
    data = THREE_CHUNKS["large.tif"]
    [first] = begin(own, member.call, THREE_CHUNKS).json()["uploads"]
    send_chunk(own, first, data)
    assert send_chunk(own, first, data)["received"] == Upload.CHUNK_BYTES
    assert send_chunk(own, first, data, offset=2 * Upload.CHUNK_BYTES)["received"] == Upload.CHUNK_BYTES
    again = begin(own, member.call, THREE_CHUNKS)
    assert again.json()["uploads"] == [first | {"received": Upload.CHUNK_BYTES}]
    send_all(own, again, THREE_CHUNKS)
    jobs.run_all()
    assert files.read(Scan.objects.get().original) == data


def test_a_chunk_of_the_wrong_length_is_refused(own, member):
    [status] = begin(own, member.call, ONE).json()["uploads"]
    assert "wrong length" in send_chunk(own, status, ONE["frame.jpg"] + b"more")["error"]


def test_nobody_else_can_add_to_an_upload(own, member, client_of):
    [status] = begin(own, member.call, ONE).json()["uploads"]
    organiser = client_of(make_member(member.call, Role.ORGANISER))
    assert organiser.post(f"{status['url']}?offset=0", b"x", content_type="image/jpeg").status_code == 404


def test_an_abandoned_upload_is_cleared_away(own, member):
    [status] = begin(own, member.call, THREE_CHUNKS).json()["uploads"]
    send_chunk(own, status, THREE_CHUNKS["large.tif"])
    folder = Upload.objects.get().folder
    Job.objects.update(due_at=timezone.now())
    jobs.run_all()
    assert not Upload.objects.exists()
    assert not default_storage.exists(folder)


def test_the_same_file_twice_is_noticed_without_naming_anybody(own, member, client_of):
    upload(own, member.call, ONE | {"copy.jpg": ONE["frame.jpg"]})
    other = client_of(make_member(member.call))
    upload(other, member.call, ONE)
    assert Picture.objects.count() == 1
    assert "You have already submitted" in my_pictures(own, member.call)
    assert "Another member has already submitted" in my_pictures(other, member.call)
    assert str(member) not in my_pictures(other, member.call)


def test_curators_are_shown_near_duplicates(own, member, client_of):
    upload(own, member.call, {"a.jpg": image_bytes(5), "rescan.png": image_bytes(5, "PNG", (300, 200))} | ONE)
    Job.objects.filter(task="curation.find_lookalikes").update(due_at=timezone.now())
    jobs.run_all()
    [group] = queries.lookalikes(member.call)
    assert {layer_of(picture).scan.file_name for picture in group} == {"a.jpg", "rescan.png"}
    curator = client_of(make_member(member.call, Role.CURATOR))
    page = curator.get(reverse("curation:pictures", args=[member.call.slug]), {"show": "lookalikes"})
    assert group[1].url("small") in page.text


@pytest.mark.parametrize(
    ("fields", "film"),
    [
        ({"film": "", "from_tags": "on"}, "Kodak Portra 160"),
        ({"film": "Unknown film"}, "Kodak Portra 160"),
        ({"film": "Ektar 100"}, "Kodak Ektar 100"),
    ],
)
def test_tags_fill_the_gaps_in_what_was_typed(own, member, fields, film):
    upload(own, member.call, tagged(), frame="3", **fields)
    picture = Picture.objects.get()
    assert (picture.films[0].name, picture.roll, picture.frame) == (film, "R7", "3")


def test_letters_that_tags_give_in_an_old_code_page_are_pointed_out(own, member):
    upload(own, member.call, tagged())
    assert "not saved as Unicode" not in my_pictures(own, member.call)
    upload(own, member.call, {"czech.jpg": tagged()["tagged.jpg"].replace(b'"R7"', '"Ř7"'.encode("cp1250"))})
    assert "not saved as Unicode" in my_pictures(own, member.call)


def test_a_file_without_the_promised_tags_is_on_unknown_film(own, member):
    upload(own, member.call, ONE, film="", from_tags="on")
    assert Picture.objects.get().films[0].name == "Unknown film"


def test_a_roll_log_fills_in_each_frame(own, member):
    log = [{"DocumentName": "Kodak Gold 200", "ReelName": "Coast", "ImageNumber": number} for number in (1, 2)]
    roll_log = SimpleUploadedFile("log.json", json.dumps(log).encode())
    upload(own, member.call, {"scan-2.jpg": image_bytes(6), "scan-1.jpg": image_bytes(7)}, film="", roll_log=roll_log)
    assert set(
        Picture.objects.values_list(
            "image__layers__scan__file_name", "frame", "image__frame__roll__name", "film_lines__film__name"
        )
    ) == {
        ("scan-1.jpg", "1", "Coast", "Kodak Gold 200"),
        ("scan-2.jpg", "2", "Coast", "Kodak Gold 200"),
    }


def test_a_strip_gives_a_picture_for_each_frame(own, member):
    upload(own, member.call, {"strip.jpg": shared("data/negatives/colour-strip-4up.neg.jpg").read_bytes()})
    assert (Scan.objects.count(), Picture.objects.count()) == (1, 4)
    for picture in Picture.objects.all():  # and its better scan keeps each picture on its own frame
        crop, url = layer_of(picture).recipe["crop"], reverse("curation:begin-better-scan", args=[picture.pk])
        better = {"better.jpg": files.read(layer_of(picture).scan.original) + b"\0"}
        send_all(own, own.post(url, {"offered": offered(better)}, headers=JSON), better)
        jobs.run_all()
        assert (layer_of(picture).scan.file_name, layer_of(picture).recipe["crop"]) == ("better.jpg", crop)


def test_only_an_organiser_uploads_for_a_member(own, member, client_of):
    organiser = make_member(member.call, Role.ORGANISER)
    upload(client_of(organiser), member.call, ONE, photographer=member.pk)
    upload(own, member.call, {"other.jpg": image_bytes(8)}, photographer=organiser.pk)
    assert [picture.photographer for picture in Picture.objects.all()] == [member, member]


def test_what_an_organiser_only_announces_takes_none_of_the_members_room(own, member, client_of):
    Policy.objects.create(quota_gb=1)
    organiser = make_member(member.call, Role.ORGANISER)
    promises = json.dumps([{"name": f"{number}.tif", "size": 2**29} for number in range(3)])
    begin(client_of(organiser), member.call, {}, offered=promises, photographer=member.pk)
    assert (room_left(member.user), room_left(organiser.user)) == (2**30, 0)
    upload(own, member.call, ONE)
    assert member.pictures.count() == 1


def test_an_organiser_cannot_send_more_than_the_members_quota(member, client_of):
    organiser = client_of(make_member(member.call, Role.ORGANISER))
    begun = begin(organiser, member.call, ONE, photographer=member.pk)
    User.objects.filter(pk=member.user_id).update(quota_gb=0)
    send_all(organiser, begun, ONE)
    begin(organiser, member.call, THREE_CHUNKS, photographer=member.pk)
    assert ["storage quota" in upload.reason for upload in Upload.objects.all()] == [True, True]


def test_a_member_hears_once_of_a_roll_that_an_organiser_uploaded_for_them(own, member, client_of):
    upload(own, member.call, ONE)
    assert notifications_later(member) == []
    organiser = client_of(make_member(member.call, Role.ORGANISER))
    upload(organiser, member.call, {"a.jpg": image_bytes(2), "b.jpg": image_bytes(3)}, photographer=member.pk)
    [text] = notifications_later(member)
    assert "An organiser has uploaded scans in your name" in text


def test_a_better_scan_replaces_the_picture_after_the_deadline(own, member):
    upload(own, member.call, ONE, film="Tri-X", title="Fog")
    before = Picture.objects.get()
    set_deadline(member.call, timedelta(days=-2))
    better = {"better.png": image_bytes(1, "PNG", (600, 400))}
    url = reverse("curation:begin-better-scan", args=[before.pk])
    send_all(own, own.post(url, {"offered": offered(better)}, headers=JSON), better)
    jobs.run_all()
    after = Picture.objects.get(pk=before.pk)
    assert (after.image.width, after.title, after.films[0].name) == (600, "Fog", "Kodak Tri-X 400")
    assert after.changed_at
    assert own.get(before.url("small")).url == after.url("small")


def test_an_upload_that_the_final_deck_overtakes_says_so(own, member):
    send_all(own, begin(own, member.call, ONE), ONE)
    Call.objects.update(stage=Phase.FINAL)
    jobs.run_all()
    assert "deck is final" in Upload.objects.get().reason
    assert not Picture.objects.exists()


def test_files_refused_alike_share_a_notice_and_are_dismissed_together(own, member, client_of):
    stranger = make_member(member.call)
    upload(client_of(stranger), member.call, {"theirs.txt": b"Words"})
    upload(own, member.call, {"a.txt": b"Some", "b.txt": b"words", "c.gif": b"GIF89a"})
    assert my_pictures(own, member.call).count("not a picture") == 1
    first, *others = Upload.objects.filter(file_name__endswith=".txt").order_by("file_name")
    own.post(reverse("curation:dismiss-upload", args=[first.pk]), {"others": " ".join(str(u.pk) for u in others)})
    assert set(Upload.objects.values_list("file_name", flat=True)) == {"c.gif", "theirs.txt"}


def test_the_hour_of_grace_is_mentioned_near_the_deadline(own, member):
    assert "another hour" not in my_pictures(own, member.call)
    set_deadline(member.call, timedelta(minutes=10))
    assert "another hour" in my_pictures(own, member.call)


def notifications_later(member):
    Job.objects.filter(task__startswith="curation.tell_of_").update(due_at=timezone.now())
    jobs.run_all()
    return [notification.text for notification in member.user.notifications.all()]


def test_whoever_has_left_the_page_hears_once_of_scans_that_could_not_be_used(own, member):
    upload(own, member.call, {f"cut-{seed}.jpg": image_bytes(seed)[:300] for seed in (1, 2)})
    assert notifications_later(member) == [
        f"Not all of your scans for “{member.call}” could be used. See which, and why."
    ]


def test_neither_a_double_nor_a_dismissed_refusal_makes_a_notification(own, member):
    upload(own, member.call, {"cut.jpg": image_bytes(2)[:300]})
    own.post(reverse("curation:dismiss-upload", args=[Upload.objects.get().pk]))
    assert notifications_later(member) == []
    upload(own, member.call, ONE)
    upload(own, member.call, ONE)
    assert notifications_later(member) == []
