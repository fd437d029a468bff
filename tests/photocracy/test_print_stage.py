import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from curation.actions.pictures import disqualify, withdraw
from curation.models import Call, Phase, Picture, Role
from decks.models import Deck
from images.models import Image
from photocracy.calls import actions
from runtime import files, jobs
from runtime.refusals import Refused
from tests.factories import image_bytes, layer_of, make_alike, make_call, make_member, make_picture, make_pictures
from tests.uploading import JSON, offered, send_all
from voting.actions import open_round, put_in_deck, take_out_of_deck
from voting.models import Place, Placement

pytestmark = pytest.mark.django_db

PRINT = image_bytes(201, size=(300, 200))


@pytest.fixture
def organiser():
    return make_member(make_call(Phase.DISCUSSION), Role.ORGANISER)


@pytest.fixture
def picture(organiser):
    """One of a hundred that are in, and its photographer's only one."""
    picture = make_picture(make_member(organiser.call, name="Test printer"), roll="Spring", frame="12")
    put_in_deck(organiser, [picture, *make_pictures(organiser, 99)])
    return picture


@pytest.fixture
def prints(client_of, organiser, picture):
    url = reverse("prints", args=[organiser.call.slug])
    client_of(organiser).post(url, {"print_size": "13 × 18 cm"})
    return url


def send_print(client, picture, content=PRINT):
    scans = {"print.jpg": content}
    begun = client.post(reverse("curation:begin-print", args=[picture.pk]), {"offered": offered(scans)}, headers=JSON)
    if begun.status_code == 200:
        send_all(client, begun, scans)
        jobs.run_all()
    return begun


def test_before_the_stage_no_name_is_shown_and_no_print_taken(client_of, organiser, picture):
    url, photographer = reverse("prints", args=[organiser.call.slug]), client_of(picture.photographer)
    for page in (url, reverse("crop", args=[picture.pk]), reverse("finalise", args=[organiser.call.slug])):
        assert "Test printer" not in client_of(organiser).get(page).text
    assert send_print(photographer, picture).status_code == 409
    assert photographer.post(url, {"print_size": "A4"}).status_code == 403
    withdraw(picture)
    assert "needs at least 100" in client_of(organiser).post(url, {"print_size": "A4"}).text
    assert Call.objects.get().phase == Phase.DISCUSSION


def test_the_selection_is_locked_until_it_is_unlocked(organiser, picture, prints):
    assert Call.objects.get().authors_revealed
    for change in (
        lambda: take_out_of_deck(organiser, [picture]),
        lambda: open_round(organiser),
        lambda: disqualify(organiser, picture, "Too late"),
        lambda: actions.change_call(organiser, deadline=timezone.now() + timedelta(days=1)),
    ):
        with pytest.raises(Refused, match="locked for the print stage"):
            change()
    actions.unlock_selection(organiser)
    assert take_out_of_deck(organiser, [picture]) == 1


def test_each_has_their_list_and_the_organiser_has_all(client_of, organiser, picture, prints):
    photographer, everybody = client_of(picture.photographer), client_of(organiser)
    assert "You have 1 print to make" in photographer.get(organiser.call.get_absolute_url()).text
    with CaptureQueriesContext(connection) as of_one:
        own = photographer.get(prints)
    assert "Roll Spring · Frame 12 · 13 × 18 cm" in own.text
    assert [each.outstanding for each in own.context["lists"]] == [1]
    with CaptureQueriesContext(connection) as of_a_hundred:
        assert [each.outstanding for each in everybody.get(prints).context["lists"]] == [99, 1]
    assert len(of_a_hundred) <= len(of_one)


def test_the_print_of_a_combination_becomes_a_card_with_both_films(client_of, organiser, picture, prints):
    other = make_picture(picture.photographer, "Fomapan 100", roll="Winter", frame="3")
    picture.image.layers.create(position=1, scan=layer_of(other).scan, source=other.image.frame)
    picture.film_lines.create(position=1, film=other.films[0])
    Image.objects.filter(pk=picture.image_id).update(blend="sandwich")
    client = client_of(organiser)
    assert send_print(client_of(make_member(organiser.call)), picture).status_code == 403
    send_print(client, picture)
    client.post(reverse("crop", args=[picture.pk]), {"x": 0.4, "y": 0.5, "zoom": 1.5})
    client.post(reverse("design", args=[organiser.call.slug]), DESIGN)
    page = client.get(prints).text
    assert "1 of 100 prints are in" in page
    assert "Roll Winter · Frame 3" in page

    edition = actions.finalise(organiser, Deck(title="Prints", visibility="call"))
    card = edition.cards.get(photographer="Test printer")
    assert files.read(layer_of(card).scan.original) == PRINT
    assert (card.image.width, card.films.count(), card.framing["zoom"], edition.card_size) == (300, 2, 1.5, "poker")
    assert client.post(reverse("crop", args=[picture.pk]), {"x": 0, "y": 0, "zoom": 1}).context["form"].errors


