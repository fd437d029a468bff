import io
import os
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from decks.access import organised_decks
from decks.models import Card, Deck, Edition, Import
from images.models import Upload
from members.models import Policy
from runtime import jobs
from runtime.models import Job
from tests.decks.deck_files import as_folder, deck_files, import_files, offer, reasons, stored_files, zipped
from tests.factories import image_bytes, make_user
from tests.uploading import send_all, send_chunk

pytestmark = pytest.mark.django_db


@pytest.fixture
def client(client_of):
    return client_of(make_user(opens_calls=True))


@pytest.fixture
def import_deck(tmp_path):
    def run(files, *arguments):
        out, errors = io.StringIO(), io.StringIO()
        call_command("import_deck", as_folder(files, tmp_path), "--slug=ours", *arguments, stdout=out, stderr=errors)
        return out.getvalue(), errors.getvalue()

    return run


def post(client, view, data=None, slug="ours"):
    return client.post(reverse(f"decks:{view}", args=[slug]), data, follow=True)


def test_a_zip_becomes_a_draft_and_then_a_deck(client, small_decks):
    page = import_files(client, {"Ours.zip": zipped(deck_files())})
    assert reasons(page) == []
    assert "with fewer than 100" in reasons(page, "warnings")[0]
    assert "€9.50" in post(client, "publish").text
    cards = Edition.objects.get(deck__title="Ours").cards
    assert list(cards.values_list("number", "photographer", "image__width")) == [(n, "Zoë Test", 96) for n in (1, 2, 3)]
    assert not Upload.objects.exists()


def test_a_draft_is_neither_listed_nor_playable(client, client_of):
    import_files(client, deck_files(), title="Ours", visibility="public")
    stranger, picture = client_of(make_user()), Card.objects.first().url("small")
    for url in ("/decks/ours/", "/decks/ours/draft/", "/decks/ours/editions/0/", picture):
        assert stranger.get(url).status_code == 404
    assert client.get(picture).status_code == 200
    assert client.get(reverse("games:new-table", args=["ours"])).status_code == 404
    assert all("/decks/ours/" not in client.get(url).text for url in ("/", reverse("games:lobby")))
    assert "needs at least 64" in post(client, "publish").text
    assert not Edition.objects.exists()


def test_what_is_missing_is_filled_in(client, small_decks):
    files = deck_files(4)
    files["cards.csv"] = files["cards.csv"].replace(b"1.jpg,HP5+", b"1.jpg,").replace(b"3.jpg,HP5+", b"3.jpg,Our own")
    page = import_files(client, files | {"frame-2.jpg": files["frame-2.jpg"][:700]}, title="Ours")
    assert reasons(page) == [
        "1 picture could not be imported.",
        "1 card has no film.",
        "This film has no price: Our own.",
    ]

    import_files(client, {"FRAME-2.png": image_bytes(2, "PNG")}, reverse("decks:add-to-draft", args=["ours"]))
    post(client, "draft-films", {"rest": "hp5"})
    own = Edition.with_drafts.get().films.get(name="Our own")
    assert "is not a price" in post(client, "draft-prices", {"currency": "EUR", f"price-{own.pk}": "9 eggs"}).text
    assert reasons(post(client, "draft-prices", {"currency": "EUR", f"price-{own.pk}": "4,50"})) == []
    post(client, "publish")
    cards = Edition.objects.get().cards
    assert list(cards.values_list("films__price", "photographer")) == [(n, "Zoë Test") for n in (950, 450, 1100, 1100)]


def test_bare_pictures_are_named_and_credited_on_one_page(client):
    page = import_files(client, {f"{number}.jpg": image_bytes(number) for number in (1, 2, 3)}, title="Ours")
    assert "3 cards credit no photographer." in reasons(page, "warnings")
    second = Card.objects.get(number=2).pk.hex
    post(client, "draft-films", {"rest": "hp5", second: "Our own", f"by-{second}": "Zoë"})
    post(client, "draft-films", {"rest_by": "The club"})
    assert list(Card.objects.values_list("films__name", "photographer")) == [
        ("Ilford HP5 Plus", "The club"),
        ("Our own", "Zoë"),
        ("Ilford HP5 Plus", "The club"),
    ]


def test_the_page_of_decks_leads_back_to_an_import(client, client_of):
    begun = offer(client, deck_files())
    send_all(client, begun, deck_files())
    pages = [each.get(reverse("decks:decks")).text for each in (client, client_of(make_user()))]
    assert [begun.json()["next"] in page for page in pages] == [True, False]


