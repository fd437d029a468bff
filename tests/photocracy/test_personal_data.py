import io
import json
from zipfile import ZipFile

import pytest
from asgiref.sync import async_to_sync
from django.core.files.storage import default_storage
from django.urls import reverse

from curation.models import Phase, Role
from decks.actions import publish
from decks.models import Deck
from members.models import User
from runtime import files, jobs
from tests.factories import PASSWORD, layer_of, make_call, make_member, make_picture, make_user
from tests.voting.club import make_club
from voting import actions as voting

pytestmark = pytest.mark.django_db(transaction=True)


def delete(client, password=PASSWORD):
    response = client.post(reverse("delete-account"), {"password": password})
    jobs.run_all()
    return response


def test_a_member_downloads_their_own_data_and_nobody_elses(client_of):
    club = make_club(pictures=2, voters=1)
    member = club.voters[0]
    picture = make_picture(member, title="Mine", file_name="../Straße 7.jpg")
    club.decide([1, 0])
    voting.comment(member, club.pictures[0], "My words")
    voting.comment(club.curator, picture, "Their words")

    async def read(response):
        return b"".join([block async for block in response.streaming_content])

    archive = ZipFile(io.BytesIO(async_to_sync(read)(client_of(member).get(reverse("download-my-data")))))
    data, scan = json.loads(archive.read("data.json")), layer_of(picture).scan
    assert archive.namelist() == ["data.json", f"scans/{scan.pk}/Straße_7.jpg"]
    assert archive.read(data["scans"][0]["file"]) == files.read(scan.original)
    assert data["profile"]["email"] == member.user.email
    assert [each["title"] for each in data["pictures"]] == ["Mine"]
    assert [(each["scan"], each["recipe"]) for each in data["frames"]] == [(str(scan.pk), layer_of(picture).recipe)]
    assert [each["text"] for each in data["comments"]] == ["My words"]
    assert sorted(each["value"] for each in data["votes"]) == [0, 1]


def test_deleting_erases_the_person_and_keeps_published_results(client_of):
    club = make_club(pictures=2, voters=2)
    leaver = club.voters[0]
    picture = make_picture(leaver, title="Mine")
    stored = [picture.image.file("small"), layer_of(picture).scan.original]
    published = club.decide([2, 1])
    said = voting.comment(leaver, club.pictures[0], "My words")
    under_way = club.open(pool="all")
    club.vote(under_way, [2, 2])
    client = client_of(leaver)
    assert "Incorrect password" in delete(client, "a guess").text
    delete(client)

    said.refresh_from_db()
    picture.refresh_from_db()
    assert not User.objects.filter(email=leaver.user.email).exists()
    assert (str(User.objects.get(pk=leaver.user_id)), said.text) == ("A former member", "")
    assert (picture.status, picture.title) == ("withdrawn", "")
    assert not any(map(default_storage.exists, stored))
    counts = [round.entries.get(picture=club.pictures[0]).vote_count for round in (published, under_way)]
    assert counts == [2, 1]
    assert client.get(reverse("members:profile")).status_code == 302
    assert client_of(club.curator).get(club.url("result", published)).status_code == 200


def test_cards_stay_with_their_credit_and_their_scans(client_of):
    member = make_member(make_call(Phase.FINAL), name="Test photographer")
    chosen, passed_over = make_picture(member), make_picture(member)
    originals = [layer_of(picture).scan.original for picture in (chosen, passed_over)]
    card = publish(Deck(title="Deck", visibility="public"), member.call, [chosen]).cards.get()
    delete(client_of(member))
    card.refresh_from_db()
    assert (card.photographer, card.account) == ("Test photographer", None)
    assert list(map(default_storage.exists, originals)) == [True, False]


def test_the_last_organiser_hands_over_first_and_the_owner_stays(client_of):
    organiser = make_member(make_call(), Role.ORGANISER)
    make_member(organiser.call)
    assert "last organiser" in delete(client_of(organiser)).text
    assert "cannot be deleted" in delete(client_of(make_user(is_owner=True))).text
    assert not User.objects.exclude(deleted_at=None).exists()
    make_member(organiser.call, Role.ORGANISER)
    delete(client_of(organiser))
    assert User.objects.exclude(deleted_at=None).get() == organiser.user


def test_leaving_a_call_drops_the_votes_in_its_open_round(client_of):
    club = make_club(pictures=2, voters=2)
    club.vote(club.open(), [2, 2])
    leaver, other = club.voters
    client_of(leaver).post(leaver.call.get_absolute_url(), {"leave": ""})
    assert (leaver.votes.count(), other.votes.count()) == (0, 2)


def test_whoever_leaves_is_told_which_decks_the_owner_would_then_see(client_of):
    user = make_user()
    Deck.objects.create(slug="alone", title="Kept alone").organisers.add(user)
    Deck.objects.create(slug="shared", title="Kept together").organisers.add(user, make_user())
    page = client_of(user).get(reverse("delete-account")).text
    assert ["Kept alone" in page, "Kept together" in page] == [True, False]


def test_a_deleted_account_is_no_longer_among_a_decks_people(client_of):
    user, deck = make_user(), Deck.objects.create(slug="joined")
    deck.invited.add(user)
    delete(client_of(user))
    assert not deck.invited.exists()
