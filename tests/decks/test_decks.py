import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from decks.models import Deck, Visibility
from tests.factories import make_edition, make_member, make_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("visibility", "seen"),
    [
        (Visibility.CALL, [False, False, True]),
        (Visibility.SITE, [False, True, True]),
        (Visibility.PUBLIC, [True, True, True]),
    ],
)
def test_a_deck_and_its_cards_are_seen_within_its_visibility(client_of, visibility, seen):
    edition = make_edition(3, visibility)
    clients = [Client(), client_of(make_user()), client_of(make_member(edition.call))]
    for address in (edition.deck.get_absolute_url(), edition.cards.first().url("small")):
        assert [client.get(address).status_code == 200 for client in clients] == seen
    for listing in ("/", reverse("decks:decks")):
        assert [edition.deck.title in client.get(listing).text for client in clients] == seen


def test_the_gallery_shows_every_card(client_of, django_assert_max_num_queries):
    few, edition = make_edition(3), make_edition(197)
    client = client_of(make_user())
    with CaptureQueriesContext(connection) as of_a_few:
        client.get(few.deck.get_absolute_url())
    with django_assert_max_num_queries(len(of_a_few)):
        page = client.get(edition.deck.get_absolute_url()).text
    assert all(card.url("small") in page for card in edition.cards.all())
    assert "€9.50" in page


def test_only_its_organisers_edit_a_deck(client_of):
    deck = make_edition(3).deck
    url, details = reverse("decks:edit", args=[deck.slug]), {"title": "Renamed", "visibility": "public"}
    assert client_of(make_user()).post(url, details).status_code == 403
    client_of(deck.organisers.get()).post(url, details)
    assert Deck.objects.values_list("title", "visibility", "slug").get() == ("Renamed", "public", deck.slug)


def test_long_lists_of_decks_come_in_pages_with_the_newest_first(client_of, monkeypatch):
    for limit in ("photocracy.views.home.DECKS_SHOWN", "decks.queries.DECKS_A_PAGE", "games.views.lobby.DECKS_A_PAGE"):
        monkeypatch.setattr(limit, 2)
    oldest, middle, newest = [(make_edition(cards).deck, cards) for cards in (1, 2, 3)]
    client = client_of(make_user())

    def listed(name, **query):
        return [(item.deck, item.card_count) for item in client.get(reverse(name), query).context["shelf"]]

    assert listed("home") == listed("decks:decks") == listed("games:lobby") == [newest, middle]
    assert listed("decks:decks", page=2) == listed("games:lobby", page=2) == [oldest]
    assert "See all decks" in client.get("/").text
