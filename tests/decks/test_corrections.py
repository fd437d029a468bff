import io
from itertools import permutations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from decks.actions import drafts
from decks.actions.designs import set_design
from decks.actions.takedowns import take_down
from decks.models import Card, Deck, Edition
from decks.queries import latest_editions, shelf
from runtime import jobs
from runtime.refusals import Refused
from tests.decks.deck_files import deck_files, import_files, stored_files
from tests.factories import make_edition, make_user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("small_decks")]

DESIGN = {"printer": "online", "card_size": "tarot", "full_bleed": "True", "pattern": "lattice", "colour": "#102030"}


@pytest.fixture
def first():
    return make_edition(4)


@pytest.fixture
def client(client_of, first):
    return client_of(first.deck.organisers.get())


@pytest.fixture
def draft(client, first):
    client.post(at("correct", first))
    return Edition.with_drafts.get(published_at=None)


def at(view, edition, *more):
    return reverse(f"decks:{view}", args=[edition.deck.slug, *more])


def of(view, edition, number):
    return reverse(f"decks:{view}", args=[edition.cards.get(number=number).pk])


def everything(edition):
    edition = Edition.with_drafts.filter(pk=edition.pk)
    return [list(rows.values()) for rows in (edition, edition.get().cards, edition.get().films)]


def test_corrections_make_a_new_edition_and_leave_the_old_one(client, first, draft):
    before = everything(first)
    client.post(of("card", draft, 2), {"films": "HP5 + Fomapan 100", "photographer": "<i>Somebody</i>"})
    client.post(of("crop", draft, 2), {"x": 0.25, "y": 0.5, "zoom": 2})
    client.post(of("remove-card", draft, 1))
    client.post(at("draft-design", draft), DESIGN)
    assert first.deck.editions.latest() == first
    assert "&lt;i&gt;Somebody" in client.post(at("publish", draft), follow=True).text
    jobs.run_all()

    second = first.deck.editions.latest()
    card = second.cards.first()
    assert (second.number, second.card_size, second.full_bleed) == (2, "tarot", True)
    assert list(second.cards.values_list("number", flat=True)) == [1, 2, 3]
    assert (card.framing["zoom"], card.films.count()) == (2, 2)
    assert not second.films.filter(name="Kodak Gold 200").exists()
    assert everything(first) == before
    assert client.get(first.cards.first().url("large")).status_code == 200
    assert "Somebody" not in client.get(first.get_absolute_url()).text


def test_a_published_edition_cannot_be_changed(client, draft):
    card = draft.cards.first()
    set_design(draft, colour="#102030")
    drafts.publish_draft(draft)
    for view in ("card", "crop", "remove-card"):
        assert client.post(of(view, draft, 1)).status_code == 404
    for late in (lambda: drafts.remove_card(card), lambda: set_design(draft), lambda: drafts.discard(draft)):
        with pytest.raises(Refused, match="published"):
            late()


def test_a_discarded_draft_spares_the_files_that_it_shares(client, first, draft):
    client.post(at("discard", draft))
    jobs.run_all()
    assert Edition.with_drafts.get() == first
    assert client.get(first.cards.first().url("small")).status_code == 200


def test_only_organisers_work_on_a_deck(client_of, first, draft):
    member = client_of(make_user())
    views = "correct draft draft-films draft-prices draft-design add-to-draft do-without-failed publish discard appoint"
    urls = [at(view, first) for view in views.split()]
    urls += [at("choose-cover", first, 1), at("dismiss", first, 1), at("order-export", first, 1, "archive")]
    assert {member.post(url).status_code for url in [*urls, reverse("next-call", args=[first.deck.slug, 1])]} == {403}
    assert {member.post(of(view, draft, 1)).status_code for view in ("card", "crop", "remove-card")} == {404}


def test_the_cover_leads_the_shelf_and_outlives_corrections(client, first, draft):
    client.post(at("choose-cover", first, 4))
    drafts.remove_card(draft.cards.first())
    drafts.publish_draft(draft)
    assert [card.number for card in shelf(latest_editions(Deck.objects.all()))[0].cover] == [3, 1, 2]


def test_a_deck_keeps_an_organiser(client, first):
    [founder], heir = first.deck.organisers.all(), make_user()
    assert "needs an organiser" in client.post(at("dismiss", first, founder.pk)).text
    client.post(at("appoint", first), {"email": heir.email.upper()})
    client.post(at("dismiss", first, founder.pk))
    assert first.deck.organisers.get() == heir


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"card_size": "80x120"}, "only poker and tarot"),
        ({"pattern": "own"}, "Choose a file"),
        ({"pattern": "own", "new_artwork": SimpleUploadedFile("back.jpg", b"text")}, "not a picture"),
    ],
)
def test_a_design_that_cannot_be_printed_is_refused(client, draft, change, cause):
    before = everything(draft)
    assert cause in client.post(at("draft-design", draft), DESIGN | change).text
    assert everything(draft) == before


