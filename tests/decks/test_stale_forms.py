"""A page that was open while somebody saved a newer change does not undo it."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from curation.models import Call, Joining, Role
from decks import checks
from decks.actions import drafts
from decks.actions.decks import change_details
from decks.actions.designs import set_design, set_framing
from decks.models import Deck, Edition, Visibility
from decks.printing.deck import Framing
from tests.factories import make_call, make_edition, make_member

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("small_decks")]


@pytest.fixture
def draft():
    return drafts.begin_corrections(make_edition(3, Visibility.PUBLIC).deck)


@pytest.fixture
def client(client_of, draft):
    return client_of(draft.deck.organisers.get())


def at(view, draft, *more):
    return reverse(f"decks:{view}", args=[draft.deck.slug, *more])


def save(page, button="Save"):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def test_the_settings_of_a_call_in_two_tabs(page_of):
    organiser = make_member(make_call(joining=Joining.ANYONE), Role.ORGANISER)
    one, other, third = tabs = [page_of(organiser) for _ in range(3)]
    for tab in tabs:
        tab.goto(reverse("call-settings", args=[organiser.call.slug]))
    one.get_by_label("Only people with the invitation link").check()
    save(one, "Save the settings")
    other.get_by_label("Brief").fill("A new brief")
    save(other, "Save the settings")
    third.get_by_label("Brief").fill("Yet another")
    save(third, "Save the settings")
    expect(third.get_by_text("This was changed to “A new brief”")).to_be_visible()
    expect(third.get_by_label("Brief")).to_have_value("Yet another")
    stored = Call.objects.values_list("joining", "brief", "deadline").get()
    assert stored == (Joining.INVITATION, "A new brief", organiser.call.deadline)


def test_the_forms_of_a_deck_and_its_draft(page_of, draft):
    page, card = page_of(draft.deck.organisers.get()), draft.cards.first()

    page.goto(at("edit", draft))
    change_details(draft.deck, visibility=Visibility.CALL)
    page.get_by_label("Title").fill("Renamed")
    save(page)
    assert Deck.objects.values_list("title", "visibility").get() == ("Renamed", Visibility.CALL)

    page.goto(at("draft-prices", draft))
    drafts.set_prices(draft, "EUR", {"Kodak Gold 200": 1})
    page.get_by_label("Ilford HP5 Plus").fill("2")
    save(page, "Save the prices")
    assert list(draft.films.values_list("price", flat=True)) == [200, 1, 1900]

    page.goto(at("draft-design", draft))
    set_design(draft, colour="#102030", full_bleed=True)
    page.get_by_label("Tarot").check()
    save(page, "Save the design")
    design = Edition.with_drafts.values_list("colour", "full_bleed", "card_size").get(pk=draft.pk)
    assert design == ("#102030", True, "tarot")

    page.goto(reverse("decks:card", args=[card.pk]))
    drafts.correct_card(card, ["Kodak Gold 200"], photographer="A guest")
    page.get_by_label("Title").fill("The pier")
    save(page)
    assert draft.cards.values_list("films__name", "photographer", "title")[0] == (
        "Kodak Gold 200",
        "A guest",
        "The pier",
    )

    page.goto(reverse("decks:crop", args=[card.pk]))
    set_framing(card, Framing(zoom=2))
    page.get_by_label("Left to right").press("Home")
    save(page)
    assert Framing.from_json(draft.cards.first().framing) == Framing(x=0, zoom=2)


def test_a_name_that_comes_second_does_not_replace_the_first_and_is_not_dropped_unsaid(client, draft):
    draft.cards.update(photographer="")
    field = f"by-{draft.cards.first().pk.hex}"
    assert "keep those names" not in client.post(at("draft-films", draft), {field: "First"}, follow=True).text
    assert "keep those names" in client.post(at("draft-films", draft), {field: "Second"}, follow=True).text
    assert draft.cards.first().photographer == "First"


@pytest.mark.parametrize("view", ["publish", "discard"])
def test_the_page_of_an_old_draft_leaves_a_newer_draft_alone(client, draft, view):
    shown = {"draft": draft.pk}
    assert f'name="draft" value="{draft.pk}"' in client.get(at("draft", draft)).text
    set_design(draft, colour="#102030")
    client.post(at("publish", draft), shown)
    assert "published or discarded already" in client.post(at(view, draft), shown, follow=True).text
    set_design(newer := drafts.begin_corrections(draft.deck), colour="#302010")
    client.post(at(view, draft), shown)
    assert Edition.with_drafts.get(published_at=None) == newer


def test_a_cover_is_not_chosen_by_an_old_editions_number(client, draft):
    drafts.remove_card(draft.cards.first())
    drafts.publish_draft(draft)
    assert client.post(at("choose-cover", draft, 2), {"edition": draft.follows_id}).status_code == 409
    client.post(at("choose-cover", draft, 1), {"edition": draft.pk})
    assert Deck.objects.get().cover == draft.cards.first()


def test_nobody_does_without_a_picture_that_they_were_not_shown(client, draft):
    def fail(name):
        draft.failed.append({"file": name, "reason": "Damaged."})
        draft.save()
        return checks.obstacles(draft, draft.cards.all())[0].waiver

    old, new = fail("one.jpg"), fail("two.jpg")
    assert [client.post(waiver).status_code for waiver in (old, new)] == [409, 302]