DESIGN = {"printer": "press", "card_size": "poker", "full_bleed": "False", "pattern": "ripples", "colour": "#102030"}


def test_a_design_or_a_crop_leads_back_to_where_it_was_begun(client_of, organiser, picture, prints):
    client, check = client_of(organiser), reverse("finalise", args=[organiser.call.slug])
    crop, framing = reverse("crop", args=[picture.pk]), {"x": 0.4, "y": 0.5, "zoom": 1.5}
    assert client.post(reverse("design", args=[organiser.call.slug]), DESIGN).url == check
    assert client.post(crop, framing).url == f"{check}#card-{picture.pk}"
    assert client.post(f"{crop}?prints", framing).url == f"{prints}#card-{picture.pk}"
    assert client_of(picture.photographer).post(crop, framing).url == f"{prints}#card-{picture.pk}"


def test_a_wrong_print_is_refused_or_undone(client_of, picture, prints):
    client, negative = client_of(picture.photographer), layer_of(picture).scan
    send_print(client, picture, b"text")
    assert "print.jpg: This is not a picture" in client.get(prints).text
    send_print(client, picture)
    assert "This is not a picture" not in client.get(prints).text
    client.post(reverse("drop-print", args=[picture.pk]))
    jobs.run_all()
    picture = Picture.objects.get(pk=picture.pk)
    assert (layer_of(picture).scan, picture.image.width, hasattr(picture, "print")) == (negative, 96, False)


def test_what_only_warns_does_not_block(client_of, organiser, picture, prints):
    one, other = Picture.objects.order_by("pk")[:2]
    make_alike(one, other)
    Image.objects.exclude(pk=picture.image_id).update(width=3000, height=2000)
    client, url = client_of(organiser), reverse("finalise", args=[organiser.call.slug])
    outstanding, doubles, soft = client.get(url).context["warnings"]
    assert outstanding.reason.startswith("100 prints are outstanding")
    assert (doubles.pictures, soft.pictures) == ([one, other], [picture])
    client.post(url, {"title": "Prints", "visibility": "call"})
    assert Call.objects.get().is_final


def test_a_print_is_uploaded_in_the_browser(page_of):
    picture = make_picture(make_member(make_call(Phase.PRINTING)))
    Placement.objects.create(picture=picture, call=picture.call, place=Place.IN)
    page = page_of(picture.photographer)
    page.goto(reverse("prints", args=[picture.call.slug]))
    page.get_by_label("Upload the print").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": PRINT})
    page.get_by_text("Print is in", exact=True).wait_for()
    assert Picture.objects.get(pk=picture.pk).image.width == 300


@pytest.mark.parametrize(("phase", "told"), [(Phase.DISCUSSION, []), (Phase.PRINTING, ["2 pictures", "1 picture"])])
def test_organisers_hear_of_a_withdrawal_once_names_are_known(client_of, phase, told):
    organiser = make_member(make_call(phase), Role.ORGANISER)
    photographer = make_member(organiser.call, name="Test printer")
    url = reverse("curation:withdraw", args=[make_pictures(photographer, 3)[0].pk])
    for fields in ({}, {}, {"all": ""}, {"all": ""}):
        client_of(photographer).post(url, fields)
    heard = [notice.text.partition(" from ")[0] for notice in organiser.user.notifications.all()]
    assert heard == [f"Test printer has withdrawn {pictures}" for pictures in told]


def test_an_old_page_does_not_drop_a_newer_print(client_of, picture, prints):
    client, url = client_of(picture.photographer), reverse("drop-print", args=[picture.pk])

    def shown_after(content):
        send_print(client, picture, content)
        return {"image": re.search(r'name="image" value="(.+?)"', client.get(prints).text)[1]}

    old, new = shown_after(PRINT), shown_after(image_bytes(202, size=(300, 200)))
    assert "changed while your page was open" in client.post(url, old).text
    assert client.post(url, new).status_code == 302


def test_an_old_page_does_not_change_the_size_of_the_prints(client_of, organiser, picture):
    client, url = client_of(organiser), reverse("prints", args=[organiser.call.slug])
    old = {
        "print_size": "13 × 18 cm",
        "shown": unescape(re.search(r'name="shown" value="(.+?)"', client.get(url).text)[1]),
    }
    actions.begin_printing(organiser, "A4")
    assert "begun already, with prints of A4" in client.post(url, old, follow=True).text
    actions.unlock_selection(organiser)
    client.post(url, old)
    assert Call.objects.values_list("stage", "print_size").get() == (Phase.PRINTING, "A4")