def test_previews_follow_the_form_and_then_the_artwork(client, draft):
    def back(**query):
        return Image.open(io.BytesIO(client.get(at("draft-design", draft), {"preview": "back", **query}).content))

    assert back().size == (600, 900)
    assert back(**DESIGN).width == pytest.approx(900 * 69.85 / 120.65, abs=1)
    green = io.BytesIO()
    Image.new("RGB", (60, 90), (0, 200, 0)).save(green, "PNG")
    artwork = SimpleUploadedFile("back.png", green.getvalue())
    client.post(at("draft-design", draft), DESIGN | {"pattern": "own", "new_artwork": artwork})
    assert back().getpixel((200, 200)) == pytest.approx((0, 200, 0), abs=4)


def test_queries_do_not_grow_with_the_deck(client_of):
    def count(size):
        edition = make_edition(size)
        client = client_of(edition.deck.organisers.get())
        with CaptureQueriesContext(connection) as queries:
            client.post(at("correct", edition))
            for url in [*(at(view, edition) for view in ("deck", "draft", "edit")), at("downloads", edition, 1)]:
                assert client.get(url).status_code == 200
        return len(queries)

    assert count(4) == count(24)


def test_a_draft_says_what_it_changes(client, first, draft):
    def changes():
        return client.get(at("draft", draft)).context["changes"]

    assert changes().summary == []
    onward = client.post(of("card", draft, 2), {"films": "Kodak Gold 200", "photographer": "Zoë", "next": ""})
    assert onward.url == of("card", draft, 3)
    client.post(of("remove-card", draft, 4))
    drafts.set_prices(draft, "EUR", {"Kodak Gold 200": 1})
    assert changes().summary == ["1 card is corrected.", "1 card is taken out.", "The prices have changed."]
    assert [card.number for card in changes().changed] == [2]


def test_the_details_of_a_draft_lead_back_to_it(client, draft):
    saved = client.post(at("edit", draft) + "?draft", {"title": "Renamed", "visibility": "site"}, follow=True)
    assert saved.context["changes"].summary == ["The deck's title, description or credits have changed."]


def test_cards_that_stay_uncredited_do_not_hide_the_later_ones(client_of, monkeypatch):
    monkeypatch.setattr("decks.views.drafts.CARDS_AT_ONCE", 2)
    draft = drafts.begin_corrections(make_edition(3).deck)
    draft.cards.update(photographer="")
    client, url = client_of(draft.deck.organisers.get()), reverse("decks:draft-films", args=[draft.deck.slug])
    field = f"by-{draft.cards.get(number=3).pk.hex}"
    assert [field in client.get(url, {"page": page}).text for page in (1, 2)] == [False, True]
    client.post(f"{url}?page=2", {field: "A guest"})
    assert [card.photographer for card in draft.cards.all()] == ["", "", "A guest"]


def test_an_unchanged_draft_is_not_published(client, first, draft):
    assert "Publish the new edition" not in client.get(at("draft", draft)).text
    drafts.remove_card(card := draft.cards.first())
    drafts.put_back(card)
    assert "Nothing has changed" in client.post(at("publish", draft)).text
    assert first.deck.editions.get() == first


def test_cards_go_back_to_their_places_in_any_order(draft):
    cards = list(draft.cards.all())
    for out, back in zip(permutations(cards, 3), reversed([*permutations(range(3))] * 4), strict=True):
        gone = set()
        for action, card in [*((drafts.remove_card, each) for each in out), *((drafts.put_back, out[i]) for i in back)]:
            action(card)
            action(card)  # a double click
            gone ^= {card}
            expected = enumerate((each.pk for each in cards if each not in gone), 1)
            assert list(draft.cards.values_list("number", "pk")) == list(expected)


@pytest.mark.parametrize("ending", ["publish", "discard"])
def test_an_imported_card_that_is_out_keeps_its_files_as_long_as_its_draft(client_of, ending):
    client = client_of(make_user(opens_calls=True))
    import_files(client, deck_files(3))
    draft, before = Edition.with_drafts.get(), stored_files()
    card = draft.cards.first()
    client.post(of("remove-card", draft, 1))
    jobs.run_all()
    assert reverse("decks:put-back", args=[card.pk]) in client.get(at("draft", draft)).text
    assert stored_files() == before
    client.post(at(ending, draft))
    jobs.run_all()
    assert not Card.objects.filter(pk=card.pk).exists()
    assert not [path for path in stored_files() if card.image.folder.rpartition("/")[0] in path.as_posix()]


def test_a_picture_that_is_taken_down_does_not_come_back_with_its_card(first, draft):
    drafts.remove_card(card := draft.cards.first())
    take_down(first.cards.first())
    drafts.put_back(card)
    assert draft.cards.first().is_taken_down
