import pytest
from django.urls import reverse

from curation.actions.pictures import withdraw
from curation.actions.recipes import set_recipe
from curation.models import Call, Film, Phase, Picture, Role, Submission
from darkroom.recipe import Recipe
from decks.models import Deck, Edition, Plan
from images import rolls
from images.models import Roll, Upload
from members.models import User
from runtime import files, jobs
from tests.factories import PRICES, make_call, make_edition, make_film, make_member, make_pictures
from voting.actions import put_in_deck

pytestmark = pytest.mark.django_db


@pytest.fixture
def organiser():
    return make_member(make_call(Phase.DISCUSSION), Role.ORGANISER)


@pytest.fixture
def pictures(organiser):
    """One too many were submitted; the deck has exactly 100."""
    pictures = make_pictures(make_member(organiser.call, name="Test photographer"), 101)
    put_in_deck(organiser, pictures[:100])
    return pictures


@pytest.fixture
def finalise(client_of, organiser):
    url = reverse("finalise", args=[organiser.call.slug])
    return lambda: client_of(organiser).post(url, {"title": "Night work", "visibility": "call"})


def obstacles(response):
    assert not Edition.objects.exists()
    assert not Call.objects.get().is_final
    return [(obstacle.reason, obstacle.url) for obstacle in response.context["obstacles"]]


def test_the_edition_has_the_pictures_that_are_in(organiser, pictures, finalise):
    make_film(organiser.call, "Unknown film")  # has no price, and no card either
    assert finalise().url == reverse("decks:deck", args=["night-work"])
    edition = Edition.objects.get()
    assert [card.number for card in edition.cards.all()] == list(range(1, 101))
    assert dict(edition.films.values_list("name", "price")) == PRICES
    assert {card.photographer for card in edition.cards.all()} == {"Test photographer"}
    assert Call.objects.get().phase == Phase.FINAL


def test_ninety_nine_cards_are_refused(organiser, pictures, finalise):
    withdraw(pictures[0])
    board = reverse("voting:board", args=[organiser.call.slug])
    assert obstacles(finalise()) == [("The deck has 99 cards, and needs at least 100.", board)]


def test_a_film_without_a_price_is_refused(organiser, pictures, finalise):
    Film.objects.filter(name="Fomapan 100").update(price=None)
    index_card = reverse("curation:index-card", args=[organiser.call.slug])
    assert obstacles(finalise()) == [("This film has no price: Fomapan 100.", index_card)]


def test_a_price_of_nothing_is_a_price(pictures, finalise):
    Film.objects.update(price=0)
    finalise()
    assert {film.price for film in Edition.objects.get().films.all()} == {0}


def test_a_picture_in_the_developer_is_waited_for(pictures, finalise):
    set_recipe(pictures[0], Recipe(turns=1))
    assert [reason for reason, _ in obstacles(finalise())] == [f"Picture {pictures[0].code} is being developed."]
    jobs.run_all()
    finalise()
    assert Edition.objects.get().cards.filter(image__width=64).count() == 1


def test_finalising_twice_makes_one_deck(pictures, finalise):
    assert finalise().url == finalise().url
    assert Deck.objects.count() == 1


def test_an_edition_is_a_copy(organiser, pictures, finalise, client_of):
    finalise()
    client, deck = client_of(organiser), Deck.objects.get()
    card = deck.editions.get().cards.first()

    def gallery():
        page = client.get(deck.get_absolute_url()).text
        return page[page.index('class="sheet"') :], client.get(card.url("large")).content

    before = gallery()
    User.objects.filter(display_name="Test photographer").update(display_name="New")
    Film.objects.update(price=1, name="Renamed", short_name="Renamed")
    Picture.objects.all().delete()
    rolls.discard(Roll.objects.all())
    jobs.run_all()
    assert gallery() == before


def test_a_scan_that_has_arrived_is_waited_for(pictures, finalise):
    owner = pictures[0].photographer
    details = {"photographer": owner, "uploader": owner, "size": 1, "sender": owner.user, "owner": owner.user}
    Submission.objects.create(replaces=pictures[0], state=Upload.State.DEVELOPING, **details)
    assert [reason for reason, _ in obstacles(finalise())] == ["A scan has arrived, and is still developing."]


def test_publishing_copies_no_file_and_takes_each_picture_as_it_is(pictures, finalise):
    set_recipe(pictures[0], Recipe(turns=1))
    jobs.run_all()
    before = set(files.walk())
    finalise()
    assert set(files.walk()) == before
    assert Edition.objects.get().cards.get(image__width=64).image == Picture.objects.get(pk=pictures[0].pk).image


def test_nothing_is_copied_for_somebody_who_may_not_publish(organiser, pictures, finalise):
    Plan.objects.create(call=organiser.call, follows=make_edition(1))
    before = set(files.walk("cards"))
    assert "Only an organiser of the deck" in finalise().text
    assert set(files.walk("cards")) == before
