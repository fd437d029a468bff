"""A draft of corrections and a call that began from the same edition."""

from types import SimpleNamespace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from curation.actions.calls import close_early
from curation.actions.films import set_prices
from curation.actions.pictures import correct_index
from decks.actions import drafts
from decks.actions.designs import set_design
from decks.models import Deck
from photocracy.calls import actions
from tests.factories import make_edition, make_picture
from tests.photocracy.test_next_call import open_next_call, organiser_of
from voting.actions import open_board, put_in_deck, take_out_of_deck


@pytest.fixture
def both(client_of):
    first = make_edition(101)
    client = client_of(organiser_of(first))
    organiser = open_next_call(client, first, deck_size=100).memberships.get()
    new = make_picture(organiser, "Fomapan 100", title="New in the call")
    close_early(organiser)
    open_board(organiser)
    put_in_deck(organiser, [new])
    draft = drafts.begin_corrections(first.deck)
    pictures = [organiser.pictures.get(image=card.image) for card in first.cards.all()[:4]]
    return SimpleNamespace(
        client=client, organiser=organiser, draft=draft, cards=draft.cards.all()[:4], pictures=pictures
    )


def finalise(both, **answers):
    return both.client.post(reverse("finalise", args=[both.organiser.call.slug]), answers)


def publish(both, **answers):
    return both.client.post(reverse("decks:publish", args=[both.draft.deck.slug]), answers)


@pytest.mark.parametrize("order", [(finalise, publish), (publish, finalise)], ids=["call first", "draft first"])
def test_whichever_is_published_second_carries_both(both, order):
    first, second, third, _fourth = both.cards
    drafts.correct_card(first, ["Kodak Tri-X 400"], photographer="A corrected name")
    drafts.set_prices(both.draft, "EUR", {"Kodak Tri-X 400": 1200, "Kodak Gold 200": 1})
    drafts.remove_card(second)
    set_design(both.draft, colour="#102030")
    correct_index(both.organiser, {both.pictures[0]: {"title": "Titled in the call"}})
    take_out_of_deck(both.organiser, [both.pictures[2]])
    set_prices(both.organiser, {"Fomapan 100": 2})
    for step in order:
        step(both)

    edition = Deck.objects.get().editions.latest()
    cards, prices = list(edition.cards.all()), dict(edition.films.values_list("name", "price"))
    assert (edition.number, edition.colour, len(cards), cards[-1].title) == (3, "#102030", 100, "New in the call")
    assert (cards[0].title, cards[0].photographer) == ("Titled in the call", "A corrected name")
    assert cards[0].films.get().name == "Kodak Tri-X 400"
    assert not {second.image, third.image} & {card.image for card in cards}
    assert prices.items() >= {"Kodak Tri-X 400": 1200, "Kodak Gold 200": 1, "Fomapan 100": 2}.items()


def test_a_conflict_is_asked_about(both, page_of):
    drafts.correct_card(both.cards[0], ["Ilford HP5 Plus"], title="The draft's")
    drafts.remove_card(both.cards[1])
    drafts.set_prices(both.draft, "EUR", {"Fomapan 100": 100})
    correct_index(both.organiser, {picture: {"title": "The call's"} for picture in both.pictures[:2]})
    set_prices(both.organiser, {"Fomapan 100": 200})
    actions.finalise(both.organiser, Deck())
    assert "Choose which changes to keep" in publish(both).text

    page = page_of(both.organiser)
    page.goto(both.draft.get_absolute_url())
    page.get_by_role("group", name="Which title for card 1?").get_by_label("As here: The draft's").check()
    page.get_by_role("group", name="Card 2 was changed").get_by_label("Keep it").check()
    page.get_by_role("group", name="Which price for Fomapan 100?").get_by_label("2.00").check()
    page.get_by_role("button", name="Publish the new edition").click()
    expect(page.get_by_text("Edition 3 is published.")).to_be_visible()
    edition = Deck.objects.get().editions.latest()
    assert [card.title for card in edition.cards.all()[:2]] == ["The draft's", "The call's"]
    assert edition.films.get(name="Fomapan 100").price == 200
