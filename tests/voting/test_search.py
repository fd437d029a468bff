"""Search, and alternative text, wherever pictures are listed."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from curation.models import Call, Phase, Picture
from decks.models import Visibility
from subjects import searching, seeing
from tests.factories import make_edition, make_picture
from tests.subjects.seeing import depict
from tests.voting.club import make_club, send_votes, set_status, words
from vision import vocabulary
from voting import actions


@pytest.fixture
def asked(monkeypatch):
    """A model that knows the vocabulary's words, and lists what it was asked."""
    phrases = []

    def describe(phrase):
        phrases.append(phrase)
        return vocabulary.vectors_of(vocabulary.named(phrase.split())).reshape(-1, 768).sum(axis=0)

    monkeypatch.setattr(seeing, "has_model", lambda: True)
    monkeypatch.setattr(seeing, "describe_phrase", describe)
    return phrases


@pytest.fixture
def club(db):
    club = make_club(pictures=3, phase=Phase.DISCUSSION)
    club.pictures.append(make_picture(club.photographers[0], "Kodak Gold 200", title="Éclair", description="Buns"))
    for picture, subject in zip(club.pictures, ["dog", "train", "dog", "food"], strict=True):
        depict(picture, subject)
    return club


def found(client, url, query, **more):
    return list(client.get(url, {"q": query, **more}).context["page"])


def test_the_board_opens_where_the_best_match_stands_and_asks_the_model_once(club, client_of, asked):
    actions.put_in_deck(club.curator, club.pictures[:2])
    voter, board = client_of(club.voters[0]), club.url("board")
    assert found(voter, board, "food") == [club.pictures[3]]
    assert "In 1 Proposed 0 Out 1" in words(voter.get(board, {"q": "dog"}))
    assert found(voter, board, "dog", show="out") == [club.pictures[2]]
    set_status(club.pictures[2], Picture.Status.WITHDRAWN)
    assert "In 1 Proposed 0 Out 0" in words(voter.get(board, {"q": "dog"}))
    assert asked == ["food", "dog"]


def test_texts_are_searched_only_once_authors_are_shown_and_numbers_always(club, client_of):
    curator, eclair = client_of(club.curator), club.pictures[3]
    urls = club.url("board"), reverse("curation:pictures", args=[club.call.slug])
    secrets = "eclair", "ÉCL", "gold 200", "buns", f"{club.photographers[0]} kodak"
    for url in urls:
        assert found(curator, url, eclair.code) == [eclair]
        assert not any(found(curator, url, query) for query in secrets)
        assert "fetches the model" in words(curator.get(url, {"q": "<b>\0"}))
    assert not any(curator.get(club.url("storyboard"), {"q": query}).context["search"].ids for query in secrets)
    Call.objects.update(shows_authors=True)
    assert all(found(curator, url, query) == [eclair] for url in urls for query in secrets)


def test_photographers_search_only_their_own_and_by_title_too(club, client_of):
    url = reverse("curation:search-own", args=[club.call.slug])
    assert client_of(club.photographers[0]).get(url, {"q": "eclair"}).context["pictures"] == [club.pictures[3]]
    assert client_of(club.curator).get(url, {"q": "eclair"}).context["pictures"] == []


def test_a_visitor_searches_a_deck_within_a_limit(db, client, asked, monkeypatch):
    edition = make_edition(4, Visibility.PUBLIC)
    cards, url = list(edition.cards.all()), edition.deck.get_absolute_url()
    for card, subject in zip(cards, ["cat", "train", "sea", "sea"], strict=True):
        depict(card, subject)
    edition.cards.filter(number=3).update(title="Cathedral", description="Spires in the mist")
    edition.cards.filter(number=4).update(title="No cat here")

    def numbers(query):
        return [card.number for card, _figures in client.get(url, {"q": query}).context["cards"]]

    assert (numbers("cat"), numbers("#2"), numbers("9" * 30)) == ([4, 1, 3], [2], [])
    page = client.get(url).text
    assert 'alt="Cathedral. Spires in the mist"' in page
    assert 'alt="No cat here. Automatic description: sea"' in page
    monkeypatch.setattr(searching, "SEARCHES_A_MINUTE", 0)
    assert client.get(url, {"q": "sea"}).status_code == 429


def test_screen_readers_get_subjects_and_no_secret_description(club, client_of):
    curator, eclair = client_of(club.curator), club.pictures[3]
    urls = club.url("board"), club.url("picture", eclair), reverse("curation:pictures", args=[club.call.slug])
    for page in [curator.get(url).text for url in urls]:
        assert f'{eclair.code}. Automatic description: food"' in page
        assert "Buns" not in page
    Call.objects.update(shows_authors=True)
    assert all(f'{eclair.code}. Buns"' in curator.get(url).text for url in urls)


def test_the_light_table_is_sent_subjects(db, client_of):
    club = make_club(pictures=1)
    depict(club.pictures[0], "dog")
    [dealt] = send_votes(client_of(club.voters[0]), club, club.open(), holding=[]).json()["next"]
    assert dealt["shows"] == "Automatic description: dog"


def test_a_photographer_searches_without_leaving_their_gallery(page_of):
    club = make_club(pictures=2)
    depict(club.pictures[1], "cat")
    page = page_of(club.photographers[0])
    page.goto(f"/calls/{club.call.slug}/my-pictures/")
    page.get_by_role("searchbox").fill(club.pictures[1].code)
    page.keyboard.press("Enter")
    expect(page.locator("#own-matches").get_by_role("img", name="Automatic description: cat")).to_be_visible()