def test_a_failed_picture_can_be_done_without(client, small_decks):
    page = import_files(client, deck_files() | {"frame-3.jpg": b"text"}, title="Ours")
    assert "frame-3.jpg: This is not a picture" in page.text
    assert reasons(post(client, "do-without-failed")) == []


def test_the_owner_says_who_may_import(client_of):
    client = client_of(make_user())
    Policy.objects.create(pk=1, opening_calls=Policy.Opening.CHOSEN)
    assert offer(client, deck_files()).status_code == 409
    assert not Import.objects.exists()
    assert reverse("decks:import") not in client.get(reverse("decks:decks")).text


def test_near_duplicates_are_warned_of(client):
    page = import_files(client, deck_files() | {"frame-3.jpg": image_bytes(1, size=(300, 200))})
    [pair] = [finding.pictures for finding in page.context["warnings"] if "nearly the same" in finding.reason]
    assert [card.number for card in pair] == [1, 3]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"deck.zip": zipped(deck_files())[:-40]}, "cut off"),
        ({"deck.zip": zipped(deck_files() | {"../up.jpg": b""})}, "outside itself"),
        ({"empty.zip": b""}, "cut off"),
        ({"a.jpg": b"text"}, "None of the pictures"),
        ({"notes.txt": b"text"}, "no pictures here"),
    ],
)
def test_a_refusal_leaves_nothing_behind(client, files, cause):
    before = stored_files()
    assert cause in import_files(client, files).text
    assert (stored_files(), Deck.objects.count(), Upload.objects.count()) == (before, 0, 0)


def test_discarding_an_import_leaves_nothing_behind(client):
    before = stored_files()
    import_files(client, deck_files(), title="Ours")
    post(client, "discard")
    jobs.run_all()
    assert (stored_files(), Deck.objects.count()) == (before, 0)


def test_a_large_zip_resumes_where_it_stopped(client, client_of):
    files = {"deck.zip": zipped(deck_files() | {"padding.bin": os.urandom(5 * 2**20)})}
    [status] = offer(client, files).json()["uploads"]
    send_chunk(client, status, files["deck.zip"])
    assert client_of(make_user()).post(status["url"]).status_code == 404
    again = offer(client, files)
    assert again.json()["uploads"][0]["received"] == Upload.CHUNK_BYTES
    send_all(client, again, files)
    jobs.run_all()
    assert Card.objects.count() == 3


def test_an_abandoned_upload_is_forgotten(client):
    before, files = stored_files(), {"deck.zip": bytes(3 * 2**20)}
    send_chunk(client, offer(client, files).json()["uploads"][0], files["deck.zip"])
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    jobs.run_all()
    assert (stored_files(), Import.objects.count()) == (before, 0)


def test_the_command_finalises_a_deck_that_plays(import_deck, client_of):
    owner = make_user(is_owner=True)
    out, errors = import_deck(deck_files(64))
    assert out == "ours: edition 1, 64 cards, /decks/ours/\n"
    assert "64 of 64 cards" in errors
    assert "Warning: The deck has 64 cards" in errors
    assert Deck.objects.get().organisers.get() == owner
    assert 7 in client_of(owner).get(reverse("games:new-table", args=["ours"])).context["sizes"]
    with pytest.raises(CommandError, match="already"):
        import_deck({}, "--replace")


def test_the_command_refuses_sixty_three_cards(import_deck):
    with pytest.raises(CommandError, match="63 cards here, and a deck needs at least 64"):
        import_deck(deck_files(63))
    assert not Deck.objects.exists()


def test_the_command_leaves_a_draft_for_the_owner_when_a_price_is_missing(import_deck, small_decks):
    with pytest.raises(CommandError, match=r"no price: Kodak Gold 200\.\nFill in .* /decks/ours/draft/"):
        import_deck(deck_files() | {"prices.csv": b"film,price\nHP5,9"})
    assert organised_decks(make_user(is_owner=True)).count() == 1
    with pytest.raises(CommandError, match="--replace"):
        import_deck(deck_files())
    import_deck(deck_files(), "--replace")
    assert Edition.objects.get().currency == "EUR"


@pytest.mark.parametrize("loose", [["cards.csv", "prices.csv"], ["frame-3.jpg"], []])
def test_a_zip_among_other_files_is_read_as_a_folder(client_of, loose):
    files = deck_files()
    chosen = {name: files.pop(name) for name in loose} | {
        "first.zip": zipped({"frame-1.jpg": files.pop("frame-1.jpg")})
    }
    import_files(client_of(make_user(is_owner=True)), chosen | {"rest.ZIP": zipped(files)})
    draft = Edition.with_drafts.get()
    assert (draft.cards.filter(photographer="Zoë Test").count(), draft.failed, draft.unlisted) == (3, [], [])
