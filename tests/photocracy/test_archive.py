import pytest
from django.urls import reverse

from curation.models import Phase, Role
from tests.factories import make_call, make_edition, make_member, make_user
from tests.games.tables import started_table

pytestmark = pytest.mark.django_db


def test_a_finished_call_leaves_its_members_home_page_and_comes_back(client_of):
    call = make_call(Phase.FINAL, title="Last winter")
    edition = make_edition()
    edition.call = call
    edition.save()
    organiser, member = client_of(make_member(call, Role.ORGANISER)), client_of(make_member(call))
    organiser.post(reverse("archive-call", args=[call.slug]))
    home = member.get("/").text
    assert ("Last winter" in home, reverse("archive") in home) == (False, True)
    assert "Last winter" in member.get(reverse("archive")).text
    assert "Last winter" not in client_of(make_user()).get(reverse("archive")).text
    organiser.post(reverse("archive-call", args=[call.slug]), {"back": ""})
    assert "Last winter" in member.get("/").text


def test_a_call_under_way_is_not_archived(client_of):
    organiser = make_member(make_call(), Role.ORGANISER)
    answer = client_of(organiser).post(reverse("archive-call", args=[organiser.call.slug]), follow=True)
    assert "once its deck is made" in answer.text
    organiser.call.refresh_from_db()
    assert not organiser.call.is_archived


def test_a_deck_that_others_have_played_is_archived_and_their_game_goes_on(client_of):
    edition, organiser, players = make_edition(), make_user(), [make_user() for _ in range(3)]
    deck, table = edition.deck, started_table(edition, players)
    deck.organisers.add(organiser)
    archiving = reverse("archive-deck", args=[deck.slug])
    assert archiving in client_of(organiser).get(reverse("delete-deck", args=[deck.slug])).text
    client_of(organiser).post(archiving)
    player = client_of(players[0])
    for listing in ("home", "decks:decks", "games:lobby"):
        assert deck.get_absolute_url() not in player.get(reverse(listing)).text
    assert deck.get_absolute_url() in player.get(reverse("archive")).text
    assert player.get(table.get_absolute_url()).status_code == 200
